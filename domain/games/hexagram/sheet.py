"""Hexagram's lines on a sheet and on a foe's card."""

from collections.abc import Iterator

from msgspec import UNSET

from rollbook.domain.core.creatures.foes import MONSTER
from rollbook.domain.core.creatures.sheet_lines import (
    against_magic,
    number_line,
    scores_with_bonuses,
)
from rollbook.domain.games.hexagram import attacks
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.kernel.sheets import SCORES, VITALS, Section, SheetLine, at
from rollbook.domain.mechanics.defence.classic import DEFENCE_MODE, FOES_ROLL
from rollbook.domain.mechanics.rows.cards import damage_line
from rollbook.domain.state import Character, Foe, State


def sections(state: State, character: Character) -> list[Section]:
    ac = preset_of(state).armour_class(state, character)
    return [
        Section(VITALS, "stats", [SheetLine("AC", str(ac), rule=FOES_ROLL)] if ac else []),
        Section(SCORES, "stats", scores_with_bonuses(character)),
    ]


def foe_lines(state: State, foe: Foe) -> Iterator[SheetLine]:
    if foe.ac is not UNSET and attacks.GRADED_ATTACK.of(state) == "armour":
        grade = attacks.grade_to_hit(foe.ac).value
        yield SheetLine("Grade to hit", grade, f"from AC {foe.ac}", at(foe, "ac"), attacks.ARMOUR)
    yield damage_line(foe)
    if DEFENCE_MODE.of(state) != "active":
        yield from number_line(foe, "Attack", "attack_bonus", MONSTER, "{:+}")
    yield from against_magic(foe)
