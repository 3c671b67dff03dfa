"""Queries about the rules."""

from rollbook.domain.errors import NotFound, excerpt
from rollbook.domain.kernel.rulebook import RULES
from rollbook.projections.moves import moves_for
from rollbook.server.queries.question import Asker, Question


class _Moves(Question):
    async def answer(self, asker: Asker) -> object:
        limits = asker.table.settings.dice_limits
        return {"seq": asker.seq, **moves_for(asker.view, asker.viewer.seat, asker.seq, limits)}


class _Rule(Question):
    id: str

    async def answer(self, asker: Asker) -> object:
        if self.id not in RULES:
            raise NotFound(f"There is no rule {excerpt(self.id)}")
        return RULES[self.id]


QUESTIONS: dict[str, type[Question]] = {"moves": _Moves, "rule": _Rule}
