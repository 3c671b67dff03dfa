"""The tables that this gateway has in memory, kept level with the store."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

import structlog
from redis.exceptions import RedisError
from websockets import CloseCode

from rollbook.domain.errors import NotFound, Rejection
from rollbook.server import metrics
from rollbook.server.limits.addresses import AddressLimits
from rollbook.server.limits.cpu import LongWork
from rollbook.server.server_log import log_fault
from rollbook.server.settings import Settings
from rollbook.server.store.connection import Store
from rollbook.server.store.leftovers import clear_leftovers
from rollbook.server.store.table_store import TableStore, ends_of
from rollbook.server.tables.peers import Peers
from rollbook.server.tables.snapshots import code_version
from rollbook.server.tables.subscribers import Presence, Subscribers
from rollbook.server.tables.table import LiveTable
from rollbook.server.tables.witnesses import Witnesses
from rollbook.server.transport.client import Client, Outbox

log = structlog.get_logger()

RETRY_SECONDS = 0.25
SWEPT_AT_ONCE = 50


class TableManager:
    """Loads tables, wakes them when their logs grow, and forgets idle ones."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.address_limits = AddressLimits(settings)
        self.long_work = LongWork(settings)
        """For opening and restoring exports, which are at no table."""
        self.outbox = Outbox()
        self._peers = Peers(store, self, settings.roll_call_seconds)
        self._tables: dict[str, LiveTable] = {}
        self._woken: set[str] = set()
        self._catching_up: dict[str, asyncio.Task[None]] = {}
        metrics.TABLES.set_function(lambda: len(self._tables))

    def table(self, table_store: TableStore) -> LiveTable:
        if table_store.id not in self._tables:
            tell_peers = partial(self._peers.tell, table_store.id)
            subscribers = Subscribers(self.outbox, self._peers.remote(table_store.id), tell_peers)
            self._tables[table_store.id] = LiveTable(
                table_store, self.settings, subscribers, self._peers
            )
        return self._tables[table_store.id]

    async def delete(self, table: LiveTable, asker: Client) -> None:
        """Remove every key of the table, and send its clients away on every gateway."""
        gone = NotFound("This table has been deleted")
        async with table.held():
            await table.store.delete()
            table.subscribers.remove(asker)
            asker.close_after_reply(CloseCode.NORMAL_CLOSURE, gone)
            table.unload(gone)
        log.info("table deleted", table=table.id)

    def presences(self) -> dict[str, Presence]:
        return {
            id: table.subscribers.local
            for id, table in self._tables.items()
            if table.subscribers.by_client
        }

    def update_presence(self, table: str, remote: Presence) -> bool:
        """Note who is at a table on other gateways. Returns whether it is in memory here."""
        if table in self._tables:
            self._tables[table].subscribers.set_remote(remote)
        return table in self._tables

    def witnesses_at(self, table: str) -> Witnesses | None:
        return self._tables[table].subscribers.witnesses if table in self._tables else None

    def wake(self, table: str) -> None:
        """Catch up in a task of the table's own, so that a slow one holds up no other."""
        if table in self._tables and self._tables[table].followed:
            self._woken.add(table)
            if table not in self._catching_up:
                self._catching_up[table] = asyncio.create_task(self._catch_up(self._tables[table]))

    @asynccontextmanager
    async def running(self, site: str) -> AsyncIterator[None]:
        """Run the sweep and the heartbeats, which bring clients any appends that we have missed."""
        # A flag as well as cancel(), which the Redis client can swallow.
        stopping = asyncio.Event()
        jobs = (self._sweep, partial(self._peers.listen, site), self._peers.publish)
        tasks = [asyncio.create_task(_repeat(job, stopping)) for job in jobs]
        tasks.append(asyncio.create_task(self._clear_leftovers()))
        try:
            yield
        finally:
            stopping.set()
            for task in (*tasks, *self._catching_up.values()):
                task.cancel()
            await asyncio.wait(tasks, timeout=1)
            await self._peers.sign_off()

    async def _clear_leftovers(self) -> None:
        with suppress(RedisError):  # They only take up room, and the next start tries again.
            await clear_leftovers(self.store, code_version())

    async def _sweep(self) -> None:
        await asyncio.sleep(self.settings.sweep_seconds)
        self._forget_idle()
        with suppress(RedisError):
            await self.store.follow_primary()
        tables = [table for table in self._tables.values() if table.followed]
        # A few at a time, because commands wait while each lot is looked at.
        for start in range(0, len(tables), SWEPT_AT_ONCE):
            lot = tables[start : start + SWEPT_AT_ONCE]
            ends = await ends_of(self.store, [table.store for table in lot])
            for table, end in zip(lot, ends, strict=True):
                if not table.settled_at(end):
                    self.wake(table.id)

    def _forget_idle(self) -> None:
        long_ago = time.monotonic() - self.settings.idle_seconds
        self._tables = {
            id: table
            for id, table in self._tables.items()
            if table.followed or table.lock.locked() or table.last_used > long_ago
        }

    async def _catch_up(self, table: LiveTable) -> None:
        id = table.id
        try:
            while id in self._woken:
                async with table.held():
                    self._woken.discard(id)
                    await table.refresh()
        except (Rejection, RedisError):
            pass  # The table logs its own troubles, and the next sweep tries again.
        except Exception as error:
            log_fault(error, table=id)
        finally:
            self._woken.discard(id)
            del self._catching_up[id]


async def _repeat(job: Callable[[], Awaitable[None]], stopping: asyncio.Event) -> None:
    while not stopping.is_set():
        try:
            await job()
        except Exception as error:
            if not isinstance(error, RedisError):
                log_fault(error)
            await asyncio.sleep(RETRY_SECONDS)
