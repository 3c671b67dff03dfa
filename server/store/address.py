"""Turns a `--redis` address into a client. docs/stores.md gives the forms."""

import asyncio
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError, RedisClusterException

CONNECTIONS = 50
SENTINEL_SECONDS = 1

_FORMS = (
    "an address begins redis://, rediss://, unix://, redis+sentinel:// or redis+cluster://, "
    "with rediss for TLS"
)


def client_for(url: str) -> Any:
    """Make a client for an address. Raises ValueError, with a message that quotes no password."""
    scheme, _, rest = url.partition("://")
    transport, _, topology = scheme.lower().partition("+")
    tls = transport == "rediss"
    if scheme.lower() in ("redis", "rediss", "unix"):
        return Redis.from_pool(BlockingConnectionPool(**_common(), **_options(url, tls=tls)))
    if transport not in ("redis", "rediss") or topology not in ("sentinel", "cluster"):
        raise ValueError(_FORMS)

    where, _, query = rest.partition("?")
    login, at, where = where.rpartition("@")
    hosts, _, path = where.partition("/")
    options = _options(f"redis://{login}{at}?{query}", tls=tls) | {"ssl": tls}
    if topology == "cluster":
        if path.strip("/0"):
            raise ValueError("a cluster has only database 0")
        nodes = [ClusterNode(*each) for each in _hosts(hosts, 6379)]
        return _Cluster(startup_nodes=nodes, **_common(), **options)
    service, _, database = path.strip("/").partition("/")
    if not service or not (database or "0").isdecimal():
        raise ValueError("a Sentinel address is redis+sentinel://HOST:PORT,HOST:PORT/SERVICE[/DB]")
    return _watched(_hosts(hosts, 26379), service, {"db": int(database or 0), **options})


def _common() -> dict[str, Any]:
    # One retry gets past a pooled connection that died with the store. It is safe for the append
    # too, which then finds its own command, or a conflict.
    return {"retry": Retry(NoBackoff(), 1, (ConnectionError,)), "protocol": 2}


def _options(url: str, *, tls: bool) -> dict[str, Any]:
    try:
        options = dict(parse_url(url))
    except ValueError:
        # The library's message can quote a password that it mistook for the port.
        raise ValueError("its port or an option is malformed; percent-encode a password") from None
    if not tls and any(name.startswith("ssl") for name in options):
        raise ValueError("an ssl option needs TLS: write rediss in place of redis")
    return options


def _hosts(listed: str, usual_port: int) -> list[tuple[str, int]]:
    try:
        parts = [urlsplit(f"//{each}") for each in listed.split(",")]
        return [(part.hostname or "localhost", part.port or usual_port) for part in parts]
    except ValueError:
        raise ValueError("list its servers as HOST:PORT,HOST:PORT") from None


def _watched(sentinels: list[tuple[str, int]], service: str, options: dict[str, Any]) -> Any:
    theirs = {
        "username": options.pop("sentinel_username", None),
        "password": options.pop("sentinel_password", None),
        "socket_timeout": SENTINEL_SECONDS,
        "socket_connect_timeout": SENTINEL_SECONDS,
        **{name: value for name, value in options.items() if name.startswith("ssl")},
        **_common(),
    }
    watchers = Sentinel(sentinels, sentinel_kwargs=theirs)
    pool = _PatientSentinelPool(service, watchers, **_common(), **options)  # type: ignore[no-untyped-call]
    return Redis.from_pool(pool)


class _PatientSentinelPool(SentinelConnectionPool, BlockingConnectionPool):  # type: ignore[misc]
    """A Sentinel pool that waits for a free connection, where the plain one raises."""


class _Cluster(RedisCluster):
    """A cluster client that waits for a free connection and raises RedisError, as the others do."""

    def __init__(self, **options: Any) -> None:
        super().__init__(require_full_coverage=False, max_connections=4 * CONNECTIONS, **options)
        self._turns = asyncio.Semaphore(CONNECTIONS)

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        async with self._turns:
            try:
                return await super().execute_command(*args, **options)
            except RedisClusterException as error:
                raise ConnectionError(str(error)) from error

    async def exists(self, *keys: Any) -> Any:
        # The library's own splits the keys by slot, and so goes round `execute_command`.
        return await self.execute_command("EXISTS", *keys)
