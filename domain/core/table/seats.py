"""Seats, and the links that lead to them. The log counts revocations but never holds a token."""

from collections.abc import Iterator
from itertools import chain, count

from pydantic import Field

from rollbook.domain.core.lookup import find
from rollbook.domain.core.table.seat_requests import drop_requests
from rollbook.domain.errors import Forbidden
from rollbook.domain.kernel.changes import Change, Changes, put, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.state import Ref, Role, Seat, State


class NewLink(Command):
    """Get another link to a seat, for a new phone."""

    seat: Id | None = None
    revoke: bool = Field(False, description="Stop the seat's other links from working")


class NewInvite(Command):
    """Get another invite link."""

    role: Role
    revoke: bool = Field(False, description="Stop this role's older invites from working")
    keep_waiting: bool = Field(
        False,
        title="Keep those at the door",
        description="Otherwise revoking turns away whoever waits to be let back into a seat",
    )


class SeatTaken(Event, tag="seat_taken", frozen=True):
    """Someone sits down at the table."""

    seat: Ref
    role: Role

    def reduce(self, state: State) -> Changes:
        yield put(Seat(id=self.seat.id, name=self.seat.name, role=self.role))

    def sentence(self) -> str:
        return f"{self.seat.name} sits down as a {self.role}."


class LinkIssued(Event, tag="link_issued", frozen=True):
    """A seat gets another link. The token is not logged."""

    seat: Ref
    revoked: bool

    def reduce(self, state: State) -> Changes:
        seat = state.seats[self.seat.id]
        yield from update(seat, revocations=seat.revocations + self.revoked)

    def sentence(self) -> str:
        revoked = " Its other links no longer work." if self.revoked else ""
        return f"A new link is made for {self.seat.name}'s seat.{revoked}"


class InviteIssued(Event, tag="invite_issued", frozen=True):
    """A role gets another invite. The token is not logged."""

    role: Role
    revoked: bool
    keep_waiting: bool = False

    def reduce(self, state: State) -> Changes:
        if self.revoked:
            before = state.table.invite_revocations.get(self.role, 0)
            yield Change(("table", "invite_revocations", self.role), before + 1)
        if self.revoked and not self.keep_waiting:
            yield from drop_requests(state, lambda each: state.seats[each.seat].role == self.role)

    def sentence(self) -> str:
        revoked = " The older ones no longer work." if self.revoked else ""
        return f"A new {self.role} invite is made.{revoked}"


def take_seat(state: State, seat: str, name: str | None, role: Role) -> SeatTaken:
    """Seat someone at the table.

    A name that is taken gets a number, so that people can tell the seats apart.
    """
    if name is None:
        number = 1 + sum(each.role == role for each in state.seats.values())
        name = f"{role.capitalize()} {number}"
    taken = {each.name.casefold() for each in state.seats.values()}
    names = chain([name], (f"{name} #{number}" for number in count(2)))
    free = next(each for each in names if each.casefold() not in taken)
    return SeatTaken(Ref(seat, free), role, rule=TABLE)


def _link_offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"seat": choices(state.seats.values() if seat.referee else [seat])})


@decides("new_link", NewLink, TABLE, offers=_link_offers)
def new_link(play: Play, command: NewLink) -> None:
    seat = find(play.state.seats, "seat", command.seat or play.seat.id)
    if seat.id != play.seat.id and not play.seat.referee:
        raise Forbidden(f"Only {seat.name} or the referee may get a link to that seat")
    play.emit(LinkIssued(seat.ref, command.revoke, rule=TABLE))


@decides("new_invite", NewInvite, TABLE, referee_only=True)
def new_invite(play: Play, command: NewInvite) -> None:
    play.emit(InviteIssued(command.role, command.revoke, command.keep_waiting, rule=TABLE))
