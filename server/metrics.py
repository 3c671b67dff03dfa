"""What `/metrics` shows. No label names a table, a seat or an address."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import REGISTRY, Counter, Gauge, Metric, disable_created_metrics
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

disable_created_metrics()  # type: ignore[no-untyped-call]

CONNECTIONS = Gauge("rollbook_connections", "Open websockets")
TABLES = Gauge("rollbook_tables_loaded", "Tables in this gateway's memory")
PEERS = Gauge("rollbook_peers", "Other gateways heard from")
STORE_UP = Gauge("rollbook_store_up", "1 if the store takes writes")
CONFLICTS = Counter("rollbook_append_conflicts", "Appends that another gateway got ahead of")
WAKE_UPS = Counter("rollbook_wake_ups", "Wake-ups heard from other gateways")
LOSSES = Counter("rollbook_history_losses", "Times that the store was found to have lost events")
DROPPED = Counter("rollbook_clients_dropped", "Clients cut off by a limit", ["reason"])
HELD_BACK = Counter("rollbook_held_back_seconds", "Time that costly clients were made to wait")

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)


class _Traffic(Collector):
    """The counters that every request updates. Only the loop touches them, so they need no lock."""

    def __init__(self) -> None:
        self.events = 0
        self.requests: defaultdict[tuple[str, str], int] = defaultdict(int)
        """Requests answered, by type and by `ok` or an error code."""
        self._commands = [0] * (len(_SECONDS) + 1)
        self._seconds = 0.0

    def time_command(self, seconds: float) -> None:
        self._commands[bisect_left(_SECONDS, seconds)] += 1
        self._seconds += seconds

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily(
            "rollbook_events_appended", "Events that this gateway appended", self.events
        )
        buckets = zip([*map(str, _SECONDS), "+Inf"], accumulate(self._commands), strict=True)
        yield HistogramMetricFamily(
            "rollbook_command_seconds",
            "From taking up a command to its ack",
            list(buckets),
            self._seconds,
        )
        requests = CounterMetricFamily(
            "rollbook_requests", "Requests answered", labels=["type", "outcome"]
        )
        for labels, count in self.requests.items():
            requests.add_metric(labels, count)
        yield requests


TRAFFIC = _Traffic()
REGISTRY.register(TRAFFIC)
