"""A table's snapshots as the store keeps them. They are a cache, and can be deleted at any time.

Most of a large state, such as its map, is the same from one snapshot to the next. So a snapshot is
cut into parts, and `parts` holds each only once, compressed, under its digest. A member of
`snapshots` is the version of the code that made it, and then the digests of its parts.
"""

import zlib
from collections.abc import Iterator
from hashlib import sha256
from itertools import chain

from rollbook.server.store.connection import Script
from rollbook.server.store.table_store import TableStore

DIGEST_BYTES = 16
ENTITIES_A_PART = 128
"""On average. Smaller parts are cheaper to replace, but make each snapshot's list longer."""
LARGE_ENTITY_BYTES = 4096

_ENTITY = b'{"id":"'
_OUTDATED = Script("outdated")
_SAVE = Script("snapshot")


class Unreadable(Exception):
    """A snapshot is damaged, or was made by another version of the code."""


class StoredSnapshots:
    """Saves and reads the snapshots that one version of the code makes of a table."""

    def __init__(self, table_store: TableStore, version: bytes) -> None:
        self._store, self._redis = table_store.store, table_store.redis
        self._events, self._snapshots, self._parts = map(
            table_store.key, ("events", "snapshots", "parts")
        )
        self._version = version

    async def nearest(self, up_to: int | None) -> bytes | None:
        """The latest snapshot at or before a row. Raises Unreadable."""
        top = "+inf" if up_to is None else up_to
        found = await self._redis.zrevrangebyscore(self._snapshots, top, 0, start=0, num=1)
        if not found:
            return None
        if not found[0].startswith(self._version):
            raise Unreadable
        starts = range(len(self._version), len(found[0]), DIGEST_BYTES)
        digests = [found[0][at : at + DIGEST_BYTES] for at in starts]
        parts = await self._redis.hmget(self._parts, digests)
        try:
            return b"".join(zlib.decompress(part or b"") for part in parts)
        except zlib.error:
            raise Unreadable from None

    async def save(self, seq: int, snapshot: bytes, replacing: range) -> None:
        """Save a snapshot, sending only the parts that the store lacks."""
        parts = [(sha256(part).digest()[:DIGEST_BYTES], part) for part in _parts(snapshot)]
        digests = b"".join(digest for digest, _ in parts)
        keys = (self._events, self._snapshots, self._parts)
        args = (seq, self._version, digests, replacing[0], replacing[-1])
        if missing := set(await self._store.run(_SAVE, keys, args)):
            sent = [(digest, zlib.compress(part, 1)) for digest, part in parts if digest in missing]
            await self._store.run(_SAVE, keys, (*args, *chain(*sent)))

    async def drop(self) -> None:
        await self._redis.execute_command("UNLINK", self._snapshots, self._parts)

    async def drop_if_outdated(self) -> None:
        await self._store.run(_OUTDATED, (self._snapshots, self._parts), (self._version,))


def _parts(snapshot: bytes) -> Iterator[bytes]:
    """Cut a snapshot's JSON between entities.

    Whether a cut follows an entity depends on that entity alone. So one that is added or changed
    alters the part that it is in, and moves no other cut.
    """
    heading, *entities = snapshot.split(_ENTITY)
    yield heading  # It has the pin, and so is never the same twice.
    part = [b""]
    for entity in entities:
        part.append(entity)
        if len(entity) > LARGE_ENTITY_BYTES or zlib.crc32(entity) % ENTITIES_A_PART == 0:
            yield _ENTITY.join(part)
            part = [b""]
    yield _ENTITY.join(part)
