"""The foes' part of a round: the referee matches them to defenders."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.core.answers import wait_for_prompts
from rollbook.domain.core.fights import engage, fight_of
from rollbook.domain.core.lookup import acting_group, find, living_foes, members, once_per_group
from rollbook.domain.core.turns import TURN, MoveSpent, require_turn
from rollbook.domain.defence.defending import PROCEDURE, Defend, ask_to_defend
from rollbook.domain.errors import Refused, TooLarge
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Command, Id, Offer, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import step_of
from rollbook.domain.state import Foe, Group, Ref, Seat, State


class FoesAttack(Command):
    """Send foes at a character, who is then asked how they defend."""

    target: Id
    foes: list[Id] | None = Field(
        None, min_length=1, max_length=200, description="All that have yet to act, if not given"
    )


class FoesWait(Command):
    """The foes that have yet to act do not attack this round."""

    group: Id | None = None


@changes_nothing
class FoesAttacked(Event, tag="foes_attacked", frozen=True):
    foes: tuple[Ref, ...]
    character: Ref


def _ready(state: State, group: Group) -> list[Foe]:
    return [foe for foe in living_foes(state, group.id) if foe.id not in group.moved]


def _attack_offers(state: State, seat: Seat) -> Iterator[Offer]:
    for group in state.dungeon.groups.values():
        for target in members(state, group.id):
            foes = choices(_ready(state, group))
            yield Offer(f"Foes attack {target.name}", {"target": target.id}, {"foes": foes})


def _chosen(play: Play, group: Group, wanted: list[str] | None) -> list[Foe]:
    if wanted is None:
        if ready := _ready(play.state, group):
            return ready
        raise Refused(PROCEDURE, "No foe is left to act this round")
    living = {foe.id: foe for foe in living_foes(play.state, group.id)}
    named = (find(living, "living foe", each) for each in wanted)
    foes = list({foe.id: foe for foe in named}.values())
    for foe in foes:
        play.require(foe.id not in group.moved, TURN, f"{foe.name} has already acted this round")
    return foes


@decides("foes_attack", FoesAttack, PROCEDURE, rolls=True, referee_only=True, offers=_attack_offers)
def foes_attack(play: Play, command: FoesAttack) -> None:
    target = find(play.state.characters, "character", command.target)
    group = play.state.dungeon.groups[target.group]
    fight = fight_of(play, group)
    if target.dead:
        raise Refused(PROCEDURE, f"{target.name} is dead")
    foes = _chosen(play, group, command.foes)
    require_turn(play, group, "combat")
    wait_for_prompts(play, group.id)
    play.require(not (group.turn and group.turn.free), TURN, "Foes do not act in a free turn")
    play.require(
        target.id not in fight.defended, PROCEDURE, f"{target.name} has defended this round already"
    )

    for foe in foes:
        play.emit(MoveSpent(group.id, foe.ref, rule=TURN))
    play.emit(FoesAttacked(tuple(foe.ref for foe in foes), target.ref, rule=PROCEDURE))
    engage(play, target)
    # One defence answers everyone, so latecomers join the attackers of an open prompt.
    for prompt in play.state.prompts.values():
        if prompt.about == target.id and isinstance(step := step_of(prompt), Defend):
            foes = [*step.attackers(play.state), *foes]
            play.withdraw(prompt)
    # The defence cannot be refused once its dice are drawn, so its size is settled here.
    if sum(foe.damage.dice.count for foe in foes if foe.damage) > play.limits.dice:
        raise TooLarge(f"Their damage takes over {play.limits.dice:,} dice; send fewer foes")
    ask_to_defend(play, target, foes)


@decides("foes_wait", FoesWait, PROCEDURE, referee_only=True, offers=once_per_group)
def foes_wait(play: Play, command: FoesWait) -> None:
    group = acting_group(play, command.group)
    fight_of(play, group)
    foes = _chosen(play, group, None)
    require_turn(play, group, "combat")
    for foe in foes:
        play.emit(MoveSpent(group.id, foe.ref, rule=TURN))
