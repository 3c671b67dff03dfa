"""Finds the lines of a room key that begin a room."""

import re
from functools import cache
from itertools import pairwise
from statistics import mode

from rollbook.server.importers.dungeons.exits import COMPOUND_ID, ID, LETTER_ID, PLACE
from rollbook.server.importers.text.markup import DASHES

Headings = dict[int, re.Match[str]]
"""By line, with the groups `hashes`, `word`, `id`, `mark` and `text`."""

LEVEL = re.compile(
    r"(?:#+ )?(?:dungeon )?(?!(?-i:level [a-z]))(level \w{1,10})\b(?:[^.]{0,60})", re.IGNORECASE
)
_RANGE = rf"\d{{1,3}}[-{DASHES}]\d{{1,3}}"
_AWAITS_A_NUMBER = re.compile(rf"\b(?:(?:in|on)?to(?: (?i:{PLACE}))?|see (?i:{PLACE}))$")
_CUT_SHORT = re.compile(r"[^#].{40,} (?:by|of|at|to|on|or|and|is|than)")
_MOST_IN_A_RANGE = 30


def headings_in(texts: list[str]) -> tuple[str, Headings]:
    """Find the pattern of the key's room numbers, such as `3`, `1-3` or `C`, and its headings."""
    plain, compound = _numbered_headings(texts, ID), _numbered_headings(texts, COMPOUND_ID)
    parts = [[int(n) for n in re.findall(r"\d+", each["id"])] for each in compound.values()]
    # Ranges of rolls, as in 1-2 and 3-4, never share their first number.
    steps = [after == [before[0], before[1] + 1] for before, after in pairwise(parts)]
    if any(steps) and 2 * sum(steps) >= len(steps) and len(compound) >= len(plain):
        return COMPOUND_ID, compound
    letters = {
        at: each for at, each in _numbered_headings(texts, LETTER_ID).items() if each["mark"]
    }
    if len(plain) < 2 and [each["id"] for each in letters.values()][:2] == ["A", "B"]:
        return LETTER_ID, letters
    return ID, plain | _range_headings(texts, plain)


def numbers_of(id: str, style: str) -> list[str]:
    """List the numbers that a room answers to: each of them, if it is keyed as `2-4`."""
    if style == ID and re.fullmatch(_RANGE, id):
        low, high = map(int, re.findall(r"\d+", id))
        return [str(number) for number in range(low, high + 1)]
    return [id.lower()]


@cache
def _heading_pattern(id: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<hashes>#+ )?(?P<word>{PLACE}s? #?)?\(?(?P<id>{id})"
        rf"(?:(?P<mark>\.?[.):\]](?!\d)| ?[-{DASHES}](?!\d))|(?= |$)) *(?P<text>.*)",
        re.IGNORECASE,
    )


def _numbered_headings(texts: list[str], id: str) -> Headings:
    """Find the numbered lines of the most prominent style, as lists in rooms may have more."""
    styles: dict[tuple[bool, ...], Headings] = {}
    for at, text in enumerate(texts):
        if found := _heading_pattern(id).match(text):
            grand = bool(found["hashes"]), bool(found["word"])
            style = (*grand, bool(found["mark"]) and not any(grand))
            # A line may only wrap at a number, or at the mention of a room.
            unmarked = not (found["hashes"] or found["mark"]) and found["text"][:1].islower()
            mention = found["word"] and text[0].islower() and at and texts[at - 1][-1:].isalpha()
            awaited = at and not any(grand) and _AWAITS_A_NUMBER.search(texts[at - 1][-30:])
            ends_a_sentence = at and text[:-1].isdecimal() and _CUT_SHORT.fullmatch(texts[at - 1])
            if not (unmarked or mention or awaited or ends_a_sentence):
                styles.setdefault(style, {})[at] = found
    if not styles:
        return {}
    headings = styles[max(styles, key=lambda style: (len(styles[style]) > 1, style))]
    # A lesser heading that begins with a bare number counts something, as `#### 3 Wolves` does.
    usual = mode(len(found["hashes"] or "") for found in headings.values())
    return {
        at: found
        for at, found in headings.items()
        if len(found["hashes"] or "") <= usual or found["mark"] or not found["id"].isdecimal()
    }


def _range_headings(texts: list[str], plain: Headings) -> Headings:
    """Find headings such as `2-4`: ranges that fill a gap in the key's numbers."""
    found: Headings = {}
    for (start, before), (end, after) in pairwise(plain.items()):
        ranges = {
            at: m
            for at in range(start + 1, end)
            if (m := _heading_pattern(_RANGE).match(texts[at]))
        }
        for at, each in ranges.items():
            numbers = [int(number) for number in re.findall(r"\d+", each["id"])]
            around = str(numbers[0] - 1), str(numbers[1] + 1)
            if (
                around == (before["id"], after["id"])
                and 0 < numbers[1] - numbers[0] < _MOST_IN_A_RANGE
            ):
                found[at] = each
    return found
