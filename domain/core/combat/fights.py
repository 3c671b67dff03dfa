"""A fight: its rounds and its order."""

from rollbook.domain.core.conditions import lift_those_ending
from rollbook.domain.core.creatures.condition_moves import take_toll
from rollbook.domain.core.creatures.durations import pass_time
from rollbook.domain.core.lookup import members
from rollbook.domain.core.turns import PARTY, TURN, between_turns
from rollbook.domain.core.unmoved import yet_to_move
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Change, Changes, put, remove, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.play import Play
from rollbook.domain.state import Body, Fight, Group, Ref, State, amid, names


class FightBegan(Event, tag="fight_began", frozen=True):
    """A fight begins for a group."""

    group: Ref

    def reduce(self, state: State) -> Changes:
        group = state.dungeon.groups[self.group.id]
        yield put(Fight(id=group.id))
        yield from between_turns(group, free_turn=None)

    def sentence(self) -> str:
        return f"A fight begins for {amid(self.group)}."


class OrderSet(Event, tag="order_set", frozen=True):
    """Which characters act after the foes this round."""

    group: str
    after_foes: tuple[Ref, ...]

    def reduce(self, state: State) -> Changes:
        after_foes = tuple(character.id for character in self.after_foes)
        return update(state.combat.fights[self.group], after_foes=after_foes)

    def sentence(self) -> str:
        if not self.after_foes:
            return "Everyone acts before the foes this round."
        return f"The foes act before {names(self.after_foes)} this round."


class RoundOptionUsed(Event, tag="round_option_used", frozen=True):
    """Someone uses a skirmish or the round's free attack."""

    group: str
    by: Ref
    option: str

    def reduce(self, state: State) -> Changes:
        id, fight = self.by.id, state.combat.fights[self.group]
        yield Change((*fight.path, "used", id), (*fight.used.get(id, ()), self.option))

    def sentence(self) -> str:
        if self.option == "skirmish":
            return f"{self.by.name} skirmishes, which takes no roll and no move."
        return f"This round's free attack is used by {amid(self.by)}."

    def is_detail(self) -> bool:
        return self.option != "skirmish"


class RoundEnded(Event, tag="round_ended", frozen=True):
    """A round of a fight ends."""

    group: str
    round: int
    passed_over: tuple[Ref, ...] = ()
    """Those who had yet to move when the referee went on."""

    def reduce(self, state: State) -> Changes:
        fight = state.combat.fights[self.group]
        yield from update(fight, round=self.round + 1, after_foes=(), defended={}, used={})
        yield from between_turns(state.dungeon.groups[self.group])

    def sentence(self) -> str:
        passed_over = f" The referee passes over {names(self.passed_over)}." * bool(
            self.passed_over
        )
        return f"Round {self.round} of the fight ends.{passed_over}"


class FightEnded(Event, tag="fight_ended", frozen=True):
    """A group's fight is over."""

    group: Ref

    def reduce(self, state: State) -> Changes:
        group = state.dungeon.groups[self.group.id]
        yield remove(state.combat.fights[group.id])
        for foe in state.combat.foes.values():
            if foe.group == group.id:
                yield remove(foe)
        yield from between_turns(group, free_turn=None)

    def sentence(self) -> str:
        return "The fight is over."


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
        for mechanic in play.preset.mechanics:
            if mechanic.on_turn_end:
                mechanic.on_turn_end(play, group, group.turn.kind)
        cut_short = group.id in play.state.combat.fights
        # The fight itself will count as the dungeon turn that it has cut short.
        if not (cut_short and group.turn.kind == "dungeon"):
            pass_time(play, group, group.turn.kind, cut_short=cut_short)


def close_round(play: Play, group: Group) -> None:
    passed_over = tuple(each.ref for each in yet_to_move(play.state, group))
    if not (group.turn and group.turn.free):
        take_toll(play, group, "combat")
        pass_time(play, group, "combat")
    for mechanic in play.preset.mechanics:
        if mechanic.on_round_end:
            mechanic.on_round_end(play, group)
    number = play.state.combat.fights[group.id].round
    play.emit(RoundEnded(group.id, number, passed_over, rule=TURN))


def close_fight(play: Play, group: Group) -> None:
    for mechanic in play.preset.mechanics:
        if mechanic.on_fight_end:
            mechanic.on_fight_end(play, group)
    for character in members(play.state, group.id):
        lift_those_ending(play, character, "fight")
        lift_those_ending(play, character, "action")
    lift_those_ending(play, group, "fight")
    play.emit(FightEnded(group.ref, rule=PARTY))
    pass_time(play, group, "dungeon")


def has_used(state: State, body: Body, option: str) -> bool:
    fight = state.combat.fights.get(body.group)
    return fight is not None and option in fight.used.get(body.id, ())


def use_for_round(play: Play, body: Body, option: str, rule: str) -> None:
    play.emit(RoundOptionUsed(body.group, body.ref, option, rule=rule))
