"""A table's pictures as the store keeps them.

`pictures` has the referee's, each under its hash. `cuts` is a cache, of what has been cut out of
them for players and of uploads that the log does not name yet.
"""

from collections.abc import Iterable
from contextlib import suppress

from redis.exceptions import ResponseError

from rollbook.server.store.connection import Script, Store
from rollbook.server.store.table_store import PICTURES, TableStore

CACHE_BYTES = 64 * 2**20
CACHE_SECONDS = 24 * 3600

_ADD = Script("picture")


class StoredPictures:
    def __init__(self, table_store: TableStore) -> None:
        self._store, self._redis = table_store.store, table_store.redis
        self._events, self._kept, self._cached = map(table_store.key, ("events", PICTURES, "cuts"))

    async def get(self, file: str) -> bytes | None:
        data: bytes | None = await self._redis.hget(self._kept, file)
        return data or await self._redis.hget(self._cached, file)

    async def kept(self, files: Iterable[str] | None = None) -> dict[str, bytes]:
        """These of the referee's pictures, or all. They are read singly, as each may be large."""
        if files is None:
            files = sorted(name.decode() for name in await self._redis.hkeys(self._kept))
        return {file: data for file in files if (data := await self._redis.hget(self._kept, file))}

    async def cached(self) -> set[str]:
        return {name.decode() for name in await self._redis.hkeys(self._cached)}

    async def cache(self, file: str, data: bytes) -> None:
        args = (file, data, CACHE_BYTES, CACHE_SECONDS)
        await self._store.run(_ADD, (self._events, self._cached), args)

    async def cache_if_possible(self, file: str, data: bytes) -> None:
        with suppress(ResponseError):  # A full or read-only store can still be read.
            await self.cache(file, data)

    async def keep(self, file: str, data: bytes, most_bytes: int) -> bool:
        """Keep a picture for as long as its table. False if the table has no room for it."""
        if not await self._store.run(
            _ADD, (self._events, self._kept), (file, data, most_bytes, "")
        ):
            return False
        await self._redis.hdel(self._cached, file)
        return True


async def stage(store: Store, log: str, key: str, pictures: dict[str, bytes], seconds: int) -> None:
    """Write pictures under a key that expires, beside a log that is being restored."""
    room = sum(map(len, pictures.values()))
    for file, data in pictures.items():
        await store.run(_ADD, (log, key), (file, data, room, seconds))
