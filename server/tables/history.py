"""Reads a table's past. Every row is checked against the hash chain as it is read."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

import msgspec
from redis.exceptions import ResponseError

from rollbook.domain.core.table.settings import TableCreated
from rollbook.domain.errors import NotFound, Unavailable
from rollbook.domain.games import REGISTRY
from rollbook.domain.log.chain import Pin, genesis
from rollbook.projections.event_records import EventRecord, records_after
from rollbook.projections.visibility import Folds
from rollbook.server.store.pages import Page
from rollbook.server.store.stored_snapshots import StoredSnapshots, Unreadable
from rollbook.server.store.table_store import TableStore
from rollbook.server.tables.snapshots import Snapshot, code_version

PAGE = 500
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError)


class Corrupt(Unavailable):
    def __init__(self, seq: int) -> None:
        super().__init__(
            f"This table's log cannot be read at row {seq}: "
            "it is damaged, or was written by a newer Rollbook",
            seq=seq,
        )


class HistoryChanged(Unavailable):
    def __init__(self) -> None:
        super().__init__("The store has lost part of this table's log; join again")


class History:
    """Reads a table's records, and its state at any row, from the store."""

    def __init__(self, table_store: TableStore, snapshot_every: int) -> None:
        self._table_store = table_store
        self._snapshots = StoredSnapshots(table_store, code_version())
        self.snapshot_every = snapshot_every

    async def pin(self, seq: int) -> Pin | None:
        rows = await self._table_store.read(seq or 1, 1)
        if seq:
            return rows.pin(0) if rows and rows.pin(0).seq == seq else None
        if not rows:
            raise NotFound("There is no such table on this server")
        with suppress(msgspec.DecodeError):
            if isinstance(first := REGISTRY.decode_event(rows.data[0]), TableCreated):
                return genesis(first.table)
        raise Corrupt(1)

    async def pages(
        self, after: Pin, until: int | None = None, *, batched: bool = False
    ) -> AsyncIterator[list[EventRecord]]:
        """Yield pages of the records after a pin, to the end of the log or to row `until`."""
        while until is None or after.seq < until:
            count = PAGE if until is None else min(PAGE, until - after.seq)
            # Reading the pinned row again shows that the log is still the one that it pins.
            rows = await self._table_store.read(after.seq, count + bool(after.seq), batched=batched)
            batched = False  # Whoever needs a second page is far behind.
            if after.seq and (not rows or rows.pin(0) != after):
                raise HistoryChanged
            yield (page := _checked(after, rows.rest() if after.seq else rows))
            after = page[-1].pin if page else after
            if len(page) < count:
                if until is not None:
                    raise HistoryChanged
                return

    async def between(self, after: int, until: int) -> AsyncIterator[list[EventRecord]]:
        if after < until:
            start = await self.pin(after)
            if start is None:
                raise Corrupt(after)
            async for page in self.pages(start, until):
                yield page

    async def spans(self, spans: Sequence[tuple[int, int]]) -> list[Sequence[EventRecord]]:
        """Read the records from each first row to each last, in one round trip."""
        if not spans:
            return []
        stored = await self._table_store.read_spans([(first - 1, last) for first, last in spans])
        found: list[Sequence[EventRecord]] = []
        for (first, last), rows in zip(spans, stored, strict=True):
            if not rows or rows.pin(-1).seq != last:
                raise Corrupt(last) if await self._table_store.read(last, 1) else HistoryChanged
            after = rows.pin(0) if first > 1 else await self.pin(0)
            if after is None or after.seq != first - 1:
                raise Corrupt(first - 1)
            found.append(_checked(after, rows.rest() if first > 1 else rows))
        return found

    async def folds_at(self, seq: int | None) -> Snapshot:
        """Everyone's state after a row, or after the last one."""
        now = await self._nearest_snapshot(seq)
        async for page in self.pages(now.pin, seq):
            before = now.pin.seq
            now.folds.replay([record.event for record in page])
            now.pin = page[-1].pin if page else now.pin
            await self.save_snapshot_if_due(now, before)
        return now

    async def save_snapshot_if_due(self, now: Snapshot, before: int) -> None:
        """Save a snapshot if one has fallen due since row `before`."""
        start = now.pin.seq - now.pin.seq % self.snapshot_every
        if start > before:
            with suppress(ResponseError):  # A full or read-only store can still be read.
                stretch = range(start, start + self.snapshot_every)
                await self._snapshots.save(now.pin.seq, now.encode(), stretch)

    async def _nearest_snapshot(self, seq: int | None) -> Snapshot:
        snapshot = await self._stored_snapshot(seq)
        if snapshot and snapshot.pin == await self.pin(snapshot.pin.seq):
            return snapshot
        start = await self.pin(0)
        assert start
        return Snapshot(start, Folds())

    async def _stored_snapshot(self, seq: int | None) -> Snapshot | None:
        with suppress(ResponseError, Unreadable):
            if (data := await self._snapshots.nearest(seq)) is None:
                return None
            if snapshot := Snapshot.decode(data):
                return snapshot
        # They share their parts, so the rest are no better. The replay that follows saves others.
        with suppress(ResponseError):
            await self._snapshots.drop()
        return None


def _checked(after: Pin, page: Page) -> list[EventRecord]:
    with suppress(*_UNREADABLE):
        records = records_after(after, page.salts, page.data)
        heads = [record.pin.head for record in records]
        if heads == list(page.heads) and page.numbered_from(after.seq + 1):
            return records
    raise Corrupt(_first_bad(after, page))


def _first_bad(after: Pin, page: Page) -> int:
    with suppress(*_UNREADABLE):
        for row in page.rows():
            if EventRecord.after(after, row.salt, row.data).pin != row.pin:
                break
            after = row.pin
    return after.seq + 1
