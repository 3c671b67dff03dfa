"""Queries about the log."""

from typing import Any, Literal

from msgspec import UNSET, Struct

from rollbook.domain.audit.places import in_words
from rollbook.domain.audit.reversal import differences
from rollbook.domain.audit.undoing import HasDependants
from rollbook.domain.errors import Forbidden
from rollbook.domain.kernel.changes import pointer, value_at
from rollbook.domain.kernel.declaration import Declaration
from rollbook.projections.annals import INQUIRIES
from rollbook.projections.annals.reading import Inquiry, Reader
from rollbook.projections.annals.telling import Line, Told, onwards, tell
from rollbook.server.deciding import decided
from rollbook.server.index import LiveAnnals
from rollbook.server.queries.question import Asker, Question

MOST_DEPENDANTS = 50


def _reader(asker: Asker) -> Reader:
    table, ledger = asker.table, asker.table.ledger
    annals = LiveAnnals(table.history, ledger.indexer, ledger.pin.seq)
    room = table.settings.max_page_bytes
    return Reader(annals, ledger.pin.seq, ledger.folds, asker.viewer, room)


def _asked_live(kind: type[Inquiry]) -> type[Question]:
    async def answer(self: Inquiry, asker: Asker) -> object:
        return await self.put_to(_reader(asker))

    return type(kind.__name__, (kind, Question), {"answer": answer, "__module__": __name__})


class _Foreseen(Struct):
    path: str
    what: str
    public: bool
    old: Any = UNSET
    new: Any = UNSET


class _WhatIf(Question):
    move: Literal["ruling", "amend", "undo"]
    """These roll no dice, so trying one gives nothing away."""
    args: dict[str, Any] = {}

    async def answer(self, asker: Asker) -> object:
        reader, seat = _reader(asker), asker.viewer.seat
        if seat is None or asker.viewer.role != "referee":
            raise Forbidden("Only a seated referee may try out a ruling or an undo")
        declaration = Declaration(actor=seat, id="what_if", move=self.move, args=self.args)
        try:
            _, *events = await decided(asker.table, reader.folds, reader.seq, declaration)
        except HasDependants as refusal:
            entries = await _entries(reader, refusal.dependants[:MOST_DEPENDANTS])
            return {"lines": [], "changes": [], "dependants": entries}
        before, after = reader.folds, reader.folds.copy()
        for event in events:
            after.apply(event)
        changes = [
            _Foreseen(
                pointer(path),
                in_words(before.referee, path, new),
                value_at(before.public, path) != value_at(after.public, path),
                old,
                new,
            )
            for path, old, new in differences(before.referee, after.referee)
        ]
        lines = [Line.of(seq, event) for seq, event in enumerate(events, reader.seq + 2)]
        return {"lines": lines, "changes": changes, "dependants": []}


async def _entries(reader: Reader, starts: list[int]) -> list[Told]:
    groups = [await anext(onwards(reader, start - 1, reader.seq)) for start in starts]
    return await tell(reader, groups)


QUESTIONS: dict[str, type[Question]] = {
    **{what: _asked_live(kind) for what, kind in INQUIRIES.items()},
    "what_if": _WhatIf,
}
