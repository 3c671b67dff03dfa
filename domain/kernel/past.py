"""What a move may know of the log before it."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from rollbook.domain.kernel.changes import Changed
from rollbook.domain.kernel.command_events import Declared
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command
from rollbook.domain.state import Audience, State


class StoredEvent(Protocol):
    """An event as it was stored."""

    @property
    def event(self) -> Event: ...
    @property
    def salt(self) -> bytes: ...
    @property
    def data(self) -> bytes: ...


class PastEntry(Protocol):
    """An earlier command, and what came of it."""

    seq: int
    declared: Declared
    events: list[Event]
    """From the declaration on."""

    def changes(self, fold: Audience) -> list[Changed]: ...


class Past(Protocol):
    def folds(self) -> dict[Audience, State]:
        """The present state as the public (None), a seat (its id alone) and the referee have it.

        A seat that is not listed has the public's.
        """

    def row(self, seq: int) -> StoredEvent: ...

    def backwards(self) -> Iterator[PastEntry]:
        """The commands so far, latest first."""


class AuditCommand(Command):
    """A move about the past. It rolls nothing, and only the past can say how secret it is."""

    def declared_to(self, events: Sequence[Event]) -> Audience:
        return events[0].audience
