"""What every query has in common."""

from msgspec import Struct

from rollbook.domain.state import State
from rollbook.projections.history.reader import Arguments
from rollbook.projections.visibility import Viewer
from rollbook.server.tables.table import LiveTable


class QueryContext(Struct, frozen=True):
    table: LiveTable
    viewer: Viewer
    seq: int
    view: State


class TableQuery(Arguments):
    async def answer(self, context: QueryContext) -> object:
        raise NotImplementedError
