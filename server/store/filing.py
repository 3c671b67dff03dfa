"""A table's index as it is filed in the store. It is a cache, and can be deleted at any time.

`index` is a sorted set that is read in the order of its bytes. A member is a term's hash, the first
of some rows and then all of them; or it is a note. `traces` is a hash by row, and its "" field is
the marker, which says how far both go.
"""

import struct
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any

import msgspec

from rollbook.domain.log.chain import u64
from rollbook.projections.annals.index import Index, Note, Term
from rollbook.server.store.connection import Script
from rollbook.server.store.keys import TableKeys

_FILE = Script("index")
_NOTE = struct.Struct(">cQQB")
_TERM_BYTES = 12
_rows = msgspec.msgpack.Decoder(list[int]).decode


class Filing:
    def __init__(self, keys: TableKeys) -> None:
        self._redis = keys.redis
        self._events, self._index, self._traces = map(keys.key, ("events", "index", "traces"))

    async def marker(self) -> bytes:
        reads = [("HGET", self._traces, ""), ("TYPE", self._index)]
        marker, kind = await self._together(reads, raise_on_error=False)
        return marker if isinstance(marker, bytes) and kind == b"zset" else b""

    async def file(self, index: Index, expected: bytes, marker: bytes, *, afresh: bool) -> bool:
        members = [
            _hashed(term) + u64(rows[0]) + msgspec.msgpack.encode(rows)
            for term, rows in index.terms.items()
        ]
        members += (_NOTE.pack(b"n", *note) for note in index.notes)
        traces = (part for pair in index.traces.items() for part in pair)
        keys = (self._events, self._index, self._traces)
        args = (expected, marker, int(afresh), len(members), *members, *traces)
        return bool(await self._redis.execute_command("EVAL", _FILE.source, 3, *keys, *args))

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
        for members in await self._together(reads):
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
        members = (member for reply in await self._together(reads) for member in reply)
        return [Note(*_NOTE.unpack(member)[1:]) for member in members]

    async def _together(self, reads: Sequence[Sequence[object]], **options: bool) -> list[Any]:
        pipeline = self._redis.pipeline(transaction=False)
        for read in reads:
            pipeline.execute_command(*read)
        return list(await pipeline.execute(**options))


def _hashed(term: Term) -> bytes:
    return b"t" + blake2b(msgspec.msgpack.encode(term), digest_size=_TERM_BYTES - 1).digest()
