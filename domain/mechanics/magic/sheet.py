"""Spells and specialties, on a sheet."""

from rollbook.domain.kernel.sheets import Section, SheetLine, at
from rollbook.domain.mechanics.magic.cast_in_progress import CASTING
from rollbook.domain.mechanics.magic.spellbook import entry_for
from rollbook.domain.state import Character, State


def sections(state: State, character: Character) -> list[Section]:
    known = [
        SheetLine(
            spell.name,
            "lost" if spell.lost else "",
            entry_for(state, spell.name).text or "",
            at(character, "spells", key),
            CASTING,
        )
        for key, spell in character.spells.items()
    ]
    specialties = (
        SheetLine(f"Specialty: {each}", rule="magic.specialty") for each in character.specialties
    )
    return [Section("Spells", "list", [*known, *specialties])]
