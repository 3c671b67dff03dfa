"""The blows of an earlier command, read from its events: which missed, and whom the rest harmed."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from rollbook.domain.content.loading import content_of
from rollbook.domain.core.combat.attacks import Aim, land, weapon_damage
from rollbook.domain.core.creatures.foes import FoeHarmed, attacks_of, roll_damage
from rollbook.domain.core.creatures.harm import hurt
from rollbook.domain.core.creatures.hit_points import HpLost
from rollbook.domain.errors import Refused
from rollbook.domain.games.pool.checks import PoolRolled
from rollbook.domain.games.pool.foe_attacks import FoePoolRolled
from rollbook.domain.games.stonehell import attacks as stonehell
from rollbook.domain.kernel.past import Deed
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import OVERRIDE
from rollbook.domain.mechanics.checks.graded import RollGraded
from rollbook.domain.mechanics.checks.to_hit import Attacked
from rollbook.domain.mechanics.defence.classic import FoeStruck
from rollbook.domain.mechanics.defence.defending import Defended
from rollbook.domain.mechanics.mettle.boxes import MettleMarked
from rollbook.domain.state import REFEREE_ONLY, Character, Foe, Item, Prompt, Ref, State, names

T = TypeVar("T", Foe, Item)

_STONEHELL_RULES = (stonehell.ATTACK, stonehell.DUAL, stonehell.STRONG, stonehell.SNEAK)


class Miss(NamedTuple):
    attackers: str
    target: Ref
    land: Callable[[Play], None]
    """Rolls its damage and deals it."""


def victims(deed: Deed) -> list[Ref]:
    harmed = (
        event.foe if isinstance(event, FoeHarmed) else event.character
        for event in deed.events
        if isinstance(event, FoeHarmed | HpLost | MettleMarked)
    )
    return list(dict.fromkeys(harmed))


def misses(state: State, deed: Deed) -> Iterator[Miss]:
    """Those whose attackers are still in the game."""
    swings: list[str] = []
    for event in deed.events:
        match event:
            case Attacked(outcome="miss"):
                yield from _by_character(state, event, event.foe.id, event.weapon)
            case PoolRolled(outcome="miss"):
                yield from _by_character(state, event, _foe_in(state, event.purpose), event.purpose)
            case RollGraded() if deed.declared.move == "attack" and not event.grade.passed:
                weapon = (deed.declared.args.get("weapon") or "").replace("_", " ")
                yield from _by_character(state, event, _foe_in(state, event.purpose), weapon)
            case FoeStruck() | FoePoolRolled():
                nth = swings.count(event.foe.id)
                swings.append(event.foe.id)
                if event.outcome == "miss":
                    armoured = isinstance(event, FoeStruck)
                    which = slice(nth, nth + 1)
                    yield from _by_foes(state, [event.foe.id], event.character, which, armoured)
            case Defended(avoided=True):
                yield from _by_foes(state, _besetting(deed), event.character, slice(None), True)


def _named_in(words: str, things: Iterable[T]) -> T | None:
    """Some rolls name their foe and weapon only in their purpose. "Rat #2" holds "Rat" too."""
    named = (each for each in things if each.name.casefold() in words.casefold())
    return max(named, key=lambda each: len(each.name), default=None)


def _foe_in(state: State, purpose: str) -> str:
    foe = _named_in(purpose, state.combat.foes.values())
    return foe.id if foe else ""


def _besetting(deed: Deed) -> list[str]:
    """The foes of the question that a defence answered."""
    asked = (old for _, old, _ in deed.changes(REFEREE_ONLY) if isinstance(old, Prompt))
    return next((list(each.data["foes"]) for each in asked if "foes" in each.data), [])


def _weapon(state: State, character: Character, words: str) -> Item | None:
    """It may have been thrown or given away since."""
    own = sorted(
        (each for each in character.items.values() if each.weapon), key=lambda each: not each.held
    )
    wares = (each.item() for each in content_of(state).wares.values())
    usual = (each for each in wares if each.weapon)
    return _named_in(words, own) or _named_in(words, usual) or next(iter(own), None)


def _by_character(
    state: State, roll: Attacked | PoolRolled | RollGraded, foe_id: str, weapon: str
) -> Iterator[Miss]:
    character, foe = state.characters.get(roll.character.id), state.combat.foes.get(foe_id)
    if character and foe and foe.fighting:
        item = _weapon(state, character, weapon.replace(foe.name, ""))
        yield Miss(character.name, foe.ref, partial(_strike, character, foe, item, roll.rule))


def _strike(character: Character, foe: Foe, item: Item | None, rule: str, play: Play) -> None:
    if not (item and item.weapon):
        raise Refused(OVERRIDE, f"{character.name} has no weapon now; deal the damage by hand")
    if rule in _STONEHELL_RULES:
        critical = rule in (stonehell.STRONG, stonehell.SNEAK)
        amount = stonehell.damage(play, character, item, "damage", "double" if critical else None)
    else:
        amount = weapon_damage(play, character, item.weapon, "damage", OVERRIDE)
    land(play, Aim(character, foe, "", item, item.weapon), amount, OVERRIDE)


def _by_foes(
    state: State, ids: list[str], target: Ref, which: slice, armoured: bool
) -> Iterator[Miss]:
    foes = [state.combat.foes[id] for id in ids if id in state.combat.foes]

    def strike(play: Play) -> None:
        blows = [(foe, damage) for foe in foes for damage in attacks_of(play, foe)[which]]
        amount = sum(roll_damage(play, foe, damage) for foe, damage in blows)
        hurt(play, target.id, Blow(amount, OVERRIDE, armoured))

    character = state.characters.get(target.id)
    if foes and character and not character.dead:
        yield Miss(names(foe.ref for foe in foes), target, strike)
