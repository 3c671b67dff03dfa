"""Queries about the rules."""

import asyncio
from typing import Any

from pydantic import NonNegativeInt

from rollbook.domain.errors import NotFound, excerpt
from rollbook.domain.kernel.moves import Id
from rollbook.domain.kernel.rulebook import RULES
from rollbook.projections import catalogue
from rollbook.projections.moves import moves_for, odds_for
from rollbook.projections.sheets import sheets_for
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


class _Sheets(Question):
    at: NonNegativeInt | None = None

    async def answer(self, asker: Asker) -> object:
        if self.at is None:
            return {"seq": asker.seq, **sheets_for(asker.view)}
        if self.at > asker.seq:
            raise NotFound(f"There is no row {self.at}: the log ends at {asker.seq}")
        then = await asker.table.history.folds_at(self.at)
        return {"seq": self.at, **sheets_for(then.folds.of(asker.viewer))}


class _Rule(Question):
    id: str

    async def answer(self, asker: Asker) -> object:
        if self.id not in RULES:
            raise NotFound(f"There is no rule {excerpt(self.id)}")
        return RULES[self.id]


class _Rules(Question):
    async def answer(self, asker: Asker) -> object:
        return {"rules": catalogue.rules()}


class _Presets(Question):
    async def answer(self, asker: Asker) -> object:
        return {"presets": catalogue.presets()}


QUESTIONS: dict[str, type[Question]] = {
    "moves": _Moves,
    "odds": _Odds,
    "sheets": _Sheets,
    "rule": _Rule,
    "rules": _Rules,
    "presets": _Presets,
}
