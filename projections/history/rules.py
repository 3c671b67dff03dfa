"""Queries for the rules, whose move it is, and the sheets at any point of a log."""

from msgspec import to_builtins
from msgspec.structs import asdict
from pydantic import NonNegativeInt

from rollbook.domain.errors import NotFound, excerpt
from rollbook.domain.kernel.registry import rules_of
from rollbook.projections.awaited import awaited
from rollbook.projections.history.reader import Json, LogQuery, Reader
from rollbook.projections.sheets import sheets_for


class Sheets(LogQuery):
    at: NonNegativeInt | None = None

    async def evaluate(self, reader: Reader) -> Json:
        seq = reader.seq if self.at is None else self.at
        view = await reader.view_at(seq)
        return {"seq": seq, **sheets_for(view)}


class WhoseMove(LogQuery):
    async def evaluate(self, reader: Reader) -> Json:
        return {"seq": reader.seq, **to_builtins(awaited(reader.view, reader.viewer.seat))}


class OneRule(LogQuery):
    id: str

    async def evaluate(self, reader: Reader) -> Json:
        if self.id not in (rules := rules_of(reader.view)):
            raise NotFound(f"There is no rule {excerpt(self.id)}")
        return asdict(rules[self.id])


class AllRules(LogQuery):
    async def evaluate(self, reader: Reader) -> Json:
        return {"rules": [rule for _, rule in sorted(rules_of(reader.view).items())]}
