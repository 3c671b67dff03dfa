"""Events that say which blows they let miss, so that the referee can turn one into a hit."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from rollbook.domain.content.loading import content_of
from rollbook.domain.core.combat.attacks import Aim, land, weapon_damage
from rollbook.domain.core.creatures.foes import attacks_of, roll_damage
from rollbook.domain.core.creatures.harm import hurt
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.past import PastEntry
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import OVERRIDE
from rollbook.domain.state import Character, Foe, Item, Ref, State, amid, names

T = TypeVar("T", Foe, Item)

_STRUCK = {"miss": "is missed by", "hit": "is hit by", "critical": "takes a critical hit from"}


class Miss(NamedTuple):
    attackers: str
    target: Ref
    land: Callable[[Play], None]
    """Rolls its damage and deals it."""


class MayMiss(Event, frozen=True):
    """The base of an event that can decide whether a blow lands."""

    def misses(self, state: State, entry: PastEntry) -> Iterator[Miss]:
        """The blows that missed by it and could still land. `entry` is the command that made it."""
        raise NotImplementedError


class FoeAttackRoll(MayMiss, frozen=True):
    """The base of a foe's roll to hit. A foe makes one for each of its attacks, in their order."""

    foe: Ref
    character: Ref

    def struck(self, outcome: str) -> str:
        """Who was hit or missed by whom, such as `Ash is missed by the Ogre`."""
        return f"{self.character.name} {_STRUCK[outcome]} {amid(self.foe)}"

    def as_miss(self, state: State, entry: PastEntry, *, armoured: bool) -> Iterator[Miss]:
        """The one attack of the foe's that this roll was for."""
        rolls = (
            e for e in entry.events if isinstance(e, FoeAttackRoll) and e.foe.id == self.foe.id
        )
        nth = next(index for index, roll in enumerate(rolls) if roll is self)
        which = slice(nth, nth + 1)
        return missed_by_foes(state, [self.foe.id], self.character, which, armoured=armoured)


def missed_by_character(
    state: State, attacker: Ref, foe_id: str, weapon: str, rule: str
) -> Iterator[Miss]:
    """A character's miss, if both sides are still there. `weapon` is any words that name it."""
    character, foe = state.characters.get(attacker.id), state.combat.foes.get(foe_id)
    if character and foe and foe.fighting:
        item = _weapon(state, character, weapon.replace(foe.name, ""))
        yield Miss(character.name, foe.ref, partial(_strike, character, foe, item, rule))


def missed_by_foes(
    state: State, ids: list[str], target: Ref, which: slice = slice(None), *, armoured: bool
) -> Iterator[Miss]:
    """Some foes' miss, if both sides are still there. `which` picks among each foe's attacks."""
    foes = [state.combat.foes[id] for id in ids if id in state.combat.foes]

    def strike(play: Play) -> None:
        blows = [(foe, damage) for foe in foes for damage in attacks_of(play, foe)[which]]
        amount = sum(roll_damage(play, foe, damage) for foe, damage in blows)
        hurt(play, target.id, Blow(amount, OVERRIDE, armoured))

    character = state.characters.get(target.id)
    if foes and character and not character.dead:
        yield Miss(names(foe.ref for foe in foes), target, strike)


def foe_named_in(state: State, purpose: str) -> str:
    """The id of the foe that a roll's purpose names, or an empty string."""
    foe = _named_in(purpose, state.combat.foes.values())
    return foe.id if foe else ""


def _named_in(words: str, things: Iterable[T]) -> T | None:
    """The thing with the longest name in these words, since "Rat #2" holds "Rat" too."""
    named = (each for each in things if each.name.casefold() in words.casefold())
    return max(named, key=lambda each: len(each.name), default=None)


def _weapon(state: State, character: Character, words: str) -> Item | None:
    """The weapon that these words name, even if it has been thrown or given away since."""
    own = sorted(
        (each for each in character.items.values() if each.weapon), key=lambda each: not each.held
    )
    wares = (each.item() for each in content_of(state).wares.values())
    usual = (each for each in wares if each.weapon)
    return _named_in(words, own) or _named_in(words, usual) or next(iter(own), None)


def _strike(character: Character, foe: Foe, item: Item | None, rule: str, play: Play) -> None:
    if not (item and item.weapon):
        raise Refused(OVERRIDE, f"{character.name} has no weapon now; deal the damage by hand")
    if roll := play.preset.hit_damage.get(rule):
        amount = roll(play, character, item)
    else:
        amount = weapon_damage(play, character, item.weapon, "damage", OVERRIDE)
    land(play, Aim(character, foe, "", item, item.weapon), amount, OVERRIDE)
