"""Finds stat lines in pasted text."""

import re
from collections.abc import Iterator

from rollbook.domain.errors import Invalid, Rejection
from rollbook.domain.material.stat_lines import LONGEST, StatLine, labels_first, read_stat_line
from rollbook.server.importers.result import Monster, Reading
from rollbook.server.importers.text.markup import Line

_MOST_MONSTERS = 500
_AC_OR_HD = re.compile(r"\b(?:(a?ac|armou?r class)|hd|hit dic?e)[\W_]{0,6}?[\d½¼]", re.IGNORECASE)


def has_stats(text: str) -> bool:
    return bool(_AC_OR_HD.search(labels_first(text)))


def read_monsters(lines: list[Line]) -> Reading | None:
    monsters = []
    for block in _blocks(lines):
        text = "\n".join(line.text.strip() for line in block).strip()[:LONGEST]
        try:
            stats = read_stat_line(text)
        except Rejection as error:
            raise Invalid(f"Line {block[0].number}: {error.message}") from None
        if stats:
            monsters.append(Monster(text, stats, _summary(stats)))
        if len(monsters) > _MOST_MONSTERS:
            raise Invalid(f"Paste at most {_MOST_MONSTERS} stat lines at a time")
    if not monsters:
        return None
    return Reading(kind="monsters", format="Stat lines", warnings=[], monsters=monsters)


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Yield each monster's lines.

    A monster ends where an AC or hit dice come a second time, less the next one's heading.
    """
    lines = [line for line in lines if line.text.strip()]
    starts: list[int] = []
    seen: set[bool] = set()
    last = -1
    for at, line in enumerate(lines):
        vitals = {bool(found[1]) for found in _AC_OR_HD.finditer(labels_first(line.text))}
        if not vitals:
            continue
        if vitals & seen or not starts:
            names = (each for each in range(at, last, -1) if _begins_a_monster(lines[each].text))
            starts.append(next(names, at))
            seen = set()
        seen |= vitals
        last = at
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        yield lines[start:end]


def _begins_a_monster(text: str) -> bool:
    """Whether a line is a heading, or begins with a name and goes on to the figures."""
    if text.startswith("#") and text.lstrip("#").startswith(" "):
        return True
    text = text.strip(" \t*_#>-•")
    if has_stats(text):
        return not re.match(
            r"(?i)\(?(?:a?ac|hd|al|mv|no\.|#|armou?r class|hit dice)(?![a-z])", text
        )
    return len(text) <= 60 and not re.search(r"[.!]$|[:\t].*\w|^[a-z]|^[^(]*\D \d", text)


def _summary(stats: StatLine) -> str:
    attacks = ", ".join(
        f"{attack.count} × {attack.name}" + (f" ({attack.damage})" if attack.damage else "")
        for attack in stats.attacks
    )
    parts = {
        "Ascending AC": stats.ac,
        "HP": ", ".join(map(str, stats.hp)) or stats.hp_dice,
        "attacks": attacks or None,
        "to hit": None if stats.attack_bonus is None else f"{stats.attack_bonus:+d}",
        "saves on": stats.save,
        "morale": stats.morale,
        "appearing": stats.appearing,
    }
    return "; ".join(f"{label} {value}" for label, value in parts.items() if value is not None)
