"""Which spells a character could have, and at what level."""

from rollbook.domain.games.bx.content import class_of, content_of
from rollbook.domain.games.bx.spell_entries import Spell
from rollbook.rules import game
from rollbook.rules.game import Character, State


def spell_named(state: State, name: str) -> Spell:
    """One that the content lacks, from a paper sheet or the referee, is told by the referee."""
    return content_of(state).spell_named(name) or Spell.model_construct(name=name)


def upright(state: State, spell: Spell) -> Spell:
    """The spell that this one reverses, or else itself."""
    return spell_named(state, spell.reverses) if spell.reverses else spell


def reversals(state: State, spell: Spell) -> list[Spell]:
    spells = content_of(state).spells.values()
    return [each for each in spells if each.reverses == game.plain(spell.name)]


def level_of(state: State, character: Character, spell: Spell) -> int:
    """A spell from another list, which the referee has taught, has its lowest level."""
    lists = {name: level for name, level in upright(state, spell).lists.items() if level}
    return lists.get(class_of(state, character).spell_list or "") or min(lists.values(), default=1)


def slots_of(state: State, character: Character) -> dict[int, int]:
    """By spell level."""
    slots = class_of(state, character).slots_at(character.level)
    return {level: count for level, count in enumerate(slots, 1) if count}


def on_their_list(state: State, character: Character) -> list[Spell]:
    name = class_of(state, character).spell_list or ""
    return [each for each in content_of(state).spells.values() if each.lists.get(name)]


def in_their_book(state: State, character: Character) -> list[Spell]:
    return [spell_named(state, each.name) for each in character.spells.values()]


def within_reach(state: State, character: Character) -> list[Spell]:
    """What they could memorise, given a slot. Those who pray reverse a spell as they cast it."""
    book = in_their_book(state, character)
    if class_of(state, character).prays:
        spells = [*on_their_list(state, character), *book]
    else:
        spells = [form for each in book for form in (each, *reversals(state, each))]
    return list({each.name: each for each in spells}.values())


def one_of(label: str, spells: list[Spell]) -> game.Offer:
    """An offer to pick one of some spells, each with a line about it."""
    names = {each.name: each.name for each in sorted(spells, key=lambda each: each.name)}
    notes = {each.name: each.text for each in spells if each.text}
    return game.Offer(label, choices={"spell": names}, notes={"spell": notes})
