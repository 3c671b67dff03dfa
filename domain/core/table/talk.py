"""Talk and whispers. Saying what a character tries is how intent gets on the record."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.core.lookup import find
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Command, Id, Offer, Text, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.state import Audience, Ref, Seat, State, names


class Say(Command):
    """Speak to the table, or whisper. The referee hears every whisper."""

    text: Text
    to: list[Id] | None = Field(None, max_length=200, description="Whisper to these seats")

    def listeners(self, state: State) -> list[Seat]:
        seats = (find(state.seats, "seat", wanted) for wanted in self.to or ())
        return list({seat.id: seat for seat in seats}.values())

    def audience(self, state: State, seat: Seat) -> Audience:
        # An empty list still whispers: it is safer to reach only the referee than everyone.
        if self.to is None:
            return None
        return tuple(sorted({one.id for one in (seat, *self.listeners(state)) if not one.referee}))


@changes_nothing
class Said(Event, tag="said", frozen=True):
    """Someone speaks, or whispers."""

    seat: Ref
    text: str
    to: tuple[Ref, ...] | None = None

    def sentence(self) -> str:
        if self.to is None:
            return f"{self.seat.name} says: {self.text}"
        listeners = names(self.to) if self.to else "the referee"
        return f"{self.seat.name} whispers to {listeners}: {self.text}"


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"to": choices(one for one in state.seats.values() if one.id != seat.id)})


@decides("say", Say, TABLE, offers=_offers, section="talk")
def say(play: Play, command: Say) -> None:
    to = None if command.to is None else tuple(one.ref for one in command.listeners(play.state))
    play.emit(Said(play.seat.ref, command.text, to, rule=TABLE, audience=play.audience))
