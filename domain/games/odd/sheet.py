"""Odd's lines on a sheet and on a foe's card."""

from collections.abc import Iterator

from rollbook.domain.core.creatures.sheet_lines import number_line, score_lines
from rollbook.domain.core.items.equipment import best_protection
from rollbook.domain.games.odd import damage, fighting
from rollbook.domain.kernel.sheets import SCORES, VITALS, Section, SheetLine
from rollbook.domain.mechanics.rows.cards import damage_line
from rollbook.domain.state import Character, Foe, State


def sections(state: State, character: Character) -> list[Section]:
    def drained(name: str) -> str:
        full = character.full_scores.get(name, 0)
        return f"of {full}" if full > character.score(name) else ""

    armour = SheetLine("Armour", str(best_protection(state, character)), rule="odd.attack")
    scores = score_lines(character, drained, "odd.save")
    strength = [line for line in scores if line.label == "STR"]
    return [
        Section(VITALS, "stats", [*strength, armour]),
        Section("Danger", "tracks", list(_danger(character))),
        Section(SCORES, "stats", scores),
    ]


def _danger(character: Character) -> Iterator[SheetLine]:
    if character.standing and character.hp == 0:
        cost = "Still fights, but hits take STR, and a failed save fells them. STR 0 is death."
        yield SheetLine("At 0 HP", cost, rule=damage.DAMAGE)


def foe_lines(state: State, foe: Foe) -> Iterator[SheetLine]:
    yield from number_line(foe, "Armour", "protection", fighting.ATTACK)
    yield damage_line(foe)
