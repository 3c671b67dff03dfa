"""Rows gathered into the entries of a chronicle, as one viewer may read them."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence

from msgspec import Struct

from rollbook.domain.kernel.command_events import Declared
from rollbook.domain.kernel.events import Event
from rollbook.projections.event_records import EventRecord
from rollbook.projections.history.index import Bearing, Note
from rollbook.projections.history.reader import BLOCK, Reader, Span
from rollbook.projections.visibility import Viewer

RawEntry = list[EventRecord]
"""The records of one entry that the viewer may read, before they are put into words."""

MOST_NOTES = 100


class ChronicleLine(Struct):
    """One event of an entry, in words."""

    seq: int
    type: str
    rule: str
    text: str
    public: bool
    detail: bool

    @classmethod
    def of(cls, seq: int, event: Event) -> "ChronicleLine":
        return cls(
            seq, tag_of(event), event.rule, event.sentence(), event.public, event.is_detail()
        )


class Entry(Struct):
    """One whole command in the chronicle, or one event that the server made itself."""

    seq: int
    last: int
    at: int | None
    actor: str | None
    by: str | None
    move: str | None
    lines: list[ChronicleLine]
    retracted: bool
    notes: list[ChronicleLine]


def tag_of(event: Event) -> str:
    return str(event.__struct_config__.tag)


def declaration_of(raw_entry: RawEntry) -> Declared | None:
    return raw_entry[0].event if isinstance(raw_entry[0].event, Declared) else None


def last_of(raw_entry: RawEntry) -> int:
    declared = declaration_of(raw_entry)
    return declared.last if declared else raw_entry[0].pin.seq


def group_by_entry(records: Iterable[EventRecord], viewer: Viewer) -> list[RawEntry]:
    """Group the readable records by command. Those of a hidden command each stand alone.

    Which rows belong to a hidden declaration is part of its secret.
    """
    raw_entries: list[RawEntry] = []
    for record in records:
        if viewer.may_read(record.event):
            if raw_entries and record.pin.seq <= last_of(raw_entries[-1]):
                raw_entries[-1].append(record)
            else:
                raw_entries.append([record])
    return raw_entries


async def onwards(reader: Reader, after: int, until: int) -> AsyncIterator[RawEntry]:
    held: RawEntry = []
    async for block in reader.log.blocks(after, until):
        raw_entries = group_by_entry([*held, *block], reader.viewer)
        held = raw_entries.pop() if raw_entries else []
        for raw_entry in raw_entries:
            yield raw_entry
    if held:
        yield held


async def backwards(reader: Reader, after: int, until: int) -> AsyncIterator[RawEntry]:
    held: RawEntry = []
    for last in range(until, after, -BLOCK):
        [block] = await reader.log.spans([(max(after + 1, last - BLOCK + 1), last)])
        raw_entries = group_by_entry([*block, *held], reader.viewer)
        # Rows ahead of the first declaration may belong to one in the block before.
        while raw_entries and (
            len(raw_entries) > BLOCK * 10 or any(map(declaration_of, raw_entries))
        ):
            yield raw_entries.pop()
        held = [record for raw_entry in raw_entries for record in raw_entry]
    for raw_entry in reversed(group_by_entry(held, reader.viewer)):
        yield raw_entry


async def notes_on(reader: Reader, spans: Sequence[Span]) -> dict[int, list[Note]]:
    notes: defaultdict[int, list[Note]] = defaultdict(list)
    for note in sorted(await reader.log.notes(spans)) if spans else ():
        if note.source <= reader.seq:
            notes[note.row].append(note)
    return notes


def is_retracted(notes: Sequence[Note]) -> bool:
    """Whether an undo has retracted the row. Whoever may read a row may read its retraction."""
    strikes = [note.bearing for note in notes if note.bearing != Bearing.REMARK]
    return strikes[-1:] == [Bearing.RETRACTS]


async def render_entries(reader: Reader, raw_entries: Sequence[RawEntry]) -> list[Entry]:
    spans = [(raw_entry[0].pin.seq, last_of(raw_entry)) for raw_entry in raw_entries]
    notes = await notes_on(reader, spans)
    remarks = [
        sorted(
            note.source
            for row in range(first, min(last, reader.seq) + 1)
            for note in notes.get(row, ())
            if note.bearing == Bearing.REMARK
        )[-MOST_NOTES:]
        for first, last in spans
    ]
    sources = await reader.log.spans([(row, row) for row in set[int]().union(*remarks)])
    lines = {
        record.pin.seq: ChronicleLine.of(record.pin.seq, record.event)
        for [record] in sources
        if reader.viewer.may_read(record.event)
    }
    entries = []
    for raw_entry, (first, last), rows in zip(raw_entries, spans, remarks, strict=True):
        declared = declaration_of(raw_entry)
        entries.append(
            Entry(
                seq=first,
                last=last,
                at=declared.at if declared else None,
                actor=declared.actor if declared else None,
                by=declared.by if declared else None,
                move=declared.move if declared else None,
                lines=[ChronicleLine.of(record.pin.seq, record.event) for record in raw_entry],
                retracted=is_retracted(notes.get(first, ())),
                notes=[lines[row] for row in rows if row in lines],
            )
        )
    return entries
