"""Coming back to a seat without its link: someone asks for it, and the referee decides."""

from collections.abc import Callable, Iterator

from pydantic import Field

from rollbook.domain.errors import NotFound, Refused
from rollbook.domain.kernel.changes import Changes, put, remove
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.state import REFEREE_ONLY, Audience, Ref, Seat, SeatRequest, State

MOST_WAITING = 20
MOST_FOR_A_SEAT = 3


class LetIn(Command):
    """Give someone the seat that they have asked for, with its characters and whispers."""

    request: Id
    allow: bool = Field(True, description="Otherwise they are turned away")

    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY


class SeatRequested(Event, tag="seat_requested", frozen=True):
    """Someone asks to be let in to a seat."""

    request: SeatRequest
    name: str

    def reduce(self, state: State) -> Changes:
        yield put(self.request)

    def sentence(self) -> str:
        return f"Someone with the number {self.request.number} asks to be let in as {self.name}."


class SeatRequestAnswered(Event, tag="seat_request_answered", frozen=True):
    """A request for a seat is allowed or turned down."""

    request: str
    seat: Ref
    allowed: bool

    def reduce(self, state: State) -> Changes:
        yield remove(state.table.seat_requests[self.request])

    def sentence(self) -> str:
        verdict = "let in" if self.allowed else "turned away"
        return f"Whoever asked for {self.seat.name}'s seat is {verdict}."


@changes_nothing
class SeatResumed(Event, tag="seat_resumed", frozen=True):
    """Someone comes back to their seat."""

    seat: Ref

    def sentence(self) -> str:
        return f"{self.seat.name} comes back to their seat."


def request_seat(state: State, seat: Seat, id: str, number: str) -> SeatRequested:
    waiting = [each.seat for each in state.table.seat_requests.values()]
    if len(waiting) >= MOST_WAITING or waiting.count(seat.id) >= MOST_FOR_A_SEAT:
        raise Refused(TABLE, "Too many are waiting to be let in. Ask the referee to answer them")
    request = SeatRequest(id=id, seat=seat.id, number=number)
    return SeatRequested(request, seat.name, rule=TABLE, audience=REFEREE_ONLY)


def drop_requests(state: State, void: Callable[[SeatRequest], bool]) -> Changes:
    return (remove(each) for each in state.table.seat_requests.values() if void(each))


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    waiting = {
        request.id: f"{state.seats[request.seat].name}, number {request.number}"
        for request in state.table.seat_requests.values()
    }
    if waiting:
        yield Offer("Let someone in", choices={"request": waiting})


@decides("let_in", LetIn, TABLE, referee_only=True, offers=_offers, section="table", main=True)
def let_in(play: Play, command: LetIn) -> None:
    if not (request := play.state.table.seat_requests.get(command.request)):
        raise NotFound("They are no longer waiting: another referee may have answered")
    seat = play.state.seats[request.seat].ref
    play.emit(
        SeatRequestAnswered(request.id, seat, command.allow, rule=TABLE, audience=REFEREE_ONLY)
    )
    if command.allow:
        play.emit(SeatResumed(seat, rule=TABLE))
