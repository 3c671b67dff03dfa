"""Which versions of Redis can keep a campaign. Every version of Valkey can."""

from redis.exceptions import ResponseError

from rollbook.server.startup import CannotStart
from rollbook.server.store.connection import Store

OLDEST = 7
"""Redis 6 cannot run the health check, nor read the files that later versions write."""


def too_old(version: str) -> bool:
    return int(version.partition(".")[0]) < OLDEST


async def refuse_if_too_old(store: Store) -> None:
    try:
        replies = await store.ask_primaries("INFO", "server")
    except ResponseError:
        return  # A store that forbids INFO does not say.
    for line in b"\n".join(replies).decode(errors="replace").splitlines():
        name, _, version = line.partition(":")
        if name == "redis_version" and too_old(version):
            raise CannotStart(
                f"That store is Redis {version}, and Rollbook needs Redis {OLDEST} or newer, or "
                "Valkey. Upgrade it, which keeps its tables, or copy them to another store with "
                "rollbook backup and rollbook restore."
            )
