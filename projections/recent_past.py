"""The stretch of a log that is at hand when a command is decided."""

from collections.abc import Iterator

from rollbook.domain.kernel.changes import Changed
from rollbook.domain.kernel.command_events import Declared
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.past import StoredEvent
from rollbook.domain.state import REFEREE_ONLY, Audience, State
from rollbook.projections.visibility import Effects, Folds


class NeedsMoreLog(Exception):
    """Raised when a move needs more of the log. The caller fetches that, and decides again."""

    def __init__(self, row: int | None = None) -> None:
        self.row = row
        """The one row that is wanted, or None for earlier commands."""


class RecentCommand:
    """One recent command, with its events and what they changed."""

    def __init__(self, seq: int, declared: Declared) -> None:
        self.seq = seq
        self.declared = declared
        self.events: list[Event] = []
        self.effects: list[Effects] = []

    def changes(self, fold: Audience) -> list[Changed]:
        return [change for effects in self.effects for change in effects.in_fold(fold)]


class RecentPast:
    """The recent rows of a log, as a `Past`.

    It starts at row `start`, and is fed the rows since.
    """

    def __init__(self, present: Folds, start: int = 0) -> None:
        self.present = present
        self.start = self.seq = start
        self.rows: dict[int, StoredEvent] = {}
        self._commands: list[RecentCommand] = []

    def add(self, written: StoredEvent) -> None:
        event, effects = written.event, self.present.apply(written.event)
        self.seq += 1
        self.rows[self.seq] = written
        if isinstance(event, Declared):
            self._commands.append(RecentCommand(self.seq, event))
        if self._commands and self.seq <= self._commands[-1].declared.last:
            self._commands[-1].events.append(event)
            self._commands[-1].effects.append(effects)

    def folds(self) -> dict[Audience, State]:
        seats: dict[Audience, State] = {(id,): own for id, own in self.present.seats.items()}
        return {None: self.present.public, **seats, REFEREE_ONLY: self.present.referee}

    def row(self, seq: int) -> StoredEvent:
        if seq not in self.rows:
            raise NeedsMoreLog(seq)
        return self.rows[seq]

    def backwards(self) -> Iterator[RecentCommand]:
        yield from reversed(self._commands)
        if self.start:
            raise NeedsMoreLog
