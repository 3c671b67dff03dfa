"""Spell slots, on a sheet."""

from rollbook.domain.games.bx.magic.lists import spell_named
from rollbook.domain.games.bx.magic.slots import MEMORISING, empty_slots, memorised
from rollbook.rules import game
from rollbook.rules.game import Character, Section, SheetLine, State


def sections(state: State, character: Character) -> list[Section]:
    # The book's own lines say what its spells do.
    book = {each.name for each in character.spells.values()}
    filled = [
        SheetLine(
            each.name,
            "cast" if each.cast else "ready",
            f"level {each.level}"
            if each.name in book
            else f"level {each.level}. {spell_named(state, each.name).text or ''}",
            game.at(character, "memorised", key),
            MEMORISING,
        )
        for key, each in sorted(memorised(character).items())
    ]
    empty = [
        SheetLine(f"Empty slots of level {level}", str(count), rule=MEMORISING)
        for level, count in empty_slots(state, character).items()
    ]
    return [Section("Memorised", "list", [*filled, *empty])]
