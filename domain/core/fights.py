"""A fight: its rounds, its order, and who is in the thick of it."""

from rollbook.domain.core.turns import PARTY, TURN
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Change, Changes, put, remove, update
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import glue
from rollbook.domain.state import Character, Fight, Group, Ref, State

POSITION = glue(
    "core.position",
    "Who stands where",
    "Fights use no grid. A character counts as in melee from their first melee attack, or the "
    "first one made on them, until the fight is over.",
)


class FightBegan(Event, tag="fight_began", frozen=True):
    group: Ref


class OrderSet(Event, tag="order_set", frozen=True):
    group: str
    after_foes: tuple[Ref, ...]


class Engaged(Event, tag="engaged", frozen=True):
    group: str
    character: Ref


class RoundEnded(Event, tag="round_ended", frozen=True):
    group: str
    round: int


class FightEnded(Event, tag="fight_ended", frozen=True):
    group: Ref


def fight_of(play: Play, group: Group) -> Fight:
    if group.id not in play.state.combat.fights:
        raise Refused(PARTY, "No fight is on")
    return play.state.combat.fights[group.id]


def begin_fight(play: Play, group: Group) -> None:
    if group.id not in play.state.combat.fights:
        play.emit(FightBegan(group.ref, rule=PARTY))


def engage(play: Play, character: Character) -> None:
    if character.id not in play.state.combat.fights[character.group].in_melee:
        play.emit(Engaged(character.group, character.ref, rule=POSITION))


def close_round(play: Play, group: Group) -> None:
    for effect in play.preset.on_round_end:
        effect(play, group)
    play.emit(RoundEnded(group.id, play.state.combat.fights[group.id].round, rule=TURN))


def close_fight(play: Play, group: Group) -> None:
    for effect in play.preset.on_fight_end:
        effect(play, group)
    play.emit(FightEnded(group.ref, rule=PARTY))


def _between_turns(state: State, group: str) -> Changes:
    return update(state.dungeon.groups[group], turn=None, moved={})


@reduces(FightBegan)
def _fight_began(event: FightBegan, state: State) -> Changes:
    yield put(Fight(id=event.group.id))
    yield from _between_turns(state, event.group.id)
    yield from update(state.dungeon.groups[event.group.id], free_turn=None)


@reduces(OrderSet)
def _order_set(event: OrderSet, state: State) -> Changes:
    after_foes = tuple(character.id for character in event.after_foes)
    yield from update(state.combat.fights[event.group], after_foes=after_foes)


@reduces(Engaged)
def _engaged(event: Engaged, state: State) -> Changes:
    yield Change((*state.combat.fights[event.group].path, "in_melee", event.character.id), True)


@reduces(RoundEnded)
def _round_ended(event: RoundEnded, state: State) -> Changes:
    fight = state.combat.fights[event.group]
    yield from update(fight, round=event.round + 1, after_foes=(), defended={})
    yield from _between_turns(state, event.group)


@reduces(FightEnded)
def _fight_ended(event: FightEnded, state: State) -> Changes:
    yield remove(state.combat.fights[event.group.id])
    yield from (remove(foe) for foe in state.combat.foes.values() if foe.group == event.group.id)
    yield from _between_turns(state, event.group.id)
    yield from update(state.dungeon.groups[event.group.id], free_turn=None)
