"""Attacks of opportunity, on whoever leaves a melee carelessly."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.core.combat.fights import has_used, use_for_round
from rollbook.domain.core.combat.melee import disengage, foes_to_leave, opponents
from rollbook.domain.core.items.equipment import melee_weapon
from rollbook.domain.core.lookup import (
    acting_character,
    by_id,
    find,
    group_of,
    members,
    once_per_character,
)
from rollbook.domain.core.turns import TURN, MoveSpent, require_ready
from rollbook.domain.errors import Refused
from rollbook.domain.games.pool.attacks import Strike
from rollbook.domain.games.pool.foe_attacks import foes_strike
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, Foe, Seat, State, names

RULEBOOK = Rulebook()
OPPORTUNITY = RULEBOOK.rule(
    "pool.opportunity",
    "Attacks of opportunity",
    "Whoever leaves a melee without spending their move to withdraw gives their enemies a free "
    "attack. Nobody gets more than one of those in a round.",
    "The attacker may let it go.",
)
_FREE_ATTACK = "free attack"
_OPTIONS = {"attack": "Take the free attack", "pass": "Let them go"}


class BreakAway(Command):
    """Leave the melee without spending a move. Each foe there gets a free attack."""

    character: Id | None = None


class FoeLeaves(Command):
    """A foe leaves its melee."""

    foe: Id
    withdraws: bool = Field(False, description="It spends its move, and nobody gets a free attack")


@decides(
    "break_away",
    BreakAway,
    OPPORTUNITY,
    offers=once_per_character("Break away from melee"),
    section="fight",
)
def break_away(play: Play, command: BreakAway) -> None:
    character = acting_character(play, command.character)
    foes = foes_to_leave(play, character)
    require_ready(play, character)
    disengage(play, character, foes, OPPORTUNITY)
    step = PartingBlows(character.id, tuple(foe.id for foe in foes))
    if able := step.able(play.state):
        question = (
            f"{character.name} turns their back on {names(foe.ref for foe in able)}. A free attack?"
        )
        play.ask(None, question, step, _OPTIONS, rule=OPPORTUNITY, holds=(character.id,))


class PartingBlows(Step, frozen=True):
    name = "pool.parting_blows"
    character: str
    foes: tuple[str, ...]

    def able(self, state: State) -> list[Foe]:
        foes = (state.combat.foes.get(id) for id in self.foes)
        return [
            foe for foe in foes if foe and foe.fighting and not has_used(state, foe, _FREE_ATTACK)
        ]

    def resume(self, play: Play, reply: Reply) -> None:
        if reply.option == "attack":
            foes = self.able(play.state)
            for foe in foes:
                use_for_round(play, foe, _FREE_ATTACK, OPPORTUNITY)
            foes_strike(play, play.state.characters[self.character], foes, once=True)

    def moot(self, state: State) -> bool:
        return state.characters[self.character].dead or not self.able(state)


def _facing(state: State, foe: Foe) -> list[Character]:
    return [each for each in members(state, foe.group) if foe in opponents(state, each)]


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    for foe in state.combat.foes.values():
        if foe.fighting and _facing(state, foe):
            yield Offer(
                f"{foe.name} leaves the melee", {"foe": foe.id, "withdraws": False}, about=foe.path
            )
            yield Offer(f"{foe.name} withdraws", {"foe": foe.id, "withdraws": True}, about=foe.path)


@decides(
    "foe_leaves",
    FoeLeaves,
    OPPORTUNITY,
    title="A foe leaves its melee",
    referee_only=True,
    offers=_offers,
    section="fight",
)
def foe_leaves(play: Play, command: FoeLeaves) -> None:
    foe = find(
        by_id(each for each in play.state.combat.foes.values() if each.fighting),
        "living foe",
        command.foe,
    )
    if not (facing := _facing(play.state, foe)):
        raise Refused(OPPORTUNITY, f"Nobody is in melee with {foe.name}")
    if command.withdraws:
        play.require(
            foe.id not in group_of(play.state, foe).moved,
            TURN,
            f"This round's move is spent for {foe.name}",
        )
        play.emit(MoveSpent(foe.group, foe.ref, rule=TURN))
    for character in facing:
        disengage(play, character, [foe], OPPORTUNITY)
        step = FreeAttack(character.id, foe.id)
        if not (command.withdraws or step.moot(play.state)):
            question = f"{character.name} sees {foe.name} turn away. A free attack?"
            play.ask(
                character.player,
                question,
                step,
                _OPTIONS,
                rule=OPPORTUNITY,
                about=character.id,
                holds=(character.id,),
            )


class FreeAttack(Step, frozen=True):
    name = "pool.free_attack"
    character: str
    foe: str

    def resume(self, play: Play, reply: Reply) -> None:
        character = play.state.characters[self.character]
        if reply.option == "attack" and (weapon := melee_weapon(character)):
            use_for_round(play, character, _FREE_ATTACK, OPPORTUNITY)
            Strike(character.id, self.foe, weapon).make(play, first=True)

    def moot(self, state: State) -> bool:
        character, foe = state.characters[self.character], state.combat.foes.get(self.foe)
        able = (
            character.standing
            and melee_weapon(character)
            and not has_used(state, character, _FREE_ATTACK)
        )
        return not (able and foe and foe.fighting)
