"""The moves that let time pass: a new turn, the end of a round, the end of a fight."""

from collections.abc import Iterator
from typing import Literal

from rollbook.domain.core.fights import begin_fight, close_fight, close_round, fight_of
from rollbook.domain.core.lookup import (
    acting_group,
    fight_is_won,
    for_each_group,
    living_foes,
    once_per_group,
)
from rollbook.domain.core.turns import PARTY, TURN, TurnBegan, wait_for_group
from rollbook.domain.errors import Forbidden, Refused
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.state import Group, Seat, State

KINDS = ("haven", "wilderness", "dungeon", "combat")


class TakeTurn(Command):
    """Begin the next turn, and roll for it."""

    kind: Literal["haven", "wilderness", "dungeon", "combat"]
    group: Id | None = None


class EndRound(Command):
    """End the round. If every foe is dead, the fight ends with it."""

    group: Id | None = None


class EndFight(Command):
    """End the fight, as when one side flees or yields."""

    group: Id | None = None


def _turn_offers(state: State, seat: Seat, group: Group) -> Iterator[Offer]:
    foes = living_foes(state, group.id)
    # A turn never waits for unspent moves, so the label warns of what it would cut short.
    foes_due = group.turn and not group.turn.free and any(f.id not in group.moved for f in foes)
    for kind in KINDS:
        # A combat turn with no foe is legal, for foes kept on paper, but no use to offer a player.
        if kind != "combat" or seat.referee or foes:
            free = "free " if group.free_turn == kind else ""
            warning = ", skipping the foes' attacks" if foes_due and kind == "combat" else ""
            yield Offer(f"Take a {free}{kind} turn{warning}", {"kind": kind})


@decides("take_turn", TakeTurn, TURN, rolls=True, offers=for_each_group(_turn_offers))
def take_turn(play: Play, command: TakeTurn) -> None:
    if play.option("take_turn") == "referee" and not play.seat.referee:
        raise Forbidden("Only the referee takes turns at this table (take_turn is referee)")
    group, kind = acting_group(play, command.group), command.kind
    if kind not in play.preset.turns:
        kinds = " and ".join(play.preset.turns)
        raise Refused(TURN, f"This table plays {kinds} turns, but no {kind} turns")
    wait_for_group(play, group)

    fighting = group.id in play.state.combat.fights
    if kind == "combat":
        begin_fight(play, group)
        if fighting and group.turn:
            close_round(play, group)
    elif fighting:
        foes = living_foes(play.state, group.id)
        play.require(
            not foes, TURN, "Foes still stand: fight on, or have the referee end the fight"
        )
        close_fight(play, group)

    free = group.free_turn == kind
    play.emit(TurnBegan(group.ref, kind, group.turns.get(kind, 0) + 1, free, rule=TURN))
    if not free:
        play.preset.turns[kind](play, play.state.dungeon.groups[group.id])


@decides("end_round", EndRound, TURN, referee_only=True, offers=once_per_group)
def end_round(play: Play, command: EndRound) -> None:
    group = acting_group(play, command.group)
    fight_of(play, group)
    wait_for_group(play, group)
    close_round(play, group)
    if fight_is_won(play.state, group.id):
        close_fight(play, group)


@decides("end_fight", EndFight, PARTY, referee_only=True, offers=once_per_group)
def end_fight(play: Play, command: EndFight) -> None:
    group = acting_group(play, command.group)
    fight_of(play, group)
    close_fight(play, group)
