"""Morale, for foes and followers."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.core.combat.fights import fight_of
from rollbook.domain.core.creatures.characters import PresenceChanged
from rollbook.domain.core.creatures.foes import FoeLeft, foe_number, learn, number_in
from rollbook.domain.core.lookup import acting_group, by_id, find, hostile_foes, members
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import REFEREE_ONLY, Character, Dice, Group, Ref, Seat, State

RULEBOOK = Rulebook()
MORALE = RULEBOOK.rule(
    "bx.morale",
    "Morale",
    "Morale runs from 2 to 12. A side that rolls over it on 2d6 runs or gives up; after holding "
    "twice it fights to the end. Morale 2 always breaks and 12 never does. The referee may shift "
    "any other by up to 2.",
    "Foes of several kinds use the best morale among them. The referee says how they break.",
)
COWARD, FEARLESS, LAST_CHECK = 2, 12, 2
LOSSES = {"first": "one of their own", "half": "half their number"}


class CheckMorale(Command):
    """Test the morale of the foes, or of one follower."""

    follower: Id | None = None
    modifier: int = Field(0, ge=-2, le=2)
    group: Id | None = None


class MoraleTested(Event, tag="morale_tested", frozen=True):
    """Whether the morale of foes, or of a follower, holds."""

    group: str
    held: bool
    follower: Ref | None = None

    def reduce(self, state: State) -> Changes:
        if self.held and not self.follower:
            fight = state.combat.fights[self.group]
            yield from update(fight, morale_passes=fight.morale_passes + 1)

    def sentence(self) -> str:
        whose = f"{self.follower.name}'s" if self.follower else "The foes'"
        return f"{whose} morale {'holds' if self.held else 'breaks'}."


class NerveShaken(Event, tag="nerve_shaken", frozen=True):
    """The foes suffer a loss that shakes them."""

    group: str
    cause: str

    def reduce(self, state: State) -> Changes:
        fight = state.combat.fights[self.group]
        return update(fight, morale_triggers=(*fight.morale_triggers, self.cause))

    def sentence(self) -> str:
        return f"The foes are shaken by the loss of {LOSSES[self.cause]}."


def new_losses(state: State, group: str) -> list[str]:
    """The `LOSSES` that the foes have suffered and have yet to be shaken by, while any fight on."""
    foes = (foe for foe in state.combat.foes.values() if foe.group == group)
    force, left = (
        [foe for foe in foes if foe.attitude == "hostile"],
        len(hostile_foes(state, group)),
    )
    suffered = {"first": any(foe.dead for foe in force), "half": 2 * left <= len(force)}
    felt = state.combat.fights[group].morale_triggers
    return [cause for cause in LOSSES if left and suffered[cause] and cause not in felt]


def is_being_decided(state: State, group: str, besides: str = "") -> bool:
    """Whether a question about the morale of a group's foes is open."""
    asked = (each for each in state.prompts.values() if each.step.startswith("morale."))
    return any(each.data["group"] == group and each.step != besides for each in asked)


def _holds(play: Play, morale: int, modifier: int, purpose: str, hidden: bool) -> bool:
    if morale in (COWARD, FEARLESS):
        return morale == FEARLESS
    return play.roll(
        Dice(2, 6), purpose, lambda faces: sum(faces) <= morale + modifier, hidden=hidden
    )


def try_foes_nerve(play: Play, group: str, modifier: int = 0) -> None:
    foes = hostile_foes(play.state, group)
    if not foes or play.state.combat.fights[group].morale_passes >= LAST_CHECK:
        return
    morale = max(foe_number(play, foe, foe.morale) or 0 for foe in foes)
    if not morale:
        play.ask(
            None,
            f"What is the morale of {foes[0].kind}, from 2 to 12?",
            WhatMorale(group, foes[0].kind, modifier),
            {"5": "5: timid", "7": "7: ordinary", "9": "9: bold", "12": "12: fearless"},
            rule=MORALE,
            free_text=True,
            audience=REFEREE_ONLY,
        )
        return
    held = _holds(play, morale, modifier, "the foes' morale", hidden=True)
    play.foretell("morale", None if held else "they break")
    play.emit(MoraleTested(group, held, rule=MORALE))
    if not held:
        options = {"fled": "They flee", "surrendered": "They surrender"}
        play.ask(None, "The foes break. What do they do?", Broken(group), options, rule=MORALE)


class _WhileFoesStand(Step, frozen=True):
    group: str

    def moot(self, state: State) -> bool:
        return not hostile_foes(state, self.group)


class WhatMorale(_WhileFoesStand, frozen=True):
    name = "morale.what"
    kind: str
    modifier: int

    def resume(self, play: Play, reply: Reply) -> None:
        learn(play, self.kind, "morale", number_in(reply, COWARD, FEARLESS), MORALE)
        try_foes_nerve(play, self.group, self.modifier)


class Broken(_WhileFoesStand, frozen=True):
    name = "morale.broken"
    holds_round = True

    def resume(self, play: Play, reply: Reply) -> None:
        for foe in hostile_foes(play.state, self.group):
            fled = reply.option == "fled"
            play.emit(FoeLeft(foe.ref, "fled" if fled else "surrendered", rule=MORALE))


def _followers(state: State, group: Group) -> list[Character]:
    party = members(state, group.id)
    return [each for each in party if each.follower and each.follower.morale and each.standing]


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    for group in state.dungeon.groups.values():
        yield Offer("Test the foes' morale", {"group": group.id, "follower": None})
        for each in _followers(state, group):
            args = {"group": group.id, "follower": each.id}
            yield Offer(f"Test {each.name}'s morale", args, about=each.path)


@decides(
    "morale", CheckMorale, MORALE, rolls=True, referee_only=True, offers=_offers, section="fight"
)
def morale(play: Play, command: CheckMorale) -> None:
    group = acting_group(play, command.group)
    if command.follower is None:
        if fight_of(play, group).morale_passes >= LAST_CHECK:
            raise Refused(MORALE, "The foes have held twice, and will fight to the end")
        if not hostile_foes(play.state, group.id):
            raise Refused(MORALE, "No hostile foe is left standing")
        try_foes_nerve(play, group.id, command.modifier)
        return
    who = find(by_id(_followers(play.state, group)), "follower with a morale", command.follower)
    score = who.follower and who.follower.morale
    held = _holds(play, score or FEARLESS, command.modifier, f"{who.name}'s morale", hidden=False)
    play.foretell("morale", None if held else f"{who.name} runs")
    play.emit(MoraleTested(group.id, held, who.ref, rule=MORALE))
    if not held:
        play.withdraw_prompts_naming(who.id)
        play.emit(PresenceChanged(who.ref, True, rule=MORALE))
