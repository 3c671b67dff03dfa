"""A fight: its rounds and its order."""

from rollbook.domain.core.conditions import lift_those_ending
from rollbook.domain.core.creatures.afflictions import take_toll
from rollbook.domain.core.lookup import members
from rollbook.domain.core.turns import PARTY, TURN, between_turns
from rollbook.domain.core.unmoved import yet_to_move
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Change, Changes, put, remove, update
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.play import Play
from rollbook.domain.state import Body, Fight, Group, Ref, State


class FightBegan(Event, tag="fight_began", frozen=True):
    group: Ref


class OrderSet(Event, tag="order_set", frozen=True):
    group: str
    after_foes: tuple[Ref, ...]


class RoundOptionUsed(Event, tag="round_option_used", frozen=True):
    group: str
    by: Ref
    option: str


class RoundEnded(Event, tag="round_ended", frozen=True):
    group: str
    round: int
    passed_over: tuple[Ref, ...] = ()
    """Those who had yet to move when the referee went on."""


class FightEnded(Event, tag="fight_ended", frozen=True):
    group: Ref


def fight_of(play: Play, group: Group) -> Fight:
    if group.id not in play.state.combat.fights:
        raise Refused(PARTY, "No fight is on")
    return play.state.combat.fights[group.id]


def begin_fight(play: Play, group: Group) -> None:
    if group.id not in play.state.combat.fights:
        interrupted = play.state.dungeon.groups[group.id]
        play.emit(FightBegan(group.ref, rule=PARTY))
        close_turn(play, interrupted)


def close_turn(play: Play, group: Group) -> None:
    """Whatever happens as a turn outside a fight ends."""
    if group.turn and not group.turn.free:
        take_toll(play, group, group.turn.kind)
        for effect in play.preset.on_turn_end:
            effect(play, group, group.turn.kind)


def close_round(play: Play, group: Group) -> None:
    passed_over = tuple(each.ref for each in yet_to_move(play.state, group))
    if not (group.turn and group.turn.free):
        take_toll(play, group, "combat")
    for effect in play.preset.on_round_end:
        effect(play, group)
    number = play.state.combat.fights[group.id].round
    play.emit(RoundEnded(group.id, number, passed_over, rule=TURN))


def close_fight(play: Play, group: Group) -> None:
    for effect in play.preset.on_fight_end:
        effect(play, group)
    for character in members(play.state, group.id):
        lift_those_ending(play, character, "fight")
        lift_those_ending(play, character, "action")
    lift_those_ending(play, group, "fight")
    play.emit(FightEnded(group.ref, rule=PARTY))


def has_used(state: State, body: Body, option: str) -> bool:
    fight = state.combat.fights.get(body.group)
    return fight is not None and option in fight.used.get(body.id, ())


def use_for_round(play: Play, body: Body, option: str, rule: str) -> None:
    play.emit(RoundOptionUsed(body.group, body.ref, option, rule=rule))


@reduces(FightBegan)
def _fight_began(event: FightBegan, state: State) -> Changes:
    group = state.dungeon.groups[event.group.id]
    yield put(Fight(id=group.id))
    yield from between_turns(group, free_turn=None)


@reduces(OrderSet)
def _order_set(event: OrderSet, state: State) -> Changes:
    after_foes = tuple(character.id for character in event.after_foes)
    return update(state.combat.fights[event.group], after_foes=after_foes)


@reduces(RoundOptionUsed)
def _round_option_used(event: RoundOptionUsed, state: State) -> Changes:
    id, fight = event.by.id, state.combat.fights[event.group]
    yield Change((*fight.path, "used", id), (*fight.used.get(id, ()), event.option))


@reduces(RoundEnded)
def _round_ended(event: RoundEnded, state: State) -> Changes:
    fight = state.combat.fights[event.group]
    yield from update(fight, round=event.round + 1, after_foes=(), defended={}, used={})
    yield from between_turns(state.dungeon.groups[event.group])


@reduces(FightEnded)
def _fight_ended(event: FightEnded, state: State) -> Changes:
    group = state.dungeon.groups[event.group.id]
    yield remove(state.combat.fights[group.id])
    for foe in state.combat.foes.values():
        if foe.group == group.id:
            yield remove(foe)
    yield from between_turns(group, free_turn=None)
