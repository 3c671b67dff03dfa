"""What a character does with their move."""

from rollbook.domain.content.entries import Spell
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import plain
from rollbook.domain.core.conditions import has, helpless_from
from rollbook.domain.core.items.equipment import free_hands, has_arm_for, holds, wielded
from rollbook.domain.core.items.inventory import loose_items, with_trait
from rollbook.domain.core.lookup import hostile_foes, members
from rollbook.domain.games.bx.content import class_of
from rollbook.domain.games.bx.natures import nature_of
from rollbook.domain.games.pool.abilities import can
from rollbook.domain.mechanics.defence.defending import lacks_to_block
from rollbook.domain.mechanics.defence.stamina import winded
from rollbook.domain.mechanics.mettle.boxes import boxes
from rollbook.domain.state import Character, Foe, Item
from rollbook.simulation.spells import EVENS, castings, heals, ready_spells
from rollbook.simulation.table import SimulatedTable
from rollbook.simulation.tactics import Tactics, average

BADLY_HURT = 1 / 3
"""The share of their hit points or boxes that someone has left."""


def health(character: Character) -> tuple[int, int]:
    """The hit points or boxes of mettle that a character has left, and their most."""
    if character.max_hp:
        return character.hp or 0, character.max_hp
    most = sum(boxes(character).values())
    return most - sum(character.marked.values()), most


def _is_badly_hurt(character: Character) -> bool:
    left, most = health(character)
    return left <= most * BADLY_HURT


def _punch(item: Item) -> float:
    return average(item.weapon.damage) + item.plus if item.weapon else 0


class Party:
    """Plays the characters of one group, through one fight."""

    def __init__(self, table: SimulatedTable, group: str, tactics: Tactics) -> None:
        self._table = table
        self._group = group
        self._tactics = tactics
        self._failed_to_turn: set[str] = set()

    def act(self, id: str) -> None:
        """Spend a character's move on the first of these things that the rules allow."""
        tactics, foes = self._tactics, self._targets(id)
        if tactics.healing == "use" and self._heal(id):
            return
        threats = [foe for foe in foes if not helpless_from(self._table.state, foe)]
        magic = threats and tactics.spells == "use"
        if magic and (self._turn_undead(id, threats) or self._cast(id, threats)):
            return
        if threats and self._catch_breath(id):
            return
        if not (foes and self._attack(id, foes[0])):
            self._table.play("pass", character=id)

    def take_free_moves(self, id: str) -> None:
        character = self._now(id)
        if not character.abilities:
            return
        hurt = self._tactics.healing == "use" and _is_badly_hurt(character)
        if hurt and can(character, "Second Wind"):
            self._table.attempt("second_wind", character=id)
        if can(character, "Skirmisher"):
            engaged = self._table.state.combat.fights[self._group].melee.get(id, ())
            if near := [foe for foe in self._targets(id) if foe.id in engaged]:
                self._table.attempt("skirmish", character=id, target=near[0].id)

    def give_first_aid(self, patient: str) -> None:
        for each in members(self._table.state, self._group):
            if each.standing and each.id != patient:
                self._table.attempt("first_aid", character=each.id, patient=patient)
                return

    def _now(self, id: str) -> Character:
        return self._table.state.characters[id]

    def _targets(self, id: str) -> list[Foe]:
        """The foes in sight, the one to attack first. The helpless can wait."""
        state = self._table.state
        foes = [foe for foe in hostile_foes(state, self._group) if not has(foe, "concealed")]
        if len(foes) < 2:
            return foes
        if self._tactics.targets == "focus":
            foes.sort(key=lambda foe: not foe.hurt)
        else:
            place = [each.id for each in members(state, self._group)].index(id) % len(foes)
            foes = foes[place:] + foes[:place]
        return sorted(foes, key=lambda foe: bool(helpless_from(state, foe)))

    def _heal(self, id: str) -> bool:
        table, healer = self._table, self._now(id)
        party = members(table.state, self._group)
        needy = [each for each in party if not each.standing or _is_badly_hurt(each)]
        # Healing does not rouse someone from a coma, or stop a mortal wound.
        needy = [each for each in needy if each.status in ("standing", "unconscious")]
        if not needy:
            return False
        patient = min(needy, key=lambda each: (each.standing, health(each)[0]))
        for spell in filter(heals, ready_spells(table.state, healer)):
            if self._cast_spell(id, spell, [patient.id] if spell.on == "ally" else None):
                return True
        gear = content_of(table.state).gear
        for key, item in loose_items(healer).items():
            entry = gear.get(plain(item.name))
            if (
                entry
                and entry.heals
                and table.attempt("use", character=id, item=key, on=patient.id)
            ):
                return True
        return False

    def _turn_undead(self, id: str, foes: list[Foe]) -> bool:
        table, state = self._table, self._table.state
        if "turn_undead" not in table.preset.moves_by_name or id in self._failed_to_turn:
            return False
        if not class_of(state, self._now(id)).turning:
            return False
        if not any(nature_of(state, foe) == "undead" for foe in foes):
            return False
        tried = table.attempt("turn_undead", character=id)
        if hostile_foes(table.state, self._group) == hostile_foes(state, self._group):
            self._failed_to_turn.add(id)
        return tried

    def _cast(self, id: str, foes: list[Foe]) -> bool:
        caster = self._now(id)
        if not (caster.spells or caster.memorised):
            return False
        with_a_weapon = EVENS * max(map(_punch, wielded(caster).values()), default=0)
        return any(
            each.worth > with_a_weapon and self._cast_spell(id, each.spell, each.targets)
            for each in castings(self._table.state, caster, foes)
        )

    def _cast_spell(self, id: str, spell: Spell, targets: list[str] | None) -> bool:
        """Cast it, or spend the move on the flame that it needs."""
        table, caster = self._table, self._now(id)
        if spell.focus == "flame" and not holds(caster, "flame"):
            held = [key for key, item in caster.items.items() if item.hands]
            if free_hands(caster) < 1:
                table.attempt("stow", character=id, item=held[-1])
            return table.attempt("conjure_flame", character=id)
        if spell.focus and not holds(caster, spell.focus):
            for key in list(with_trait(caster, spell.focus))[:1]:
                table.attempt("equip", character=id, item=key, swap=True)
        return table.attempt("cast", character=id, spell=spell.name, targets=targets)

    def _catch_breath(self, id: str) -> bool:
        character, defence = self._now(id), self._tactics.defence
        if not winded(character):
            return False
        needs_it = defence == "dodge" or (defence == "block" and not lacks_to_block(character))
        return needs_it and self._table.attempt("recover_stamina", character=id)

    def _attack(self, id: str, foe: Foe) -> bool:
        table = self._table
        if self._strike(id, foe):
            return True
        spare = [(key, item) for key, item in self._now(id).items.items() if _punch(item)]
        for key, item in sorted(spare, key=lambda each: -_punch(each[1])):
            if self._take_up(id, key, item) and self._strike(id, foe):
                return True
        if wielded(self._now(id)):
            return table.attempt("reload", character=id)
        # The referee's answer gives them a weapon, and they still have their move.
        return table.attempt("bare_hands", character=id)

    def _strike(self, id: str, foe: Foe) -> bool:
        weapons = wielded(self._now(id))
        return any(
            self._table.attempt("attack", character=id, target=foe.id, weapon=key)
            for key in sorted(weapons, key=lambda key: -_punch(weapons[key]))
        )

    def _take_up(self, id: str, key: str, item: Item) -> bool:
        if item.hands or not (item.weapon and item.weapon.loaded):
            return False
        character = self._now(id)
        if not has_arm_for(character, item):
            return False
        return self._table.attempt("equip", character=id, item=key, swap=True)
