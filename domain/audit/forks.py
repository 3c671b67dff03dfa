"""A log that goes on at another table, after a fork or an import."""

from rollbook.domain.core.table.seat_requests import drop_requests
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.wording import aside
from rollbook.domain.state import State


class Continued(Event, tag="continued", frozen=True):
    """The log goes on at another table, after a fork or an import."""

    table: str
    name: str | None = None

    def reduce(self, state: State) -> Changes:
        yield Change(("table", "id"), self.table)
        yield from drop_requests(state, lambda request: True)
        if self.name:
            yield Change(("table", "name"), self.name)

    def sentence(self) -> str:
        return f"The game goes on at a new table{aside(self.name)}."
