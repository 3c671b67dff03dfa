"""Queries. Each is answered from what the asker may read, and appends nothing."""

import time
from typing import Any

from rollbook.domain.errors import Invalid, excerpt
from rollbook.server.frames import Query
from rollbook.server.requests.commands import guest_at
from rollbook.server.requests.queries import material, past, qr, rules
from rollbook.server.requests.queries.question import Asker
from rollbook.server.tables.table import Table
from rollbook.server.transport.client import Client

_QUESTIONS = {**past.QUESTIONS, **rules.QUESTIONS, **material.QUESTIONS, **qr.QUESTIONS}


async def answer(table: Table, client: Client, request: Query) -> dict[str, Any]:
    if request.what not in _QUESTIONS:
        known = ", ".join(_QUESTIONS)
        raise Invalid(f"There is no query {excerpt(request.what)}; ask for {known}")
    question = _QUESTIONS[request.what].read(request.what, request.args)
    asked = time.monotonic()
    async with table.held():
        await table.refresh_since(asked)
        viewer = guest_at(table, client).grant.viewer
        asker = Asker(table, viewer, table.ledger.pin.seq, table.ledger.folds.of(viewer))
    # The past cannot change, so play need not wait while it is read.
    return {"type": "result", "id": request.id, "data": await question.answer(asker)}
