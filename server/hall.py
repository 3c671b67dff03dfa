"""The tables that this gateway has in memory."""

import asyncio
import time
from contextlib import suppress

import structlog
from redis.exceptions import RedisError

from rollbook.domain.errors import Rejection
from rollbook.server.logs import log_fault
from rollbook.server.settings import Settings
from rollbook.server.store.connection import Store
from rollbook.server.store.keys import TableKeys
from rollbook.server.table import Table

log = structlog.get_logger()


class Hall:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self._tables: dict[str, Table] = {}

    def table(self, keys: TableKeys) -> Table:
        if keys.id not in self._tables:
            self._tables[keys.id] = Table(keys, self.settings)
        return self._tables[keys.id]

    async def keep_up(self, stopping: asyncio.Event) -> None:
        """Bring clients what other gateways appended, or we did without hearing that it worked."""
        # A flag and not cancel(), which the Redis client can swallow.
        while not stopping.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), self.settings.sweep_seconds)
            self._forget_idle()
            tables = [table for table in self._tables.values() if table.room.guests]
            with suppress(RedisError):
                lengths = await asyncio.gather(
                    *(self.store.redis.xlen(t.keys.events) for t in tables)
                )
                await asyncio.gather(*map(_sweep, tables, lengths))

    def _forget_idle(self) -> None:
        long_ago = time.monotonic() - self.settings.idle_seconds
        self._tables = {
            id: table
            for id, table in self._tables.items()
            if table.room.guests or table.lock.locked() or table.last_used > long_ago
        }


async def _sweep(table: Table, length: int | Exception) -> None:
    if isinstance(length, Exception) or table.settled_at(length):
        return
    try:
        async with table.held():
            await table.refresh()
    except (Rejection, RedisError) as error:
        log.warning("cannot catch up", table=table.keys.id, reason=str(error))
    except Exception as error:
        log_fault(error, table=table.keys.id)
