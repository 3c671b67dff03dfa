"""An amount that the referee gives as a number or as dice."""

from typing import Annotated

from pydantic import Field, StringConstraints

from rollbook.domain.core.table.free_rolls import roll_aloud
from rollbook.domain.dice.notation import parse
from rollbook.domain.errors import Invalid
from rollbook.domain.kernel.play import Play

Typed = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
AMOUNT = Field(description="A number, or dice such as 2d6+1", json_schema_extra={"format": "dice"})


def settle(play: Play, amount: int | str, purpose: str, least: int, most: int) -> int:
    """The number, or what the dice come to. Dice stop at 0 and at `most`."""
    if isinstance(amount, int):
        return amount
    if not amount.removeprefix("-").isdecimal():
        total = roll_aloud(play, parse(amount, play.limits), purpose, play.limits.dice)
        return max(0, min(most, total))
    if not least <= int(amount) <= most:
        raise Invalid(f"“Amount” must be from {least} to {most:,}", arguments=["amount"])
    return int(amount)
