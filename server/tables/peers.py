"""What gateways tell each other over pub/sub: who sits where, and that a log has grown.

Any of it may be lost. Roll calls are repeated, and the sweep makes up for a missed wake-up. None
of it is stored, so a gateway that is alone at a table pays nothing for it on a command.
"""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from secrets import token_hex
from typing import Protocol

import msgspec
from redis.exceptions import RedisError, ResponseError

from rollbook.server import metrics
from rollbook.server.store.connection import Store
from rollbook.server.tables.subscribers import Company

EVERYONE = "rollbook:gateways"
SITES = "rollbook:site:"
"""A gateway subscribes to this plus its address, which is thus known only while it runs."""
MISSED_CALLS = 3
"""After this many, a gateway is taken for dead, or our own subscription is."""


class RollCall(msgspec.Struct):
    channel: str
    """Where this gateway hears wake-ups. It also serves as its name."""
    tables: dict[str, Company]
    whole: bool
    """If not, it lists only the tables that have changed."""
    newcomer: bool = False
    """Asks the others to call their rolls."""


class Host(Protocol):
    def companies(self) -> dict[str, Company]: ...
    def hear_company(self, table: str, elsewhere: Company) -> bool: ...
    def wake(self, table: str) -> None: ...


async def running_site(store: Store) -> str | None:
    """The address of a gateway that is serving this store, if any is."""
    with suppress(ResponseError):  # A hosted store may not list its channels.
        for channels in await store.ask_primaries("PUBSUB", "CHANNELS", f"{SITES}*"):
            if channels:
                return str(min(channels).decode(errors="replace").removeprefix(SITES))
    return None


class Peers:
    def __init__(self, store: Store, host: Host, call_seconds: float) -> None:
        self._store = store
        self._host = host
        self._every = call_seconds
        self._channel = f"rollbook:gateway:{token_hex(8)}"
        self._own_call = msgspec.json.encode({"channel": self._channel})[:-1]
        """How our own roll calls begin. One that lists many tables is not worth reading."""
        self._heard: dict[str, float] = {}
        self._tables: dict[str, dict[str, Company]] = {}
        """Each other gateway's company, by table and then by channel."""
        self._news = asyncio.Event()
        self._changed: dict[str, Company] = {}
        self._owed_wake_ups: set[tuple[str, str]] = set()
        self._next_call = 0.0
        self._newcomer = True
        metrics.PEERS.set_function(lambda: len(self._heard))

    def elsewhere(self, table: str) -> Company:
        companies = self._tables.get(table, {}).values()
        return Company(
            frozenset().union(*(each.seats for each in companies)),
            sum(each.watching for each in companies),
        )

    def tell(self, table: str, company: Company) -> None:
        self._changed[table] = company
        self._news.set()

    async def listen(self, site: str) -> None:
        """For as long as one subscription lasts."""
        async with self._store.line(self._channel) as line:
            await line.send_command("SUBSCRIBE", EVERYONE, SITES + site, self._channel)
            # We hear our own roll calls, so silence means a dead connection.
            while reply := await line.read_response(timeout=MISSED_CALLS * self._every):
                self._hear(*reply)
            await line.disconnect()

    async def speak(self) -> None:
        """Once, when there is news or a roll call is due."""
        with suppress(TimeoutError):
            async with asyncio.timeout(max(0, self._next_call - time.monotonic())):
                await self._news.wait()
        self._news.clear()
        long_ago = time.monotonic() - MISSED_CALLS * self._every
        for channel in [each for each, when in self._heard.items() if when < long_ago]:
            self._note(RollCall(channel, {}, whole=True))
            del self._heard[channel]
        try:
            await self._say_news()
        except RedisError:
            self._newcomer = True
            self._call_soon()
            raise

    async def say_farewell(self) -> None:
        with suppress(RedisError, TimeoutError):
            async with asyncio.timeout(1):
                await self._call(RollCall(self._channel, {}, whole=True))

    async def _say_news(self) -> None:
        changed, self._changed = self._changed, {}
        if time.monotonic() >= self._next_call:
            self._next_call = time.monotonic() + self._every
            newcomer, self._newcomer = self._newcomer, False
            await self._call(RollCall(self._channel, self._host.companies(), True, newcomer))
        elif changed:
            await self._call(RollCall(self._channel, changed, whole=False))
        while self._owed_wake_ups:
            await self._store.redis.publish(*self._owed_wake_ups.pop())

    async def _call(self, roll: RollCall) -> None:
        await self._store.redis.publish(EVERYONE, msgspec.json.encode(roll))

    def _hear(self, kind: bytes, channel: bytes, said: bytes) -> None:
        ours = channel.decode() == self._channel
        if kind == b"subscribe":
            if ours:
                self._newcomer = True
                self._call_soon()
                self._wake(self._host.companies())
        elif ours:
            metrics.WAKE_UPS.inc()
            self._wake([said.decode(errors="replace")])
        elif not said.startswith(self._own_call):
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                roll = msgspec.json.decode(said, type=RollCall)
                self._heard[roll.channel] = time.monotonic()
                self._note(roll)
                if roll.newcomer:
                    self._call_soon()

    def _wake(self, tables: Iterable[str]) -> None:
        for table in tables:
            self._host.wake(table)

    def _call_soon(self) -> None:
        self._next_call = 0
        self._news.set()

    def _note(self, roll: RollCall) -> None:
        left = [id for id, there in self._tables.items() if roll.whole and roll.channel in there]
        for table, company in (dict.fromkeys(left, Company()) | roll.tables).items():
            there = self._tables.setdefault(table, {})
            before = there.pop(roll.channel, Company())
            if company != Company():
                there[roll.channel] = company
            if there:
                self._store.listeners[table] = frozenset(there)
            else:
                del self._tables[table]
                self._store.listeners.pop(table, None)
            if company != before:
                loaded = self._host.hear_company(table, self.elsewhere(table))
                if loaded and before == Company():
                    # We may have appended since it arrived, without knowing to wake it.
                    self._owed_wake_ups.add((roll.channel, table))
                    self._news.set()
