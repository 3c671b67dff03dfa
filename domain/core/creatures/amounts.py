"""An amount that the referee gives as a number or as dice."""

from typing import Annotated

from pydantic import Field, StringConstraints

from rollbook.domain.dice import rolling
from rollbook.domain.dice.notation import parse
from rollbook.domain.errors import Invalid
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import OVERRIDE
from rollbook.domain.kernel.wording import aside

Typed = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
AMOUNT = Field(description="A number, or dice such as 2d6+1", json_schema_extra={"format": "dice"})


@changes_nothing
class AmountRolled(Event, tag="amount_rolled", frozen=True):
    """An amount that was given as dice is rolled."""

    what: str
    total: int
    working: str
    label: str | None = None

    def sentence(self) -> str:
        return f"The {self.what} is {self.working} = {self.total}{aside(self.label)}."


def settle(play: Play, amount: int | str, purpose: str, least: int, most: int) -> int:
    """The number, or what the dice come to. Dice stop at 0 and at `most`."""
    if isinstance(amount, int):
        return amount
    if not amount.removeprefix("-").isdecimal():
        dice = parse(amount, play.limits)
        total = rolling.roll(dice, lambda sides: play.roll_die(sides, purpose), play.limits.dice)
        play.emit(AmountRolled(purpose, total.value, total.working, dice.label, rule=OVERRIDE))
        return max(0, min(most, total.value))
    if not least <= int(amount) <= most:
        raise Invalid(f"“Amount” must be from {least} to {most:,}", arguments=["amount"])
    return int(amount)
