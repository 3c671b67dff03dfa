"""Conditions on a weapon, such as flames. They go wherever the weapon goes."""

from collections.abc import Iterator

from msgspec import UNSET, Struct
from msgspec.structs import replace

from rollbook.domain.content.entries import ConditionEntry
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.core.conditions import CONDITION
from rollbook.domain.core.items.inventory import Holder, holder_of
from rollbook.domain.core.items.loot import piles_near
from rollbook.domain.errors import NotFound
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.state import Condition, Group, Ref, Seat, State, Weapon, amid


class EndWeaponEffect(Command):
    """End a spell that lies on a weapon."""

    weapon: Id
    name: Title


class WeaponAffected(Event, tag="weapon_affected", frozen=True):
    """An effect on a weapon begins or ends."""

    holder: Ref
    key: str
    weapon: str
    name: str
    effects: tuple[Condition, ...]
    """All that are on it afterwards."""

    def reduce(self, state: State) -> Changes:
        path = (*holder_of(state, self.holder.id).path, "items", self.key, "weapon", "effects")
        yield Change(path, self.effects or UNSET)

    def sentence(self) -> str:
        begins = any(each.name == self.name for each in self.effects)
        what = f"the {self.weapon} with {amid(self.holder)}"
        if self.name == "flaming weapon":
            return f"Flames run along {what}." if begins else f"The flames leave {what}."
        return f"A spell {'settles on' if begins else 'lifts from'} {what}: {self.name}."


class PlacedWeapon(Struct, frozen=True):
    """A weapon and where it is, with the fields that any bearer of conditions has."""

    holder: Holder
    key: str

    @property
    def id(self) -> str:
        return f"{self.holder.id}:{self.key}"

    @property
    def name(self) -> str:
        return f"the {self.holder.items[self.key].name} with {amid(self.holder)}"

    @property
    def conditions(self) -> dict[str, Condition]:
        weapon = self.holder.items[self.key].weapon
        return {key_for(each.name): each for each in (weapon and weapon.effects) or ()}

    def impose(self, play: Play, condition: Condition, rule: str) -> None:
        self._change(play, condition.name, rule, condition)

    def lift(self, play: Play, key: str, rule: str) -> None:
        self._change(play, self.conditions[key].name, rule)

    def _change(self, play: Play, name: str, rule: str, *added: Condition) -> None:
        now = replace(self, holder=holder_of(play.state, self.holder.id))
        kept = (each for key, each in now.conditions.items() if key != key_for(name))
        weapon = now.holder.items[self.key].name
        play.emit(
            WeaponAffected(now.holder.ref, self.key, weapon, name, (*kept, *added), rule=rule)
        )


def affected_weapons(state: State, group: Group) -> Iterator[PlacedWeapon]:
    """Those that the group carries, and those that lie on its dead or on the ground beside it."""
    party = (each for each in state.characters.values() if each.group == group.id and not each.away)
    holders: list[Holder] = [*party, *piles_near(state, group)]
    for holder in holders:
        for key, item in holder.items.items():
            if item.weapon and item.weapon.effects:
                yield PlacedWeapon(holder, key)


def effects_on(state: State, weapon: Weapon) -> dict[str, ConditionEntry]:
    """What the table's content says of the conditions on a weapon, by their keys."""
    known = content_of(state).conditions
    names = (plain(each.name) for each in weapon.effects or ())
    return {key_for(name): known[name] for name in names if name in known}


def _in_play(state: State) -> dict[str, PlacedWeapon]:
    groups = state.dungeon.groups.values()
    return {each.id: each for group in groups for each in affected_weapons(state, group)}


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    for weapon in _in_play(state).values():
        for each in weapon.conditions.values():
            args, path = {"weapon": weapon.id, "name": each.name}, weapon.holder.path
            yield Offer(
                f"End {each.name} on {weapon.name}", args, about=(*path, "items", weapon.key)
            )


@decides(
    "end_weapon_effect",
    EndWeaponEffect,
    CONDITION,
    title="End a spell on a weapon",
    referee_only=True,
    offers=_offers,
)
def end_weapon_effect(play: Play, command: EndWeaponEffect) -> None:
    weapon = _in_play(play.state).get(command.weapon)
    if weapon is None or key_for(command.name) not in weapon.conditions:
        raise NotFound("That spell is not on that weapon")
    weapon.lift(play, key_for(command.name), CONDITION)
