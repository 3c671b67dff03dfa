"""Which spell is worth casting, and on whom. A spell's worth is a guess, in points of damage."""

from collections.abc import Iterator
from typing import NamedTuple

from rollbook.domain.content.entries import ConditionEntry, Spell
from rollbook.domain.content.fields import read_damage
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import plain
from rollbook.domain.core.conditions import has
from rollbook.domain.core.items.equipment import wielded
from rollbook.domain.core.lookup import members
from rollbook.domain.games.bx import spell_entries as bx
from rollbook.domain.games.bx.magic.lists import spell_named
from rollbook.domain.games.bx.magic.targets import missiles_for, reach_of
from rollbook.domain.games.bx.natures import is_any
from rollbook.domain.mechanics.magic.spellbook import entry_for
from rollbook.domain.state import Character, Foe, State
from rollbook.simulation.tactics import average

FOE_OUT_OF_THE_FIGHT = 8
ROUNDS_TO_COME = 3
EVENS = 0.5
"""Stands for the chance of a hit or of a failed save, which players do not know."""


class Casting(NamedTuple):
    worth: float
    spell: Spell
    targets: list[str] | None


def ready_spells(state: State, caster: Character) -> list[Spell]:
    if state.table.preset == "bx":
        slots = (caster.memorised or {}).values()
        return [spell_named(state, each.name) for each in slots if not each.cast]
    return [entry_for(state, each.name) for each in caster.spells.values() if not each.lost]


def heals(spell: Spell) -> bool:
    return spell.effect == "heal" and average(read_damage(spell.dice)) > 0


def has_a_use(state: State, spell: Spell) -> bool:
    """Whether these tactics would ever cast it."""
    if spell.effect == "condition":
        entry = _condition(state, spell)
        return bool(_hindrance(entry) if _is_for_foes(spell) else _help(entry))
    return spell.effect in ("blast", "missiles", "charm") or heals(spell)


def castings(state: State, caster: Character, foes: list[Foe]) -> list[Casting]:
    """The ways to cast against these foes, of whom the first is the usual target. Best first."""
    ways = (way for each in ready_spells(state, caster) for way in _ways(state, caster, each, foes))
    return sorted(ways, key=lambda each: -each.worth)


def _ways(state: State, caster: Character, spell: Spell, foes: list[Foe]) -> Iterator[Casting]:
    dice = read_damage(spell.dice)
    points = average(dice) + spell.per_level * caster.level * (dice.dice.sides + 1) / 2
    if spell.effect == "missiles":
        yield Casting(points * missiles_for(caster), spell, [foes[0].id])
    elif spell.effect == "blast" and isinstance(spell, bx.Spell) and spell.touch:
        yield Casting(points * EVENS, spell, [foes[0].id])
    elif spell.effect == "blast":
        yield Casting(points * len(foes) * (1 + EVENS) / 2, spell, [foe.id for foe in foes])
    elif spell.effect == "charm" or (spell.effect == "condition" and _is_for_foes(spell)):
        yield from _hindering(state, caster, spell, foes)
    elif spell.effect == "condition":
        yield from _helping(state, caster, spell)


def _is_for_foes(spell: Spell) -> bool:
    return spell.on == "foe" or (isinstance(spell, bx.Spell) and bool(spell.against_foes))


def _condition(state: State, spell: Spell) -> ConditionEntry:
    against_foes = spell.against_foes if isinstance(spell, bx.Spell) else None
    name = against_foes or spell.condition or spell.name
    return content_of(state).conditions.get(plain(name)) or ConditionEntry(name=name)


def _hindrance(entry: ConditionEntry) -> float:
    if entry.helpless:
        return FOE_OUT_OF_THE_FIGHT
    penalties = -sum(entry.bonus.values()) if isinstance(entry, bx.Effects) else 0
    return max(0, penalties * EVENS + entry.damage) * ROUNDS_TO_COME


def _help(entry: ConditionEntry) -> float:
    each_round = average(read_damage(entry.extra_damage)) * EVENS if entry.extra_damage else 0
    if isinstance(entry, bx.Effects):
        each_round += sum(entry.bonus.values()) / 4 + 2 * (entry.attacks - 1)
        each_round += entry.decoys + EVENS * bool(entry.ac)
    return max(0, each_round) * ROUNDS_TO_COME


def _hindering(state: State, caster: Character, spell: Spell, foes: list[Foe]) -> Iterator[Casting]:
    entry = _condition(state, spell)
    worth = FOE_OUT_OF_THE_FIGHT if spell.effect == "charm" else _hindrance(entry)
    # From the back, since the party's weapons are dealing with the first.
    targets = [foe for foe in reversed(foes) if not has(foe, entry.name)]
    if not isinstance(spell, bx.Spell):
        yield from (Casting(worth * EVENS, spell, [foe.id]) for foe in targets[:1])
        return
    targets = [foe for foe in targets if _is_open_to(state, spell, foe)]
    targets = targets[: reach_of(state, caster, spell).most]
    if not targets:
        return
    caught = average(read_damage(spell.most_targets))
    if spell.hit_dice:
        hit_dice = average(read_damage(spell.hit_dice)) + spell.per_level * caster.level
        caught = hit_dice / (targets[0].level or 1)
    worth *= min(caught, len(targets)) * (EVENS if spell.save else 1)
    yield Casting(worth, spell, [foe.id for foe in targets])


def _is_open_to(state: State, spell: bx.Spell, foe: Foe) -> bool:
    """Players know better than to cast Sleep on a skeleton or a dragon."""
    if spell.most_level is not None and (foe.level or 0) > spell.most_level:
        return False
    if spell.only and not is_any(state, foe, spell.only):
        return False
    return not is_any(state, foe, spell.spares)


def _helping(state: State, caster: Character, spell: Spell) -> Iterator[Casting]:
    entry, fight = _condition(state, spell), state.combat.fights[caster.group]
    # Later there is too little of the fight left for it to repay the move.
    if fight.round > 2 or spell.on == "place":
        return
    party = [each for each in members(state, caster.group) if each.standing]
    allies = [each for each in party if not has(each, entry.name)]
    if isinstance(spell, bx.Spell) and spell.before_melee:
        allies = [each for each in allies if each.id not in fight.melee]
    if isinstance(spell, bx.Spell) and spell.personal:
        if caster in allies:
            yield Casting(_help(entry), spell, None)
    elif spell.on == "party":
        if not has(state.dungeon.groups[caster.group], entry.name):
            yield Casting(_help(entry) * len(allies), spell, None)
    elif armed := [each for each in allies if _has_a_plain_weapon(each)]:
        yield Casting(_help(entry), spell, [armed[0].id])


def _has_a_plain_weapon(character: Character) -> bool:
    return any(each.weapon and not each.weapon.effects for each in wielded(character).values())
