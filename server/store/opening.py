"""Opens the store that the settings name, for a server or for a command at the terminal."""

import re
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import RedisError

from rollbook.server.settings import Settings
from rollbook.server.startup import CannotStart
from rollbook.server.store.connection import Store
from rollbook.server.store.versions import refuse_if_too_old


@asynccontextmanager
async def open_store(settings: Settings, *, visiting: bool = False) -> AsyncIterator[Store]:
    """Connect to the store. With `visiting`, share a running server's embedded store, if any."""
    async with AsyncExitStack() as stack:
        url = settings.redis
        if url is None:
            if sys.platform == "win32":
                raise CannotStart("Windows has no embedded store: use WSL, or give --redis URL")
            if settings.replicas:
                raise CannotStart("The embedded store has no replicas: give --redis URL")
            from rollbook.server.store.embedded import embedded_store

            url = await stack.enter_async_context(embedded_store(settings.data, visiting=visiting))
        try:
            store = Store(url, settings.replicas)
            stack.push_async_callback(store.close)
            await store.ask_primaries("PING")
            if not visiting:
                await refuse_if_too_old(store)
        except MasterNotFoundError as error:
            cause = str(error).partition(" - ")[2].partition(", <")[0] or "none knows a primary"
            raise CannotStart(f"Cannot use those sentinels for that service: {cause}") from None
        except TypeError as error:
            # The library passes an address's options on as keyword arguments.
            cause = re.sub(r".*keyword argument", "it cannot take the option", str(error))
            raise CannotStart(f"Cannot use that Redis address: {cause}") from None
        except (ValueError, OSError, RedisError) as error:
            raise CannotStart(f"Cannot use that Redis server: {error}") from None
        try:
            yield store
        except RedisError as error:
            raise CannotStart(f"The store failed: {error}") from None
