"""The table's own bestiary: the monsters that the referee has loaded, and their notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec import UNSET
from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.entries import UNARMOURED, Monster
from rollbook.domain.content.names import key_for
from rollbook.domain.core.creatures.foes import MONSTER, describe
from rollbook.domain.core.lookup import no_such
from rollbook.domain.errors import TooLarge
from rollbook.domain.kernel.changes import Change, Changes, put, remove
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Offer, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.material import MonsterPlan
from rollbook.domain.material.monsters import MOST_MONSTERS
from rollbook.domain.state import REFEREE_ONLY, Audience, Foe, Ref, Seat, State
from rollbook.domain.state.combat import Beast, Notes, Power, Strike

MOST_BEASTS = 2 * MOST_MONSTERS

_MOST_PROTECTION = 3
_TOLD_APART = re.compile(r"(?<=.)(?:, \d+ HD)?(?:, version \d+)?$")


class RemoveMonster(Command):
    """Take a monster out of the table's bestiary. Those already in play stay."""

    monster: Title = Field(description="Its name")

    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY


class BestiaryLoaded(Event, tag="bestiary_loaded", frozen=True):
    """The referee adds monsters to the bestiary."""

    name: str
    beasts: tuple[Beast, ...]
    """Those that the table did not have."""

    def reduce(self, state: State) -> Changes:
        if state.combat.bestiary is UNSET:
            return [Change(Beast.collection, {beast.id: beast for beast in self.beasts})]
        return map(put, self.beasts)

    def sentence(self) -> str:
        if not self.beasts:
            return f"The bestiary already has every monster of {self.name}."
        added = self.beasts[0].name if len(self.beasts) == 1 else f"{len(self.beasts):,} monsters"
        source = "" if added == self.name else f", from {self.name}"
        return f"The referee adds {added} to the bestiary{source}."


class BeastRemoved(Event, tag="beast_removed", frozen=True):
    """The referee takes a monster out of the bestiary."""

    beast: Ref

    def reduce(self, state: State) -> Changes:
        return [remove(beasts_of(state)[self.beast.id])]

    def sentence(self) -> str:
        return f"The referee takes {self.beast.name} out of the bestiary."


def beasts_of(state: State) -> dict[str, Beast]:
    return state.combat.bestiary or {}


def load_monsters(play: Play, source: str, plans: Iterable[MonsterPlan]) -> dict[str, str]:
    """Add monsters to the bestiary. Returns the name that each has there, by the key of its own.

    One that is there already is left alone, and another of the same name is given a number.
    """
    held, added, names = dict(beasts_of(play.state)), [], dict[str, str]()
    for plan in plans:
        beast = _drafted(plan, source)
        for name in _names_for(plan.name):
            beast = replace(beast, id=key_for(name), name=name)
            there = held.get(beast.id)
            if there is None:
                held[beast.id] = beast
                added.append(beast)
            if there is None or replace(there, name=name, source=source) == beast:
                break
        names.setdefault(key_for(plan.name), beast.name)
    if len(held) > MOST_BEASTS:
        raise TooLarge(f"A bestiary holds at most {MOST_BEASTS:,} monsters; remove some first")
    play.emit(BestiaryLoaded(source, tuple(added), rule=TABLE, audience=REFEREE_ONLY))
    return names


def _names_for(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[:66]}, version {number}" for number in count(2))


def _drafted(plan: MonsterPlan, source: str) -> Beast:
    figures = {"protection", "attack_bonus", "save", "save_under", "morale", "appearing"}
    powers = tuple(Power(power.name, power.text) for power in plan.powers)
    return Beast(
        id=key_for(plan.name),
        name=plan.name,
        source=source,
        hit_dice=plan.hit_dice,
        hp=plan.hit_points,
        ac=plan.ac,
        attacks=tuple(Strike(each.name, each.count, each.damage) for each in plan.attacks),
        notes=Notes(plan.description, powers, plan.stat_line),
        **plan.model_dump(include=figures),
    )


def as_monster(state: State, beast: Beast) -> Monster:
    """A beast fitted to the table's game. Players do not see what tells it from its namesakes."""
    blows = [each.damage for each in beast.attacks if each.damage for _ in range(each.count)]
    protection = beast.protection
    if protection is None:
        protection = min(max(0, beast.ac - UNARMOURED) // 2, _MOST_PROTECTION)
    return Monster.model_construct(
        name=_TOLD_APART.sub("", beast.name),
        level=beast.hit_dice,
        hp=beast.hp,
        attacks=blows if beast.attacks else ["1d6"],
        ac=beast.ac,
        protection=0 if preset_of(state).uses_ac else protection,
        attack_bonus=beast.attack_bonus,
        save=beast.save,
        save_under=beast.save_under,
        morale=beast.morale,
        stat_line=beast.notes.stat_line or None,
        description=beast.notes.description or None,
        powers=by_name(beast.notes.powers),
    )


def by_name(powers: Iterable[Power]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for power in powers:
        texts[power.name] = f"{texts.get(power.name, '')}\n{power.text}".strip()
    return texts


def keep_notes(play: Play, foes: Sequence[Foe], monster: Monster) -> None:
    powers = tuple(Power(name, text) for name, text in monster.powers.items())
    notes = Notes(monster.description or "", powers, monster.stat_line or "")
    if notes != Notes():
        describe(play, [foe.ref for foe in foes], notes, MONSTER)


def _remove_offers(state: State, seat: Seat) -> Iterator[Offer]:
    if beasts_of(state):
        yield Offer()


@decides(
    "remove_monster",
    RemoveMonster,
    TABLE,
    title="Take a monster out of the bestiary",
    referee_only=True,
    offers=_remove_offers,
)
def remove_monster(play: Play, command: RemoveMonster) -> None:
    beast = beasts_of(play.state).get(key_for(command.monster))
    if beast is None:
        raise no_such("monster", command.monster)
    play.emit(BeastRemoved(beast.ref, rule=TABLE, audience=REFEREE_ONLY))
