"""The name that stands before a stat line, and the number that may stand by it."""

import re
from typing import NamedTuple

from rollbook.domain.errors import Invalid, excerpt

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
LONGEST_NAME = 80

_NUMBER = r"\d*d\d+(?:[-+]\d+)?|\d+(?:-\d+)?"
# Players see the name, so hit dice in it would give the monster away.
_HIT_DICE = re.compile(r"(?i)[ ,(]+(?:\d+(?:[-+]\d+)? ?(?:hd|hit dic?e)|hd \d+)\)?$")
# A `two headed troll` is one monster, and `two armed guards` are two.
_ONE_WITH_PARTS = re.compile(r"(?:armed|eyed|headed|horned|legged|tailed) [^(:]*(?<!s)(?<!men)")


class Heading(NamedTuple):
    name: str
    before: str | None = None
    """The 6 of `6 kobolds`."""
    after: str | None = None
    """The 2-8 of `Orcs (2-8)`."""
    rest: str = ""
    """What follows the name, after a colon or a full stop."""


def read_heading(line: str) -> Heading:
    line = re.sub(r"^\d{1,3}[.)] ", "", re.sub(r"[*_]", "", line).strip(" #>•-|"))
    line = line.rstrip(" :;,.([-")
    word, _, rest = line.partition(" ")
    if word.lower() in NUMBER_WORDS and rest[:1].islower() and not _ONE_WITH_PARTS.fullmatch(rest):
        line = f"{NUMBER_WORDS.index(word.lower()) + 1} {rest}"
    before = re.match(rf"({_NUMBER})(?: ?x)? ", line, re.IGNORECASE)
    line = line[before.end() :] if before else line
    after = re.search(rf"[(\[]x?({_NUMBER})[)\]]|\bx ?(\d+)$", line, re.IGNORECASE)
    name, *more = re.split(
        r"[:;]|\. (?=.{30})", line[: after.start()] if after else line, maxsplit=1
    )
    name = _HIT_DICE.sub("", name.strip(" ,"))
    if not re.search(r"[^\W\d]", name):
        raise Invalid("Put the monster's name first, as in Orc: AC 6, HD 1, #AT 1, D 1d6")
    if len(name) > LONGEST_NAME:
        raise Invalid(f"The name {excerpt(name)} is over {LONGEST_NAME} characters long")
    count = after[1] or after[2] if after else None
    return Heading(name, before[1] if before else None, count, "".join(more).strip())
