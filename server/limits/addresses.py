"""Where a client connects from, and the limits on what one address may do."""

from collections import Counter
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from rollbook.domain.errors import RateLimited
from rollbook.server.limits.rate import RateLimiter
from rollbook.server.settings import Settings


class AddressLimits:
    """Counts each address's connections, new tables, wrong links and wrong host keys."""

    def __init__(self, settings: Settings) -> None:
        self._proxies = settings.trusted_proxies
        self._most = settings.max_connections if settings.rate_limit else 0
        self._connections: Counter[str] = Counter()
        on = bool(settings.rate_limit)
        tables, failures = settings.tables_per_hour, settings.failed_joins_per_minute
        self.creations = RateLimiter(
            on * tables / 3600, tables, f"One address may create {tables:,} tables an hour"
        )
        # Counted apart, so that a phone with a stale link cannot stop a club from creating tables.
        self.wrong_links, self.wrong_keys = (
            RateLimiter(
                on * failures / 60, failures, f"One address may give {failures:,} {what} a minute"
            )
            for what in ("wrong links", "wrong host keys")
        )

    def of(self, peer: str, forwarded_for: Iterable[str] = ()) -> str:
        """The client's address: the nearest hop that is no trusted proxy.

        Earlier ones may be lies.
        """
        address = _parsed(peer)
        for hop in reversed([hop for header in forwarded_for for hop in header.split(",")]):
            earlier = _parsed(hop)
            if not (address and earlier and any(address in proxy for proxy in self._proxies)):
                break
            address = earlier
        if isinstance(address, IPv6Address):
            # One household or machine commonly has a whole /64.
            return str(IPv6Network((int(address), 64), strict=False))
        return str(address)

    def arrive(self, address: str) -> None:
        if self._most and self._connections[address] >= self._most:
            raise RateLimited(
                f"One address may have {self._most:,} connections", retry_after_ms=1000
            )
        self._connections[address] += 1

    def leave(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
