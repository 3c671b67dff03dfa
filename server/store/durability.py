"""Whether a Redis server can be trusted with a campaign."""

from redis.exceptions import ResponseError

from rollbook.server.store.keys import Store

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
            value = (await store.redis.config_get(setting)).get(setting)
        except ResponseError:
            return [
                "Redis does not allow CONFIG GET, so it could lose or evict data unnoticed. "
                "Check for appendonly yes, appendfsync always and maxmemory-policy noeviction."
            ]
        if value != wanted:
            found.append(f"Redis has {setting} {value}, so {risk}. Set {setting} {wanted}.")
    return found
