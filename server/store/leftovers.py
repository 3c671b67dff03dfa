"""Clears the store of what other releases of Rollbook have left in it and nothing will read."""

from contextlib import suppress

from redis.exceptions import ResponseError

from rollbook.server.store.connection import Store
from rollbook.server.store.stored_snapshots import StoredSnapshots
from rollbook.server.store.table_store import TableStore
from rollbook.server.store.transfer import ARRIVING_SECONDS


async def clear_leftovers(store: Store, version: bytes) -> None:
    """Drop the snapshots of other versions, even at tables that nobody opens again.

    Release 0.1.0 could also leave the rows of a broken fork with no expiry, so those get one.
    """
    for key in await store.scan("rollbook:{*}:*"):
        table, _, name = key.removeprefix("rollbook:{").partition("}:")
        with suppress(ResponseError):  # One damaged key is no reason to leave the others.
            if name == "snapshots":
                await StoredSnapshots(TableStore(store, table), version).drop_if_outdated()
            elif name.startswith("arriving:"):
                await store.redis.expire(key, ARRIVING_SECONDS, nx=True)
