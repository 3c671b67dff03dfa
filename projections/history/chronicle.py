"""Rows gathered into the entries of a chronicle, as one viewer may read them."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence

from msgspec import Struct

from rollbook.domain.kernel.command_events import Declared
from rollbook.domain.kernel.events import Event
from rollbook.projections.history.index import Bearing, Note
from rollbook.projections.history.reader import BLOCK, Reader, Span
from rollbook.projections.logged import Entry
from rollbook.projections.visibility import Viewer

Group = list[Entry]
"""The readable rows of one entry."""

MOST_NOTES = 100


class Line(Struct):
    seq: int
    type: str
    rule: str
    text: str
    public: bool
    detail: bool

    @classmethod
    def of(cls, seq: int, event: Event) -> "Line":
        return cls(
            seq, tag_of(event), event.rule, event.sentence(), event.public, event.is_detail()
        )


class Told(Struct):
    """An entry of the chronicle."""

    seq: int
    last: int
    at: int | None
    actor: str | None
    by: str | None
    move: str | None
    lines: list[Line]
    retracted: bool
    notes: list[Line]


def tag_of(event: Event) -> str:
    return str(event.__struct_config__.tag)


def declaration_of(group: Group) -> Declared | None:
    return group[0].event if isinstance(group[0].event, Declared) else None


def last_of(group: Group) -> int:
    declared = declaration_of(group)
    return declared.last if declared else group[0].pin.seq


def grouped(entries: Iterable[Entry], viewer: Viewer) -> list[Group]:
    """A hidden declaration gathers nothing: which rows belong to it is part of its secret."""
    groups: list[Group] = []
    for entry in entries:
        if viewer.may_read(entry.event):
            if groups and entry.pin.seq <= last_of(groups[-1]):
                groups[-1].append(entry)
            else:
                groups.append([entry])
    return groups


async def onwards(reader: Reader, after: int, until: int) -> AsyncIterator[Group]:
    held: Group = []
    async for block in reader.annals.blocks(after, until):
        groups = grouped([*held, *block], reader.viewer)
        held = groups.pop() if groups else []
        for group in groups:
            yield group
    if held:
        yield held


async def backwards(reader: Reader, after: int, until: int) -> AsyncIterator[Group]:
    held: Group = []
    for last in range(until, after, -BLOCK):
        [block] = await reader.annals.spans([(max(after + 1, last - BLOCK + 1), last)])
        groups = grouped([*block, *held], reader.viewer)
        # Rows ahead of the first declaration may belong to one in the block before.
        while groups and (len(groups) > BLOCK * 10 or any(map(declaration_of, groups))):
            yield groups.pop()
        held = [entry for group in groups for entry in group]
    for group in reversed(grouped(held, reader.viewer)):
        yield group


async def notes_on(reader: Reader, spans: Sequence[Span]) -> dict[int, list[Note]]:
    notes: defaultdict[int, list[Note]] = defaultdict(list)
    for note in sorted(await reader.annals.notes(spans)) if spans else ():
        if note.source <= reader.seq:
            notes[note.row].append(note)
    return notes


def is_retracted(notes: Sequence[Note]) -> bool:
    """Whoever may read a row may read its retraction, so these need no filter."""
    strikes = [note.bearing for note in notes if note.bearing != Bearing.REMARK]
    return strikes[-1:] == [Bearing.RETRACTS]


async def tell(reader: Reader, groups: Sequence[Group]) -> list[Told]:
    spans = [(group[0].pin.seq, last_of(group)) for group in groups]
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
    sources = await reader.annals.spans([(row, row) for row in set[int]().union(*remarks)])
    lines = {
        entry.pin.seq: Line.of(entry.pin.seq, entry.event)
        for [entry] in sources
        if reader.viewer.may_read(entry.event)
    }
    told = []
    for group, (first, last), rows in zip(groups, spans, remarks, strict=True):
        declared = declaration_of(group)
        told.append(
            Told(
                seq=first,
                last=last,
                at=declared.at if declared else None,
                actor=declared.actor if declared else None,
                by=declared.by if declared else None,
                move=declared.move if declared else None,
                lines=[Line.of(entry.pin.seq, entry.event) for entry in group],
                retracted=is_retracted(notes.get(first, ())),
                notes=[lines[row] for row in rows if row in lines],
            )
        )
    return told
