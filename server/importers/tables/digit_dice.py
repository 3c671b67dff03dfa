"""Dice that are read as tens and units, as a d66 is: d44, d46, d88."""

import re
from itertools import product

from rollbook.server.importers.tables.rolls import RollRange

_SIDES = "3468"
_NOTATION = re.compile(r"(?:\(?1?d([2-9])\*10\)?|\(?10\*1?d([2-9])\)?)\+1?d([2-9])")


def digit_dice(spans: list[RollRange]) -> str | None:
    """The dice for rolls such as 11 to 44, in which no digit is over that of the highest."""
    top = str(max(span.high for span in spans))
    if len(top) not in (2, 3) or set(top) - set(_SIDES) or (len(top) == 3 and top != "666"):
        return None
    totals = _digit_combinations(top)
    ends = {end for span in spans for end in span[:2]}
    if totals[0] not in ends or not ends.issubset(totals):
        return None
    return f"1d{top}" if set(top) == {"6"} else f"1d{top[0]}*10+1d{top[1]}"


def digit_totals(dice: str) -> list[int] | None:
    """List the totals of dice such as `1d4*10+1d4`. None for any other dice."""
    found = _NOTATION.fullmatch(dice)
    return _digit_combinations((found[1] or found[2]) + found[3]) if found else None


def next_ten(before: int, after: int) -> bool:
    """Whether two rolls of such dice are neighbours across a ten, as 16 and 21 are."""
    return str(before % 10) in _SIDES and after == before - before % 10 + 11 and before > 10


def _digit_combinations(top: str) -> list[int]:
    faces = ("123456789"[: int(sides)] for sides in top)
    return [int("".join(digits)) for digits in product(*faces)]
