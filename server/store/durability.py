"""Whether a Redis server can be trusted with a campaign."""

from redis.exceptions import ResponseError

from rollbook.server.store.connection import Store

_WANTED = {
    "appendonly": ("yes", "a restart loses everything since its last save"),
    "appendfsync": ("always", "a crash can lose the last seconds of play"),
    "no-appendfsync-on-rewrite": ("no", "a crash during a rewrite can lose play"),
    "maxmemory-policy": ("noeviction", "it may evict whole tables when memory is short"),
}


async def risks(store: Store) -> list[str]:
    found = []
    for setting, (wanted, risk) in _WANTED.items():
        try:
            replies = await store.ask_primaries("CONFIG", "GET", setting)
        except ResponseError:
            return [
                "Redis does not allow CONFIG GET, so it could lose or evict data unnoticed. "
                "Check for appendonly yes, appendfsync always and maxmemory-policy noeviction."
            ]
        for value in sorted({reply[1].decode() for reply in replies if reply} - {wanted}):
            found.append(f"Redis has {setting} {value}, so {risk}. Set {setting} {wanted}.")
    return found
