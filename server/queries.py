"""Queries. Each is answered from what the asker may read, and appends nothing."""

from typing import Any

from msgspec import Raw, Struct
from pydantic import Field, NonNegativeInt, PositiveInt, ValidationError

from rollbook.domain.errors import Invalid, NotFound, excerpt, explain
from rollbook.domain.kernel.moves import Strict
from rollbook.domain.kernel.rulebook import RULES
from rollbook.domain.state import State
from rollbook.projections.moves import moves_for
from rollbook.projections.visibility import Viewer
from rollbook.projections.why import Why
from rollbook.server.client import Client, encode
from rollbook.server.commands import guest_at
from rollbook.server.frames import Query
from rollbook.server.table import Table

MOST_ROWS = 1_000


class _Asker(Struct, frozen=True):
    table: Table
    viewer: Viewer
    seq: int
    view: State


class _Question(Strict):
    async def answer(self, asker: _Asker) -> object:
        raise NotImplementedError


class _Events(_Question):
    after: NonNegativeInt = 0
    limit: PositiveInt = 500

    async def answer(self, asker: _Asker) -> object:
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


class _View(_Question):
    at: NonNegativeInt | None = None

    async def answer(self, asker: _Asker) -> object:
        if self.at in (None, asker.seq):
            return {"seq": asker.seq, "view": asker.view}
        if self.at and self.at > asker.seq:
            raise NotFound(f"There is no row {self.at}: the log ends at {asker.seq}")
        then = await asker.table.history.folds_at(self.at)
        return {"seq": self.at, "view": then.folds.of(asker.viewer)}


class _Moves(_Question):
    async def answer(self, asker: _Asker) -> object:
        limits = asker.table.settings.dice_limits
        return {"seq": asker.seq, **moves_for(asker.view, asker.viewer.seat, asker.seq, limits)}


class _Why(_Question):
    path: str = Field(max_length=300)
    before: PositiveInt | None = None

    async def answer(self, asker: _Asker) -> object:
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


class _Rule(_Question):
    id: str

    async def answer(self, asker: _Asker) -> object:
        if self.id not in RULES:
            raise NotFound(f"There is no rule {excerpt(self.id)}")
        return RULES[self.id]


_QUESTIONS: dict[str, type[_Question]] = {
    "events": _Events,
    "view": _View,
    "moves": _Moves,
    "why": _Why,
    "rule": _Rule,
}


async def answer(table: Table, client: Client, request: Query) -> dict[str, Any]:
    if request.what not in _QUESTIONS:
        known = ", ".join(_QUESTIONS)
        raise Invalid(f"There is no query {excerpt(request.what)}; ask for {known}")
    kind = _QUESTIONS[request.what]
    try:
        question = kind.model_validate(request.args)
    except ValidationError as error:
        faults = explain(error, list(kind.model_fields))
        raise Invalid(f"Bad arguments for {request.what}. {faults}") from None
    async with table.held():
        await table.refresh()
        viewer = guest_at(table, client).grant.viewer
        asker = _Asker(table, viewer, table.ledger.pin.seq, table.ledger.folds.of(viewer))
    # The past cannot change, so play need not wait while it is read.
    return {"type": "result", "id": request.id, "data": await question.answer(asker)}
