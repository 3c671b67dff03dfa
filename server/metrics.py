"""What `/metrics` shows. No label names a table, a seat or an address."""

from functools import cache

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

CONNECTIONS = Gauge("rollbook_connections", "Open websockets")
TABLES = Gauge("rollbook_tables_loaded", "Tables in this gateway's memory")
PEERS = Gauge("rollbook_peers", "Other gateways heard from")
STORE_UP = Gauge("rollbook_store_up", "1 if the store takes writes")
EVENTS = Counter("rollbook_events_appended", "Events that this gateway appended")
CONFLICTS = Counter("rollbook_append_conflicts", "Appends that another gateway got ahead of")
WAKE_UPS = Counter("rollbook_wake_ups", "Wake-ups heard from other gateways")
LOSSES = Counter("rollbook_history_losses", "Times that the store was found to have lost events")
DROPPED = Counter("rollbook_clients_dropped", "Clients cut off by a limit", ["reason"])
HELD_BACK = Counter("rollbook_held_back_seconds", "Time that costly clients were made to wait")
COMMAND_SECONDS = Histogram(
    "rollbook_command_seconds",
    "From taking up a command to its ack",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
_REQUESTS = Counter("rollbook_requests", "Requests answered", ["type", "outcome"])


@cache
def requests(kind: str, outcome: str) -> Counter:
    """`outcome` is `ok` or an error code."""
    return _REQUESTS.labels(kind, outcome)
