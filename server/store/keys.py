"""One table's keys in Redis. docs/hosting.md lists them."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from rollbook.domain.log.chain import Pin
from rollbook.projections.entries import Entry
from rollbook.server.store.connection import Script, Store

INDEX_VERSION = b"1:"

_APPEND = Script("append")


class Stored(NamedTuple):
    pin: Pin
    salt: bytes
    data: bytes


class Outcome(NamedTuple):
    kind: Literal["appended", "conflict", "repeated", "unindexed"]
    first: int = 0
    """For a repeated command, the sequence number of its declaration."""


def command_field(actor: str, command_id: str) -> str:
    return f"{actor} {command_id}"


class TableKeys:
    def __init__(self, store: Store, table: str) -> None:
        self.id = table
        self._store = store
        self._redis = store.redis
        self.events, self._index, self._secrets, self._tokens, self._snapshots = (
            f"rollbook:{{{table}}}:{name}"
            for name in ("events", "commands", "secrets", "tokens", "snapshots")
        )

    async def append(
        self,
        after: Pin,
        entries: Sequence[Entry],
        command: str,
        secrets: Mapping[str, bytes],
        tokens: Mapping[str, bytes],
    ) -> Outcome:
        """Write all or nothing, if the log still ends at `after`."""
        args: list[bytes | str | int] = [INDEX_VERSION, after.head if after.seq else b"", command]
        args.append(len(entries))
        for entry in entries:
            args += (entry.pin.seq, entry.data, entry.salt, entry.pin.head)
        for pairs in (secrets, tokens):
            args.append(len(pairs))
            for pair in pairs.items():
                args += pair
        keys = (self.events, self._index, self._secrets, self._tokens)
        kind, *first = await self._store.run(_APPEND, keys, args)
        return Outcome(kind.decode(), *map(int, first))

    async def exists(self) -> bool:
        return bool(await self._redis.exists(self.events))

    async def read(self, first: int, count: int) -> list[Stored]:
        return [
            Stored(
                Pin(int(entry_id.partition(b"-")[0]), fields.get(b"head", b"")),
                fields.get(b"salt", b""),
                fields.get(b"event", b""),
            )
            for entry_id, fields in await self._redis.xrange(self.events, f"{first}-0", "+", count)
        ]

    async def secrets(self) -> dict[str, bytes]:
        kept = await self._redis.hgetall(self._secrets)
        return {commitment.decode(): secret for commitment, secret in kept.items()}

    async def grant(self, *hashes: str) -> bytes | None:
        """What the first of these that is known grants."""
        return next(filter(None, await self._redis.hmget(self._tokens, hashes)), None)

    async def replace_index(self, commands: Mapping[str, int], through: Pin) -> None:
        # If the log has grown meanwhile, the "" field shows it and the index is rebuilt again.
        fields = {**commands, "": INDEX_VERSION + through.head}
        pipeline = self._redis.pipeline(transaction=True)
        await pipeline.delete(self._index).hset(self._index, mapping=fields).execute()

    async def snapshot(self, up_to: int | None) -> bytes | None:
        top = "+inf" if up_to is None else up_to
        found = await self._redis.zrevrangebyscore(self._snapshots, top, 0, start=0, num=1)
        return found[0] if found else None

    async def save_snapshot(self, seq: int, snapshot: bytes, replacing: range) -> None:
        pipeline = self._redis.pipeline(transaction=True)
        pipeline.zremrangebyscore(self._snapshots, replacing[0], replacing[-1])
        await pipeline.zadd(self._snapshots, {snapshot: seq}).execute()
