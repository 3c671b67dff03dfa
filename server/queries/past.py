"""Queries about the log."""

from msgspec import Raw
from pydantic import Field, NonNegativeInt, PositiveInt

from rollbook.domain.errors import NotFound
from rollbook.projections.why import Why
from rollbook.server.client import encode
from rollbook.server.queries.question import Asker, Question

MOST_ROWS = 1_000


class _Events(Question):
    after: NonNegativeInt = 0
    limit: PositiveInt = 500

    async def answer(self, asker: Asker) -> object:
        until = min(asker.seq, self.after + min(self.limit, MOST_ROWS))
        rows: list[Raw] = []
        room = asker.table.settings.max_page_bytes
        async for page in asker.table.history.between(self.after, until):
            for entry in page:
                row = encode(entry.row(asker.viewer))
                room -= len(row)
                if rows and room < 0:
                    return {"events": rows, "more": True}
                rows.append(Raw(row))
        return {"events": rows, "more": until < asker.seq}


class _View(Question):
    at: NonNegativeInt | None = None

    async def answer(self, asker: Asker) -> object:
        if self.at in (None, asker.seq):
            return {"seq": asker.seq, "view": asker.view}
        if self.at and self.at > asker.seq:
            raise NotFound(f"There is no row {self.at}: the log ends at {asker.seq}")
        then = await asker.table.history.folds_at(self.at)
        return {"seq": self.at, "view": then.folds.of(asker.viewer)}


class _Why(Question):
    path: str = Field(max_length=300)
    before: PositiveInt | None = None

    async def answer(self, asker: Asker) -> object:
        why = Why(self.path)
        until = min(asker.seq, self.before - 1) if self.before else asker.seq
        async for page in asker.table.history.between(0, until):
            why.follow((e.pin.seq, e.event) for e in page if asker.viewer.may_read(e.event))
        reasons = why.reasons()
        latest: list[Raw] = []
        room = asker.table.settings.max_page_bytes
        for change in map(encode, reversed(reasons)):
            room -= len(change)
            if latest and room < 0:
                break
            latest.append(Raw(change))
        return {"path": self.path, "changes": latest[::-1], "more": len(latest) < len(reasons)}


QUESTIONS: dict[str, type[Question]] = {"events": _Events, "view": _View, "why": _Why}
