"""Harm. Whatever deals it calls `hurt`, and the target's own harm model decides what follows."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.core.lookup import find
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.moves import Command, Id, Offer, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import OVERRIDE
from rollbook.domain.state import MOST, Body, Character, Seat, State


class Harm(Command):
    """Deal damage to a character or a foe, by its own rules for harm."""

    target: Id
    amount: int = Field(ge=0, le=MOST)
    armour: bool = Field(False, description="Armour reduces it")


def hurt(play: Play, target: str, blow: Blow) -> None:
    body = _bodies(play.state)[target]
    model = body.harm_model if isinstance(body, Character) else play.secret(body.harm_model)
    play.preset.harm_models[model](play, body, blow)


def _bodies(state: State) -> dict[str, Body]:
    return {**state.combat.foes, **state.characters}


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"target": choices(b for b in _bodies(state).values() if not b.dead)})


@decides("harm", Harm, OVERRIDE, rolls=True, referee_only=True, offers=_offers)
def harm(play: Play, command: Harm) -> None:
    body = find(_bodies(play.state), "character or foe", command.target)
    if body.dead:
        raise Refused(OVERRIDE, f"{body.name} is dead already")
    hurt(play, body.id, Blow(command.amount, OVERRIDE, command.armour))
