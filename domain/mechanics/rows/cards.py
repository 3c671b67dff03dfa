"""A foe's damage on its card, whether it is read off a row or listed."""

from itertools import groupby

from msgspec import UNSET

from rollbook.domain.core.creatures.foes import MONSTER
from rollbook.domain.kernel.sheets import SheetLine, at, listed
from rollbook.domain.mechanics.rows import fighting as rows
from rollbook.domain.state import Foe


def front_attack(foe: Foe) -> int:
    return foe.row[0][1] if foe.row else 0


def damage_line(foe: Foe) -> SheetLine:
    if foe.row is not UNSET:
        return SheetLine("Damage", str(front_attack(foe)), rule=rows.ATTACK)
    runs = [(damage, len(list(run))) for damage, run in groupby(map(str, foe.attacks or ()))]
    blows = listed(*(damage if count == 1 else f"{count} × {damage}" for damage, count in runs))
    return SheetLine("Damage", blows or "none", "", at(foe, "attacks"), MONSTER)
