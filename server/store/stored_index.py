"""A table's index as the store keeps it. It is a cache, and can be deleted at any time.

`index` is a sorted set that is read in the order of its bytes. A member is a term's hash, the first
of some rows and then all of them; or it is a note. `traces` is a hash by row, and its "" field is
the marker, which says how far both go.
"""

import struct
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import chain

import msgspec

from rollbook.domain.log.chain import u64
from rollbook.projections.history.index import Index, Note, Term
from rollbook.server.store.connection import Script
from rollbook.server.store.table_store import TableStore

SMALL_BYTES = 256 * 1024

_SAVE = Script("index")
_NOTE = struct.Struct(">cQQB")
_TERM_BYTES = 12
_packed = msgspec.msgpack.Encoder().encode
_rows = msgspec.msgpack.Decoder(list[int]).decode


class StoredIndex:
    """Reads and extends the part of a table's index that is in the store."""

    def __init__(self, table_store: TableStore) -> None:
        self._store, self._redis = table_store.store, table_store.redis
        self._events, self._index, self._traces = map(
            table_store.key, ("events", "index", "traces")
        )

    async def marker(self) -> bytes:
        marker, kind = await self._store.small_reads(
            [("HGET", self._traces, ""), ("TYPE", self._index)]
        )
        return marker if isinstance(marker, bytes) and kind == b"zset" else b""

    async def save(self, index: Index, expected: bytes, marker: bytes, *, afresh: bool) -> bool:
        members = [_hashed(term) + u64(rows[0]) + _packed(rows) for term, rows in index.terms()]
        members += (_NOTE.pack(b"n", *note) for note in index.notes)
        keys = (self._events, self._index, self._traces)
        args = (expected, marker, int(afresh), len(members), *members)
        traces = chain.from_iterable(index.traces.items())
        small = sum(map(len, index.traces.values())) <= SMALL_BYTES
        return bool(await self._store.run(_SAVE, keys, (*args, *traces), batched=small))

    async def listed(self, terms: Sequence[Term], before: int, most: int) -> list[int]:
        """At least the latest `most` rows of each term, in no order."""
        reads = [
            (
                "ZREVRANGEBYLEX",
                self._index,
                b"(" + term + u64(before),
                b"[" + term,
                "LIMIT",
                0,
                most,
            )
            for term in map(_hashed, terms)
        ]
        found: list[int] = []
        for members in await self._store.together(reads):
            enough = len(found) + most
            for member in members:
                found += (row for row in _rows(member[_TERM_BYTES + 8 :]) if row < before)
                if len(found) >= enough:
                    break
        return found

    async def traces(self, rows: Sequence[int]) -> list[bytes | None]:
        return list(await self._redis.hmget(self._traces, rows))

    async def notes(self, spans: Iterable[tuple[int, int]]) -> list[Note]:
        reads = [
            ("ZRANGEBYLEX", self._index, b"[n" + u64(first), b"(n" + u64(last + 1))
            for first, last in spans
        ]
        members = (member for reply in await self._store.together(reads) for member in reply)
        return [Note(*_NOTE.unpack(member)[1:]) for member in members]


def _hashed(term: Term) -> bytes:
    return b"t" + blake2b(_packed(term), digest_size=_TERM_BYTES - 1).digest()
