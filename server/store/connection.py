"""The connection to the store, whether that is one server, a Sentinel set or a cluster."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from hashlib import sha1
from importlib.resources import files
from typing import Any

from redis.asyncio.cluster import RedisCluster
from redis.asyncio.sentinel import SentinelConnectionPool
from redis.exceptions import (
    ConnectionError,
    NoScriptError,
    RedisClusterException,
    RedisError,
    ResponseError,
)

from rollbook.server.store.address import client_for
from rollbook.server.store.batching import Batcher, Command, DedicatedConnection
from rollbook.server.store.pages import StreamItem

REPLICA_WAIT_MS = 1000

# With this first line and no flags, a script is refused wherever a write would be.
_MAY_WRITE = "#!lua\nreturn 1"
# Valkey's WAIT looks only at the connection's own writes, and passes at once if there are none.
_WRITE_NO_TRACE = "#!lua\nredis.call('SET', KEYS[1], '') return redis.call('DEL', KEYS[1])"


class Unreplicated(RedisError):
    """Too few replicas have a write. It may yet reach them, or be lost with the primary."""


class Script:
    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / f"{name}.lua").read_bytes()
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


_APPEND = Script("append")

Append = tuple[Sequence[str], Sequence[object]]
"""One table's share of the keys and arguments of append.lua."""


class Store:
    """Runs commands and scripts at the store, in batches where it can."""

    def __init__(self, url: str, replicas: int = 0) -> None:
        self.redis: Any = client_for(url)
        self.replicas = replicas
        """How many replicas must hold a write before any client hears of it."""
        self.listeners: dict[str, frozenset[str]] = {}
        """For each table, the channels of the other gateways that have clients at it."""
        self.clustered = isinstance(self.redis, RedisCluster)
        self._watched = not self.clustered and isinstance(
            self.redis.connection_pool, SentinelConnectionPool
        )
        self._dedicated: list[DedicatedConnection] = []
        self._batchers: list[Batcher[Any]] = []
        self.append: Callable[[Append], Awaitable[Any]] = self._append_alone
        self._batched: Callable[[Command], Awaitable[Any]] = self._alone
        # Only the cluster's client knows where each key is, and it sends commands one by one.
        if not self.clustered:
            self._dedicated = [DedicatedConnection(self.redis.connection_pool) for _ in range(2)]
            self._batchers = [Batcher(self._append_all), Batcher(self._dedicated[1].exchange)]
            self.append, self._batched = (each.ask for each in self._batchers)
        self.redis.set_response_callback("XRANGE", lambda rows, **options: rows)

    async def run(
        self,
        script: Script,
        keys: Sequence[str],
        args: Sequence[Any] = (),
        *,
        batched: bool = False,
    ) -> Any:
        """Run a script. `batched` suits what is frequent and never large, and delays no append."""
        ask = self._batched if batched else self._alone
        try:
            return await ask(("EVALSHA", script.sha, len(keys), *keys, *args))
        except NoScriptError:
            return await ask(("EVAL", script.source, len(keys), *keys, *args))

    async def publish(self, channel: str, message: bytes) -> None:
        await self._batched(("PUBLISH", channel, message))

    async def _append_all(self, appends: list[Append]) -> list[Any]:
        keys: list[str] = []
        args: list[object] = []
        for own_keys, own_args in appends:
            keys += own_keys
            args += own_args
        exchange = self._dedicated[0].exchange
        [replies] = await exchange([("EVALSHA", _APPEND.sha, len(keys), *keys, *args)])
        if isinstance(replies, NoScriptError):
            [replies] = await exchange([("EVAL", _APPEND.source, len(keys), *keys, *args)])
        return replies if isinstance(replies, list) else [replies] * len(appends)

    async def _append_alone(self, append: Append) -> Any:
        [reply] = await self.run(_APPEND, *append)
        if isinstance(reply, Exception):
            raise reply
        return reply

    async def rows(self, stream: str, first: int, count: int, *, batched: bool) -> list[StreamItem]:
        """Read rows of a stream.

        Every table waits for a batch, so large reads must not be batched.
        """
        ask = self._batched if batched else self._alone
        rows: list[StreamItem] = await ask(("XRANGE", stream, first, "+", "COUNT", count))
        return rows

    async def small_reads(self, reads: Sequence[Command]) -> list[Any]:
        """Run reads that have short replies. One that the store refuses gets its error."""
        if self.clustered:
            return await self.together(reads, raise_on_error=False)
        replies = await asyncio.gather(*map(self._batched, reads), return_exceptions=True)
        for reply in replies:
            if isinstance(reply, BaseException) and not isinstance(reply, ResponseError):
                raise reply
        return replies

    async def _alone(self, command: Command) -> Any:
        return await self.redis.execute_command(*command)

    async def run_replicated(
        self, script: Script, keys: Sequence[str], args: Sequence[object]
    ) -> Any:
        """Run a script that writes, and wait for the replicas on the connection that it used."""
        async with self.borrow(keys[0]) as connection:
            result = await _ask(connection, "EVAL", script.source, len(keys), *keys, *args)
            await self._await_replicas(connection)
            return result

    async def together(
        self, commands: Sequence[Command], *, raise_on_error: bool = True
    ) -> list[Any]:
        """Send commands in one round trip, and not as a transaction."""
        pipeline = self.redis.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        try:
            return list(await pipeline.execute(raise_on_error=raise_on_error))
        except RedisClusterException as error:
            raise ConnectionError(str(error)) from error

    async def ask_primaries(self, *command: object) -> list[Any]:
        replies = []
        for key in await self._a_key_on_each_primary():
            async with self.borrow(key) as connection:
                replies.append(await _ask(connection, *command))
        return replies

    async def scan(self, pattern: str) -> list[str]:
        found = []
        for key in await self._a_key_on_each_primary():
            async with self.borrow(key) as connection:
                cursor = None
                while cursor != b"0":
                    cursor, keys = await _ask(
                        connection, "SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000
                    )
                    found += [each.decode(errors="replace") for each in keys]
        return found

    async def check_writable(self) -> None:
        """Raise what an append would raise on any primary, but store nothing."""
        for key in await self._a_key_on_each_primary():
            async with self.borrow(key) as connection:
                if self.replicas:
                    await _ask(connection, "EVAL", _WRITE_NO_TRACE, 1, key)
                    await self._await_replicas(connection)
                else:
                    await _ask(connection, "EVAL", _MAY_WRITE, 0)

    async def follow_primary(self) -> None:
        """Ask Sentinel for the primary. A replaced one takes writes for a while, and loses them."""
        if self._watched:
            await self.redis.connection_pool.get_master_address()

    @asynccontextmanager
    async def borrow(self, key: str) -> AsyncIterator[Any]:
        """Borrow a connection, for the caller alone, to the primary that holds a key."""
        if self.clustered:
            # Only commands that the client routes itself keep its map of the cluster current.
            await self.redis.exists(key)
            try:
                node = self.redis.get_node_from_key(key)
            except RedisClusterException as error:
                raise ConnectionError(str(error)) from error
            connection = node.acquire_connection()
        else:
            connection = await self.redis.connection_pool.get_connection()
        try:
            yield connection
        except BaseException:
            await connection.disconnect(nowait=True)  # A reply may still be on its way.
            raise
        finally:
            if self.clustered:
                node.release(connection)
            else:
                await self.redis.connection_pool.release(connection)

    async def close(self) -> None:
        for batcher in self._batchers:
            batcher.close()
        for connection in self._dedicated:
            await connection.close()
        await self.redis.aclose()
        if self._watched:
            sentinels = self.redis.connection_pool.sentinel_manager.sentinels
            await asyncio.gather(*(each.aclose() for each in sentinels))

    async def _await_replicas(self, connection: Any) -> None:
        if (have := await _ask(connection, "WAIT", self.replicas, REPLICA_WAIT_MS)) < self.replicas:
            raise Unreplicated(f"{have} of {self.replicas} replicas answered")

    async def _a_key_on_each_primary(self) -> list[str]:
        if not self.clustered:
            return ["rollbook:probe"]
        await self.redis.exists("rollbook")
        slots = self.redis.nodes_manager.slots_cache
        primaries = {nodes[0].name for nodes in slots.values()}
        keys: dict[str, str] = {}
        for number in range(100_000):
            if nodes := slots.get(self.redis.keyslot(key := f"rollbook:probe:{number}")):
                keys.setdefault(nodes[0].name, key)
            if len(keys) == len(primaries):
                break
        return list(keys.values())


async def _ask(connection: Any, *command: object) -> Any:
    await connection.send_command(*command)
    return await connection.read_response()
