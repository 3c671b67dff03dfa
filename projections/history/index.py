"""An index of a stretch of the log, so that a query reads only the rows that answer it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import chain
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from rollbook.domain.audit.challenges import Challenged, ChallengeSettled
from rollbook.domain.audit.disclosures import Disclosed
from rollbook.domain.audit.rulings import Overturned, Ruled
from rollbook.domain.audit.standing_rulings import RulingMade, RulingRevised, RulingWithdrawn
from rollbook.domain.audit.undoing import Restored, Undone
from rollbook.domain.core.combat.fights import FightBegan, FightEnded
from rollbook.domain.core.creatures.foes import FoeAppeared
from rollbook.domain.core.prompts.precedents import PrecedentDropped, PrecedentKept
from rollbook.domain.core.table.sessions import SessionOpened
from rollbook.domain.core.turns import TurnBegan, turn_title
from rollbook.domain.kernel.changes import Changed
from rollbook.domain.kernel.command_events import Declared, DiceEntered, Overruled
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.prompts import PromptClosed
from rollbook.domain.mechanics.pictures.album import PictureAdded
from rollbook.domain.mechanics.pictures.handouts import HandoutShown
from rollbook.domain.mechanics.pictures.outlines import CutoutShown
from rollbook.domain.mechanics.pictures.stencils import StencilMade
from rollbook.domain.state import Path, Seat
from rollbook.projections.visibility import NO_EFFECTS, Effects, Viewer

Term = tuple[str, ...]
"""A row's heading: ("at", *path), ("inside", *path), ("docket", kind) or ("mark", kind)."""
PICTURES: Term = ("pictures",)
"""The heading of the rows that name a picture's file, or say how one is cut."""

DocketKind = Literal["ruling", "challenge", "undo", "disclosure", "precedent", "typed_dice"]
_DOCKET: dict[type[Event], DocketKind] = {
    Ruled: "ruling",
    Overturned: "ruling",
    Overruled: "ruling",
    RulingMade: "ruling",
    RulingRevised: "ruling",
    RulingWithdrawn: "ruling",
    Challenged: "challenge",
    ChallengeSettled: "challenge",
    Undone: "undo",
    Disclosed: "disclosure",
    PrecedentKept: "precedent",
    PrecedentDropped: "precedent",
    DiceEntered: "typed_dice",
}
_BEARING = {Ruled, Overturned, ChallengeSettled, Undone, Disclosed, Challenged, Restored}
_BEARING |= {RulingRevised, RulingWithdrawn}
_MARKING = {SessionOpened, TurnBegan, FightBegan, FoeAppeared, FightEnded}
_PICTURING = {PictureAdded, StencilMade, CutoutShown, HandoutShown}
NOTABLE = {*_DOCKET, PromptClosed, *_BEARING, *_MARKING, *_PICTURING}
"""The kinds that get a heading or a note. Others are spared the search."""


class ChapterMark(Struct, array_like=True):
    """A public event at which a chapter begins or ends."""

    kind: Literal["session", "turn", "fight", "foe", "peace"]
    group: str = ""
    words: str = ""


class Trace(Struct, array_like=True):
    """What is kept about an indexed row."""

    first: int
    last: int
    """The first and last rows of its command."""
    mark: ChapterMark | None
    public: list[Changed]
    referee: list[Changed] | None
    seats: dict[str, list[Changed]]
    """The referee's and the seats' changes, kept only where they differ from `public`."""

    def steps(self, viewer: Viewer) -> list[Changed]:
        if viewer.role == "referee":
            return self.public if self.referee is None else self.referee
        return self.seats.get(viewer.seat or "", self.public)


class Bearing(IntEnum):
    """What a later row does to an earlier one."""

    REMARK = 0
    RETRACTS = 1
    REINSTATES = 2


class Note(NamedTuple):
    """A later row, `source`, that bears on an earlier one."""

    row: int
    source: int
    bearing: int


read_trace = msgspec.json.Decoder(Trace).decode
_write_trace = msgspec.json.Encoder().encode


class Index:
    """The rows under each term, and the traces and notes, for one stretch of a log."""

    def __init__(self) -> None:
        self._changes: defaultdict[Path, list[int]] = defaultdict(list)
        self._headings: defaultdict[Term, list[int]] = defaultdict(list)
        """The rest of the terms. Those of a path are worked out only when they are wanted."""
        self.traces: dict[int, bytes] = {}
        self.notes: list[Note] = []
        self._declared: Declared | None = None
        self._first = 0

    def within_command(self, seq: int) -> bool:
        """Whether the command that was added last goes on to this row."""
        return self._declared is not None and seq <= self._declared.last

    def add(self, seq: int, event: Event, effects: Effects, seats: Mapping[str, Seat]) -> None:
        if type(event) is Declared:
            self._declared, self._first = event, seq
            return
        notable = type(event) in NOTABLE
        if effects is NO_EFFECTS and not notable:
            return
        declared = self._declared if self._declared and seq <= self._declared.last else None
        public, mark, kind = effects.public, None, None
        referee = None if effects.referee == public else effects.referee
        own = effects.seats and {id: each for id, each in effects.seats.items() if each != public}
        changes = [*public, *(referee or ()), *chain(*own.values())] if referee or own else public
        for change in changes:
            rows = self._changes[change.path]
            if not rows or rows[-1] != seq:
                rows.append(seq)
        if notable:
            if mark := _mark(event):
                self._headings["mark", mark.kind].append(seq)
            if kind := docket_kind(event, declared, seats):
                self._headings["docket", kind].append(seq)
            if type(event) in _BEARING:
                self.notes += _notes(seq, event)
            if type(event) in _PICTURING:
                self._headings[PICTURES].append(seq)
        if changes or mark or kind:
            first, last = (self._first, declared.last) if declared else (seq, seq)
            self.traces[seq] = _write_trace(Trace(first, last, mark, public, referee, own))

    def rows_under(self, term: Term) -> list[int]:
        """The rows that are indexed under a term, in rising order."""
        kind, path = term[0], term[1:]
        if kind != "inside":
            return self._changes.get(path, []) if kind == "at" else self._headings.get(term, [])
        found, depth = set[int](), len(path)
        for inner, rows in self._changes.items():
            if len(inner) > depth and inner[:depth] == path:
                found.update(rows)
        return sorted(found)

    def terms(self) -> Iterator[tuple[Term, list[int]]]:
        """Every term that has rows under it."""
        yield from self._headings.items()
        inside: defaultdict[Path, set[int]] = defaultdict(set)
        for path, rows in self._changes.items():
            yield ("at", *path), rows
            for depth in range(1, len(path)):
                inside[path[:depth]].update(rows)
        for path, found in inside.items():
            yield ("inside", *path), sorted(found)

    def extend(self, later: "Index", after: int) -> None:
        """Go on with what another index has about the rows that follow row `after`."""
        for ours, theirs in ((self._changes, later._changes), (self._headings, later._headings)):
            for key, rows in theirs.items():
                if rows[-1] > after:
                    ours[key] += rows[bisect_right(rows, after) :]
        self.traces.update(pair for pair in later.traces.items() if pair[0] > after)
        self.notes += (note for note in later.notes if note.source > after)
        self._declared, self._first = later._declared, later._first


def docket_kind(
    event: Event, declared: Declared | None, seats: Mapping[str, Seat]
) -> DocketKind | None:
    if isinstance(event, PromptClosed) and event.how != "lapsed" and declared:
        return "ruling" if declared.actor in seats and seats[declared.actor].referee else None
    return _DOCKET.get(type(event))


def _mark(event: Event) -> ChapterMark | None:
    match event:
        case Event(audience=tuple()):
            return None
        case SessionOpened():
            return ChapterMark("session")
        case TurnBegan():
            return ChapterMark("turn", event.group.id, turn_title(event))
        case FightBegan():
            return ChapterMark("fight", event.group.id)
        case FoeAppeared():
            return ChapterMark("foe", event.group, event.foe.name)
        case FightEnded():
            return ChapterMark("peace", event.group.id)
    return None


def _notes(seq: int, event: Event) -> Iterator[Note]:
    match event:
        case Ruled(amends=int(row)) | Overturned(amends=row) | ChallengeSettled(entry=row):
            yield Note(row, seq, Bearing.REMARK)
        case Undone(of=row) | Disclosed(of=row):
            yield Note(row, seq, Bearing.REMARK)
        case RulingRevised(entry=row) | RulingWithdrawn(entry=row):
            yield Note(row, seq, Bearing.REMARK)
        case Challenged():
            yield Note(event.challenge.entry, seq, Bearing.REMARK)
        case Restored():
            yield from (Note(row, seq, Bearing.RETRACTS) for row in event.retracted)
            yield from (Note(row, seq, Bearing.REINSTATES) for row in event.reinstated)
