"""Keeps a live table's index level with its log. No command waits for it to be filed."""

import asyncio
from collections.abc import Iterable, Sequence, Set
from contextlib import suppress

from msgspec import Struct
from redis.exceptions import RedisError, ResponseError

from rollbook.domain.errors import Rejection
from rollbook.domain.kernel.events import Event
from rollbook.domain.log.chain import Pin
from rollbook.projections.history.index import NOTABLE, Index, Note, Term, Trace, read_trace
from rollbook.projections.history.reader import Annals, Span
from rollbook.projections.logged import Entry
from rollbook.projections.visibility import Effects, Folds
from rollbook.server.store.stored_index import Filing
from rollbook.server.store.table_store import TableKeys
from rollbook.server.tables.history import History
from rollbook.server.tables.snapshots import code_version

NEARBY = 200
"""Notes on spans this close together are read at once."""


class _Heard(Struct):
    """The index of the rows that this gateway has folded lately, which saves folding them again."""

    after: int
    pin: Pin
    index: Index


class Indexer:
    """The store has the index up to row `filed`, and `tail` goes on from there."""

    def __init__(self, keys: TableKeys, history: History) -> None:
        self.filing = Filing(keys)
        self._history = history
        self._heard: _Heard | None = None
        self._lock = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self._marker: bytes | None = None
        self._filed = 0
        self._tail = Index()
        self._pin = Pin(0, b"")
        self._folds: Folds | None = None
        """At `_pin`, if the rows before it were read from the store."""

    def hear(
        self,
        entries: Sequence[Entry],
        kinds: Set[type[Event]],
        effects: Sequence[Effects],
        folds: Folds,
    ) -> None:
        """Index whole commands at once, because their entries take far more room than that."""
        heard, pin, every = self._heard, entries[-1].pin, self._history.snapshot_every
        seq, before = pin.seq, pin.seq - len(entries)
        if heard is None or before - heard.after > 2 * every:
            heard = self._heard = _Heard(before, pin, Index())
        heard.pin = pin
        if not (all(kind.inert for kind in kinds) and NOTABLE.isdisjoint(kinds)):
            for entry, each in zip(entries, effects, strict=True):
                heard.index.add(entry.pin.seq, entry.event, each, folds.referee.seats)
        due = seq % every < len(entries)
        if due and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._keep_up(seq))

    async def reach(self, seq: int) -> tuple[int, Index]:
        """The row up to which the index is filed, and the rest of it up to `seq` at least."""
        async with self._lock:
            if (marker := await self.filing.marker()) != self._marker:
                await self._start_from(marker)
            may_file = True
            while self._pin.seq < seq:
                await self._advance(seq)
                may_file = may_file and await self._file_if_due()
            return self._filed, self._tail

    async def _keep_up(self, seq: int) -> None:
        with suppress(RedisError, Rejection):  # The next question tries again, and reports it.
            await self.reach(seq)

    async def _start_from(self, marker: bytes) -> None:
        pin = None
        if marker.startswith(version := code_version()):
            with suppress(ValueError):
                pin = Pin.parse(marker.removeprefix(version).decode())
        if pin is None or pin != await self._history.pin(pin.seq):
            pin = await self._history.pin(0)
        assert pin
        self._marker, self._filed, self._tail = marker, pin.seq, Index()
        self._pin, self._folds = pin, None

    async def _advance(self, seq: int) -> None:
        heard, at = self._heard, self._pin.seq
        if heard and heard.after <= at:
            self._heard = None
            if heard.pin.seq > at:
                if heard.after == self._filed == at:
                    self._tail = heard.index
                else:
                    self._tail.extend(heard.index, at)
                self._pin, self._folds = heard.pin, None
            return
        until = min(seq, heard.after) if heard else seq
        folds = (self._folds or (await self._history.folds_at(at)).folds).copy()
        entries = await anext(self._history.pages(self._pin, until))
        effects = [folds.apply(entry.event) for entry in entries]
        for entry, each in zip(entries, effects, strict=True):
            self._tail.add(entry.pin.seq, entry.event, each, folds.referee.seats)
        self._pin, self._folds = entries[-1].pin, folds

    async def _file_if_due(self) -> bool:
        """False if the store would not take it. The tail then just grows."""
        pin, every = self._pin, self._history.snapshot_every
        if pin.seq // every == self._filed // every or self._tail.within_command(pin.seq + 1):
            return True
        marker = code_version() + str(pin).encode()
        with suppress(ResponseError):
            expected = self._marker or b""
            if await self.filing.file(self._tail, expected, marker, afresh=not self._filed):
                # A new tail, because questions in progress still count on the old one.
                self._marker, self._filed, self._tail = marker, pin.seq, Index()
                return True
        return False


class LiveAnnals(Annals):
    """A table's log up to one row, for one question."""

    def __init__(self, history: History, indexer: Indexer, seq: int) -> None:
        self._history = history
        self._indexer = indexer
        self._seq = seq
        self._filed = 0
        self._tail: Index | None = None

    async def spans(self, spans: Sequence[Span]) -> list[Sequence[Entry]]:
        return await self._history.spans(spans)

    async def folds_at(self, seq: int) -> Folds:
        return (await self._history.folds_at(seq)).folds

    async def index(self) -> Index:
        if self._tail is None:
            self._filed, self._tail = await self._indexer.reach(self._seq)
        return self._tail

    async def listed(self, terms: Sequence[Term], before: int, most: int) -> list[int]:
        rows = await super().listed(terms, before, most)
        if self._filed and len(rows) < most:
            filed = await self._indexer.filing.listed(terms, min(before, self._filed + 1), most)
            rows += sorted(set(filed), reverse=True)
        return rows[:most]

    async def traces(self, rows: Iterable[int]) -> dict[int, Trace]:
        rows = list(rows)
        traces = await super().traces(rows)
        if filed := [row for row in rows if row not in traces]:
            stored = await self._indexer.filing.traces(filed)
            traces |= {
                row: read_trace(each) for row, each in zip(filed, stored, strict=True) if each
            }
        return traces

    async def notes(self, spans: Sequence[Span]) -> set[Note]:
        notes = await super().notes(spans)
        merged: list[Span] = []
        for first, last in sorted(span for span in spans if span[0] <= self._filed):
            if merged and first <= merged[-1][1] + NEARBY:
                merged[-1] = merged[-1][0], max(last, merged[-1][1])
            else:
                merged.append((first, last))
        return notes.union(await self._indexer.filing.notes(merged)) if merged else notes
