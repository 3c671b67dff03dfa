"""Leaving the table for good: removing a seat, and retiring a character."""

from collections.abc import Iterator

from rollbook.domain.core.creatures.characters import HandedOver
from rollbook.domain.core.lookup import acting_character, find, plays
from rollbook.domain.core.prompts.answers import wait_for_prompts
from rollbook.domain.core.table.seat_requests import drop_requests
from rollbook.domain.errors import Forbidden, Refused
from rollbook.domain.kernel.changes import Change, Changes, remove, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.state import Character, Ref, Seat, State


class RemoveSeat(Command):
    """Send someone from the table for good. Their links end, and their characters pass to you."""

    seat: Id


class Retire(Command):
    """Take a character and their followers out of play for good. The chronicle keeps them."""

    character: Id | None = None


class SeatRemoved(Event, tag="seat_removed", frozen=True):
    """A seat is removed from the table."""

    seat: Ref

    def reduce(self, state: State) -> Changes:
        seat = state.seats[self.seat.id]
        yield remove(seat)
        yield Change(("table", "former_seats", seat.id), seat)
        yield from drop_requests(state, lambda request: request.seat == seat.id)

    def sentence(self) -> str:
        return f"{self.seat.name} is removed from the table."


class PromptReassigned(Event, tag="prompt_reassigned", frozen=True):
    """An open question passes to another seat."""

    prompt: str
    to: Ref

    def reduce(self, state: State) -> Changes:
        return update(state.prompts[self.prompt], seat=self.to.id)

    def sentence(self) -> str:
        return f"An open question passes to {self.to.name}."


class CharacterRetired(Event, tag="character_retired", frozen=True):
    """A character retires, or is laid to rest."""

    character: Ref
    dead: bool = False

    def reduce(self, state: State) -> Changes:
        yield remove(state.characters[self.character.id])

    def sentence(self) -> str:
        return f"{self.character.name} {'is laid to rest' if self.dead else 'retires'}."


def _removal_offers(state: State, seat: Seat) -> Iterator[Offer]:
    if others := choices(each for each in state.seats.values() if each.id != seat.id):
        yield Offer("Remove a seat", choices={"seat": others})


@decides(
    "remove_seat", RemoveSeat, TABLE, referee_only=True, offers=_removal_offers, section="table"
)
def remove_seat(play: Play, command: RemoveSeat) -> None:
    seat = find(play.state.seats, "seat", command.seat)
    if seat.id == play.seat.id:
        raise Refused(TABLE, "A table needs a referee, so only another one can remove your seat")
    play.emit(SeatRemoved(seat.ref, rule=TABLE))
    take_over_from_removed(play)


def take_over_from_removed(play: Play) -> None:
    """Pass on the characters and prompts that removed seats hold. An undo can bring some back."""
    seats, removed = play.state.seats, play.state.table.former_seats
    for character in play.state.characters.values():
        if character.owner in removed or character.lent_to in removed:
            heir = seats.get(character.owner) or seats.get(character.lent_to or "", play.seat)
            play.emit(HandedOver(character.ref, heir.ref, False, rule=TABLE))
    for prompt in play.state.prompts.values():
        if prompt.seat in removed:
            to = play.seat.ref
            play.emit(PromptReassigned(prompt.id, to, rule=TABLE, audience=prompt.audience))


def _retirement_offers(state: State, seat: Seat) -> Iterator[Offer]:
    for character in state.characters.values():
        if plays(seat, character):
            label = "Lay to rest" if character.dead else "Retire"
            yield Offer(label, {"character": character.id})


def _household(state: State, leader: Character) -> list[Character]:
    """Who leaves with a character. A dead leader's followers stay, so that one can be promoted."""
    return [
        each
        for each in state.characters.values()
        if each.follower and each.follower.leader == leader.id
        if each.owner == leader.owner and (each.dead or not leader.dead)
    ]


@decides("retire", Retire, TABLE, offers=_retirement_offers, section="character")
def retire(play: Play, command: Retire) -> None:
    character = acting_character(play, command.character)
    leaving = [character, *_household(play.state, character)]
    if not play.seat.referee:
        _check_free_to_go(play, leaving)
    for each in leaving:
        play.withdraw_prompts_naming(each.id)
        play.emit(CharacterRetired(each.ref, each.dead, rule=TABLE))


def _check_free_to_go(play: Play, leaving: list[Character]) -> None:
    """Refuse if the character cannot retire now.

    Retiring must not be a way out of danger, or out of a question.
    """
    for each in leaving:
        if each.owner != play.seat.id:
            raise Forbidden(f"{each.name} is only lent to you, and can only be given back")
        safe = each.standing and each.group not in play.state.combat.fights
        if not (safe or each.dead or each.away):
            raise Refused(TABLE, "Only the referee can retire someone in a fight, or while down")
        wait_for_prompts(play, each.group, each.id)
