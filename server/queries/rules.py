"""Queries about what can be played."""

import asyncio
from typing import Any

from rollbook.domain.kernel.moves import Id
from rollbook.projections import catalogue
from rollbook.projections.moves import moves_for, odds_for
from rollbook.server.queries.question import Asker, Question


class _Moves(Question):
    move: Id | None = None

    async def answer(self, asker: Asker) -> object:
        now = (asker.view, asker.viewer.seat, asker.seq, asker.table.settings.dice_limits)
        return {"seq": asker.seq, **await asyncio.to_thread(moves_for, *now, self.move)}


class _Odds(Question):
    move: Id
    args: dict[str, Any] = {}

    async def answer(self, asker: Asker) -> object:
        now = (asker.view, asker.viewer.seat, asker.seq, asker.table.settings.dice_limits)
        return {"seq": asker.seq, **await asyncio.to_thread(odds_for, *now, self.move, self.args)}


class _Presets(Question):
    async def answer(self, asker: Asker) -> object:
        return {"presets": catalogue.presets()}


QUESTIONS: dict[str, type[Question]] = {
    "moves": _Moves,
    "odds": _Odds,
    "presets": _Presets,
}
