"""An export, verified and folded in memory."""

from collections.abc import Sequence

import msgspec

from rollbook.domain.core.table.settings import TableCreated
from rollbook.domain.errors import excerpt
from rollbook.domain.games import REGISTRY
from rollbook.domain.kernel.command_events import Declared
from rollbook.domain.kernel.events import Event
from rollbook.domain.log.canonical import canonical
from rollbook.domain.log.chain import Pin, genesis
from rollbook.projections.event_records import EventRecord
from rollbook.projections.exports import BadLog, Export, ExportRow
from rollbook.projections.history.index import Index
from rollbook.projections.history.reader import IndexedLog, Reader, Span
from rollbook.projections.progress import Progress, counted, unwatched
from rollbook.projections.verification import verify
from rollbook.projections.visibility import REFEREE, Folds, Redacted, Viewer

STRETCH = 500


class Archive(IndexedLog):
    """An export, verified and folded. Raises BadLog unless it is sound and its events fit."""

    def __init__(
        self, export: Export, pins: Sequence[Pin] = (), progress: Progress = unwatched
    ) -> None:
        self.header = export.header
        self.pictures = export.pictures
        self.report = verify(export, pins, progress)
        self.records: list[EventRecord] = []
        self.folds = Folds()
        self._index = Index()
        self._snapshots = [Folds()]
        pin = genesis(export.header.origin)
        with export.naming_lines():
            for row in counted(export.rows, "Replaying the game", progress):
                record = _record(pin, row)
                self._check_span(record)
                self._fold(record)
                pin = record.pin
            first = self.records[0].event if self.records else None
            if not isinstance(first, TableCreated) or first.table != export.header.origin:
                raise BadLog("a log begins with the making of its table", seq=1)

    def reader(self, page_bytes: int) -> Reader:
        """Make a reader who sees all that the file holds, whatever its header claims."""
        header, seats = self.header, self.folds.referee.seats
        seat = header.seat if header.seat in seats else None
        if header.role == "referee" and not self.report.redacted:
            viewer = Viewer("referee", seat)
            return Reader(self, header.seq, self.folds, viewer, page_bytes, self._picture)
        whose = Viewer("player" if header.role == "player" else "spectator", seat)
        return Reader(self, header.seq, self.folds, REFEREE, page_bytes, self._picture, whose)

    async def _picture(self, file: str) -> bytes | None:
        return self.pictures.get(file)

    async def spans(self, spans: Sequence[Span]) -> list[Sequence[EventRecord]]:
        return [self.records[first - 1 : last] for first, last in spans]

    async def folds_at(self, seq: int) -> Folds:
        return self.folds_after(seq)

    def folds_after(self, seq: int) -> Folds:
        folds = self._snapshots[seq // STRETCH].copy()
        folds.replay(record.event for record in self.records[seq - seq % STRETCH : seq])
        return folds

    async def index(self) -> Index:
        return self._index

    def _check_span(self, record: EventRecord) -> None:
        """Refuse a command with a false last row, which could make paging go on for ever."""
        if isinstance(record.event, Declared):
            seq = record.pin.seq
            if self._index.within_command(seq):
                raise BadLog("this command begins before the one ahead of it ends", seq=seq)
            if record.event.last < seq:
                raise BadLog("this command ends before it begins", seq=seq)

    def _fold(self, record: EventRecord) -> None:
        seq, event = record.pin.seq, record.event
        try:
            self._index.add(seq, event, self.folds.apply(event), self.folds.referee.seats)
            if not isinstance(event, Redacted):
                event.sentence()
        except MemoryError:
            raise
        except Exception:
            # Anyone can write a sound chain of events that make no sense, in any number of ways.
            raise BadLog("the event does not fit the game so far", seq=seq) from None
        self.records.append(record)
        if seq % STRETCH == 0:
            self._snapshots.append(self.folds.copy())


_REDACTED: Event = Redacted(rule="", audience=())


def _record(previous: Pin, row: ExportRow) -> EventRecord:
    if row.event is None or row.salt is None:
        return EventRecord(row.after(previous), b"", b"", row.hashed(), _REDACTED)
    try:
        record = EventRecord.after(previous, bytes.fromhex(row.salt), canonical(row.event))
    except msgspec.ValidationError as error:
        if (kind := row.event["type"]) not in REGISTRY.events:
            raise BadLog(f"the event {excerpt(kind)} needs a newer Rollbook", seq=row.seq) from None
        raise BadLog(f"a malformed {kind}. {error}", seq=row.seq) from None
    if record.event.public != row.public:
        raise BadLog("a restricted event must list its audience", seq=row.seq)
    return record
