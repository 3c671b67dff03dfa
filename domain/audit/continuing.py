"""A log that goes on at another table, after a fork or an import."""

from rollbook.domain.core.table.seat_requests import drop_requests
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.state import State


class Continued(Event, tag="continued", frozen=True):
    table: str
    name: str | None = None


@reduces(Continued)
def _continued(event: Continued, state: State) -> Changes:
    yield Change(("table", "id"), event.table)
    yield from drop_requests(state, lambda request: True)
    if event.name:
        yield Change(("table", "name"), event.name)
