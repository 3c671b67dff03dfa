"""The kinds of value that content files hold."""

import re
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from rollbook.domain.content.names import plain
from rollbook.domain.dice.expression import Arithmetic, Die, Expression, Pool, pools
from rollbook.domain.dice.notation import parse
from rollbook.domain.errors import Invalid
from rollbook.domain.state import CONTROLS, MOST, Damage, Dice

MOST_DAMAGE_DICE = 100
_LONGEST_NOTATION = 120


@lru_cache(maxsize=1024)
def read_damage(notation: str) -> Damage:
    """Read a number, or dice in any notation."""
    if notation.strip().isdecimal() and len(notation) < 7:
        return Damage(Dice(0, 1), int(notation))
    term, bonus = parse(notation).term, 0
    match term:
        case Arithmetic(left, "+" | "-" as sign, int(right)):
            term, bonus = left, right if sign == "+" else -right
    rolled, first = Expression(term), next(pools(term))
    if rolled.first_dice > MOST_DAMAGE_DICE or abs(bonus) > MOST:
        raise Invalid(f"Write at most {MOST_DAMAGE_DICE} dice, and a bonus of at most {MOST:,}")
    dice = Dice(first.count, first.die.sides)
    if term == Pool(dice.count, Die(dice.sides)):
        return Damage(dice, bonus)
    if len(str(rolled)) > _LONGEST_NOTATION:
        raise Invalid("That is too long for one roll: write fewer terms")
    return Damage(dice, bonus, str(rolled))


def _dice(notation: str) -> str:
    try:
        read_damage(notation)
    except Invalid as error:
        raise ValueError(error.message) from None
    return notation


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _one_line(words: str) -> str:
    if re.search(f"[{CONTROLS}]", words) or not plain(words):
        raise ValueError("must be one line, and not blank")
    return words.strip()


OneLine = Annotated[str, Field(max_length=80), AfterValidator(_one_line)]
Word = Annotated[OneLine, AfterValidator(plain)]
"""A name by which one entry refers to another."""
Prose = Annotated[str, Field(min_length=1, max_length=1000)]
Notation = Annotated[str, Field(max_length=40), BeforeValidator(_as_text), AfterValidator(_dice)]
Amount = Annotated[int, Field(ge=0, le=MOST)]
Small = Annotated[int, Field(ge=0, le=100)]
Sides = Annotated[int, Field(ge=1, le=100)]
OneOrMore = BeforeValidator(_as_list)
Words = Annotated[list[Word], Field(max_length=100), OneOrMore]


class ContentEntry(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class NamedEntry(ContentEntry):
    name: OneLine
    """Its key in the file, as written there."""
