"""The kinds of value that plans and tables share."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.dice.notation import parse
from rollbook.domain.errors import Rejection
from rollbook.domain.kernel.moves import Title

PREPARED_DICE = DiceLimits(dice=100)
"""The most that one expression in prepared material may roll."""


def _spelt(value: object) -> object:
    return str(value) if type(value) is int else value


def rollable(dice: str) -> str:
    try:
        parse(dice, PREPARED_DICE)
    except Rejection as error:
        raise ValueError(error.message) from None
    return dice


def _amount(amount: str) -> str:
    return amount if amount.isascii() and amount.isdigit() else rollable(amount)


Key = Annotated[Title, BeforeValidator(_spelt)]
"""A name that may be written as a number, as a room's usually is."""
Prose = Annotated[str, StringConstraints(max_length=10_000)]
Amount = Annotated[Key, AfterValidator(_amount)]
"""A whole number, or the dice to roll for it."""
