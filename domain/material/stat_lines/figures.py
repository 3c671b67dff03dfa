"""Reads the fields of a stat line that each hold one figure."""

import re

from rollbook.domain.errors import Invalid, excerpt
from rollbook.domain.material.stat_lines.amounts import AMOUNT, MOST_DICE, amount
from rollbook.domain.state import Damage, Dice

UNARMOURED = 10
# Saves against spells by class: the levels that each step lasts, and the steps.
_SAVES = {
    "f": (3, (16, 14, 12, 10, 8, 6, 4, 2)),
    "c": (4, (15, 12, 9, 7)),
    "m": (5, (15, 12, 8)),
    "t": (4, (15, 13, 10, 8)),
    "d": (3, (12, 10, 8, 6)),
    "h": (3, (12, 10, 8)),
    "e": (3, (15, 12, 10, 8)),
}
# The first bonus of `+1 sword +4` is the weapon's own.
_TO_HIT = re.compile(r"(?:^| )(\+\d{1,2}|(?<=[a-z] )-\d)\b(?!(?: (?!or |and )[a-z]+)+ \+\d)")
_NORMAL_HUMAN_SAVE = 18
_AGAINST_SPELLS = re.compile(r"(?:\bs|\bspells?:?|^(?:\d{1,2}[/, ]+){4}) ?(\d{1,2})\b")


def given_hp(hp: str, hd: str) -> tuple[int, ...]:
    """Hit points from their own field, or from beside the hit dice."""
    hp = re.sub(r"[ ]*[☐□❑◻▢][☐□❑◻▢ ]*", ", ", hp)  # Boxes to tick off.
    # A further figure is one more monster's, unless it begins `2 claws (1d4)` or `9 STR`.
    further = r"(?:, ?| ?/ ?| and )\d{1,6}(?![-'\dd]| ?[a-gi-z]{2}.*d\d| (?!HP)[A-Z])"
    figures = rf"\d{{1,6}}(?![\dd]|-\d)(?:{further})*"
    found = re.match(f"({figures})", hp) or re.search(
        rf"[(,] ?(?:hp:? ?({figures})|({figures}) ?hp(?! per))", hd, re.IGNORECASE
    )
    points = tuple(map(int, re.findall(r"\d+", found[0]))) if found else ()
    if 0 in points:
        raise Invalid("A monster has at least 1 hit point")
    return points


def hit_dice_for(hp: int) -> tuple[int, Damage]:
    count = min(max(1, round(hp / 4.5)), MOST_DICE)
    return count, Damage(Dice(count, 8))


def hit_dice(written: str) -> tuple[int, Damage]:
    """Whole hit dice, and what to roll for hit points."""
    if not written:
        raise Invalid("The stat line gives no hit dice: add them, as in HD 2")
    # `5 → 5d4` spells out what five hit dice come to.
    written = re.sub(r"^\d{1,3} ?(?:→|->|=) ?(?=\d+d\d)", "", written)
    if found := re.match(r"(\d{1,4}) ?(?:hp|hit point)", written, re.IGNORECASE):
        return 0, Damage(Dice(0, 8), max(1, int(found[1])))
    if found := re.match(r"1/([2348])\b|0?[.,](5)\b|0(?!\d|[.,]\d)", written):
        return 0, Damage(Dice(1, 8 // int(found[1] or 2)))
    if re.match(r"\d*d\d|\d+-\d+ ?(?:hp|hit point)", written, re.I) and (dice := amount(written)):
        return (0 if dice.dice.count == 1 and dice.dice.sides < 6 else dice.dice.count), dice
    found = re.match(r"(\d{1,4})(?![\d.]\d)(?: ?([-+]) ?(\d{1,4})\b(?!/))?( 1/2)?", written)
    if not found:
        raise Invalid(f"Cannot read the hit dice {excerpt(written)}: write 2, 3+1, 1-1 or 1/2")
    count, bonus = int(found[1]), int(found[2] + found[3]) if found[2] else 0
    if not 1 <= count <= MOST_DICE:
        raise Invalid(f"A monster has up to {MOST_DICE} hit dice, and at least a half")
    if -bonus > count > 1:
        raise Invalid(f"The hit dice {excerpt(written)} are a range: choose one, as in HD {count}")
    return count, Damage(Dice(count, 8), bonus + (2 if found[4] else 0))


def armour_class(written: str, *, ascending: bool) -> int:
    """The ascending AC. `ascending` says that the game has no other kind."""
    if found := re.match(r"([-+]?\d{1,3})\b(?: ?[\[(/] ?(-?\d{1,3})\b)?", written):
        first = int(found[1])
        # Two figures are the two kinds only if they mirror each other; `6 (4)` is with a shield.
        if found[2] and first + int(found[2]) in (19, 20):
            ac = max(first, int(found[2]))
        else:
            ac = first if first >= UNARMOURED or ascending else 19 - first
        if not 0 <= ac <= 50:
            raise Invalid(f"AC {first} is out of range")
        return ac
    for worn, ac in (("plate", 16), ("chain", 14), ("leather", 12), ("none", 10), ("unarm", 10)):
        if worn in written.lower():
            return ac + ("shield" in written.lower())
    raise Invalid(f"Cannot read the AC {excerpt(written)}: write 6, 13 or 6 [13]")


def attack_bonus(fields: dict[str, str]) -> int | None:
    if found := re.match(r"[-+]?\d{1,2}\b", fields.get("bonus", "")):
        return int(found[0])
    if found := re.match(r"(\d{1,2})\b(?: ?\[([-+]?\d{1,2})\])?", fields.get("thac0", "")):
        return int(found[2]) if found[2] else 19 - int(found[1])
    if found := re.search(r"\((\+\d{1,2})\)", fields.get("hd", "")):
        return int(found[1])
    outside = AMOUNT.sub("", re.sub(r"\([^()]*\)", "", fields.get("attacks", "")))
    found = _TO_HIT.search(outside)
    return int(found[1]) if found else None


def save(written: str) -> int | None:
    """Read a monster's save.

    None for a class that B/X does not have, so that the referee is asked.
    """
    written = written.lower()
    if re.match(r"nm|normal|(?:f|level )?0", written):
        return _NORMAL_HUMAN_SAVE
    if found := _AGAINST_SPELLS.search(written) or re.match(r"(\d{1,2})\b", written):
        return int(found[1])
    found = re.match(r"([a-z])[a-z -]*:? ?(\d{1,2})\b", written)
    if not found or found[1] not in _SAVES:
        return None
    levels, steps = _SAVES[found[1]]
    return steps[min(max(int(found[2]) - 1, 0) // levels, len(steps) - 1)]


def morale(written: str) -> int | None:
    found = re.match(r"\d+", written)
    if found and not (len(found[0]) < 3 and 2 <= int(found[0]) <= 12):
        raise Invalid(f"Morale runs from 2 to 12, so it cannot be {excerpt(written)}")
    return int(found[0]) if found else None
