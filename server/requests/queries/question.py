"""What every query has in common."""

from msgspec import Struct

from rollbook.domain.state import State
from rollbook.projections.history.reader import Arguments
from rollbook.projections.visibility import Viewer
from rollbook.server.tables.table import Table


class Asker(Struct, frozen=True):
    table: Table
    viewer: Viewer
    seq: int
    view: State


class Question(Arguments):
    async def answer(self, asker: Asker) -> object:
        raise NotImplementedError
