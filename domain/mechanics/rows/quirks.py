"""What else can be read off a row when it is rolled, where a monster's entry has a use for it."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from rollbook.domain.content.entries import Monster
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.rows.geometry import OPPOSITES, right_face
from rollbook.domain.state import DiceRow

RULEBOOK = Rulebook()
RULEBOOK.rule(
    "rows.extra",
    "A row's spare number",
    "One more face of the row is free for any use: a weak spot, a weapon, a way of behaving.",
    "It is the left face of the front die when the monster appears, and never changes.",
)
HEADSHOT = RULEBOOK.rule(
    "rows.headshot",
    "Headshots",
    "A hit for exactly the monster's spare number kills it at once.",
    "It is the hit's final damage that counts, and only for monsters that have a weak spot.",
)
RULEBOOK.rule(
    "rows.doubles",
    "Doubles in a row",
    "Two equal numbers in a row can mark a special monster, such as a shaman, from a table.",
    "They must be the attacks of neighbouring dice when it appears. Each number counts once.",
)
RULEBOOK.rule(
    "rows.back",
    "A row's back faces",
    "Whether the faces turned away from the referee add up to odd or even can pick one of two "
    "abilities.",
    "They are read once, when the monster appears.",
)
RULEBOOK.rule(
    "rows.d66",
    "A row's end faces",
    "The faces at the two ends of a row can pick a quirk from a d66 table.",
    "The left end gives the tens. They are read once, when the monster appears.",
)


def extra(row: DiceRow) -> int:
    return OPPOSITES - right_face(row[0])


def d66(row: DiceRow) -> int:
    return 10 * extra(row) + right_face(row[-1])


def doubles(row: DiceRow) -> list[int]:
    return list(dict.fromkeys(one[1] for one, other in pairwise(row) if one[1] == other[1]))


def back(row: DiceRow) -> int:
    return sum(OPPOSITES - attack for _, attack in row)


def quirks_of(monster: Monster, row: DiceRow) -> Iterator[str]:
    """A row's quirks, each with the reading that gave it."""
    parity = "odd" if back(row) % 2 else "even"
    readings: list[tuple[Mapping[Any, str], str, str]] = [
        (monster.extra, str(extra(row)), f"the {extra(row)} on the side of its front die"),
        *(
            (monster.doubles, str(number), f"two attacks of {number} side by side")
            for number in doubles(row)
        ),
        (monster.back, parity, f"the {parity} total, {back(row)}, on the backs of its dice"),
        (monster.d66, str(d66(row)), f"the {d66(row)} on the two ends of its dice"),
    ]
    for table, key, reading in readings:
        if key in table:
            yield f"{table[key]} (picked by {reading})"
