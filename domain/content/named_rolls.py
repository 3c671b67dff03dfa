"""Rolls that name a character's numbers, as in `2d6 + cha`."""

import re
from collections.abc import Callable

from rollbook.domain.content.fields import MOST_DAMAGE_DICE
from rollbook.domain.content.names import plain
from rollbook.domain.dice.expression import Expression
from rollbook.domain.dice.notation import parse
from rollbook.domain.errors import Invalid, excerpt
from rollbook.domain.state import MOST

ABILITIES = ("str", "dex", "con", "int", "wis", "cha", "wil")
LEVEL = "level"

_OPERAND = re.compile(r"[^-+*/×−–()]+")
_WORDS = re.compile(r"\s*(?!\s*[dw](?:\d|%|f\b))[^\W\d_][\w ']*", re.IGNORECASE)
_ANY_NUMBER = f"(1d3*{MOST}-{2 * MOST})"
"""Stands for a name while a roll is checked, so that no value of it can divide by zero."""


def names_in(roll: str) -> list[str]:
    found = (plain(each) for each in _OPERAND.findall(roll) if _WORDS.fullmatch(each))
    return list(dict.fromkeys(found))


def with_numbers(roll: str, number_for: Callable[[str], int]) -> Expression:
    """The roll with a number in place of each name."""

    def written(name: str) -> str:
        number = number_for(name)
        return str(number) if number >= 0 else f"({number})"

    return parse(_filled(roll, written))


def check_roll(roll: str) -> None:
    """Raise `Invalid` unless it can be rolled, whatever its names stand for."""
    expression = with_numbers(roll, lambda name: 1)
    if expression.label:
        raise Invalid(f"{excerpt(expression.label)} would count for nothing: put a + before it")
    if expression.first_dice > MOST_DAMAGE_DICE:
        raise Invalid(f"Write at most {MOST_DAMAGE_DICE} dice")
    try:
        parse(_filled(roll, lambda name: _ANY_NUMBER))
    except Invalid:
        raise Invalid("It must not divide by a name, or multiply several together") from None


def _filled(roll: str, written: Callable[[str], str]) -> str:
    def fill(operand: re.Match[str]) -> str:
        return f" {written(plain(operand[0]))} " if _WORDS.fullmatch(operand[0]) else operand[0]

    return _OPERAND.sub(fill, roll)
