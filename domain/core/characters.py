"""What characters have in common in every preset: arriving, and changing hands."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.core.lookup import acting_character, characters_of, find
from rollbook.domain.errors import Forbidden
from rollbook.domain.kernel.changes import Changes, put, update
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.moves import Command, Id, Offer, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.state import Character, Ref, Seat, State


class HandOver(Command):
    """Give or lend a character, with their open prompts. Lend to the owner to end a loan."""

    character: Id | None = None
    to: Id
    lend: bool = Field(False, description="The owner stays the owner, and can still play them")


class CharacterCreated(Event, tag="character_created", frozen=True):
    character: Character


class HandedOver(Event, tag="handed_over", frozen=True):
    character: Ref
    to: Ref
    lent: bool


def _may_hand(seat: Seat, character: Character, to: Seat) -> bool:
    return seat.referee or character.owner in (seat.id, to.id)


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    for character in characters_of(state, seat):
        others = (to for to in state.seats.values() if to.id != character.player)
        takers = choices(to for to in others if _may_hand(seat, character, to))
        yield Offer(f"Hand over {character.name}", {"character": character.id}, {"to": takers})


@decides("hand_over", HandOver, TABLE, offers=_offers)
def hand_over(play: Play, command: HandOver) -> None:
    character = acting_character(play, command.character)
    to = find(play.state.seats, "seat", command.to)
    if not _may_hand(play.seat, character, to):
        raise Forbidden(f"{character.name} is only lent to you, and can only be given back")
    lent = command.lend and to.id != character.owner
    play.emit(HandedOver(character.ref, to.ref, lent, rule=TABLE))


@reduces(CharacterCreated)
def _character_created(event: CharacterCreated, state: State) -> Changes:
    yield put(event.character)


@reduces(HandedOver)
def _handed_over(event: HandedOver, state: State) -> Changes:
    character = state.characters[event.character.id]
    if event.lent:
        yield from update(character, lent_to=event.to.id)
    else:
        yield from update(character, owner=event.to.id, lent_to=None)
    for prompt in state.prompts.values():
        # A secret prompt stays with its audience, which never changes.
        if prompt.about == character.id and prompt.audience is None:
            yield from update(prompt, seat=event.to.id)
