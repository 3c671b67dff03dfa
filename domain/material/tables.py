"""A random table as the referee wrote it."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from rollbook.domain.kernel.moves import Strict, Title
from rollbook.domain.material.fields import Prose, rollable
from rollbook.domain.state import MOST

MOST_ROWS = 10_000

Total = Annotated[int, Field(ge=-MOST, le=MOST)]


class RowPlan(Strict):
    low: Total
    high: Total
    text: Prose = Field(description="Dice in it are rolled, and [Name] rolls on that table")
    sign: Prose = Field("", description="What foretells this encounter, in words for the players")

    @model_validator(mode="before")
    @classmethod
    def _one_number(cls, row: Any) -> Any:
        return {"high": row["low"], **row} if isinstance(row, dict) and "low" in row else row

    @model_validator(mode="after")
    def _rising(self) -> Self:
        if self.high < self.low:
            raise ValueError(f"high ({self.high}) is below low ({self.low})")
        return self


class TablePlan(Strict):
    name: Title
    dice: Annotated[Title, AfterValidator(rollable)]
    rows: list[RowPlan] = Field(min_length=1, max_length=MOST_ROWS)

    @model_validator(mode="before")
    @classmethod
    def _plain_list(cls, table: Any) -> Any:
        """Rows that are only text are numbered from 1, and need no dice named."""
        rows = table.get("rows") if isinstance(table, dict) else None
        if not (rows and isinstance(rows, list) and all(isinstance(row, str) for row in rows)):
            return table
        # A d66 is two dice, so 66 rows need other words for one die of that size.
        dice = "1d67rr67" if len(rows) == 66 else f"1d{len(rows)}"
        numbered = [{"low": number, "text": text} for number, text in enumerate(rows, 1)]
        return {"dice": dice, **table, "rows": numbered}
