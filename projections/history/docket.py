"""Every place where a person, and not a rule or a drawn die, decided what happened."""

from typing import get_args

from msgspec.structs import asdict
from pydantic import PositiveInt

from rollbook.projections.history.chronicle import Group, Told, declaration_of, grouped, tell
from rollbook.projections.history.index import DocketKind, docket_kind
from rollbook.projections.history.reader import Inquiry, Json, Reader, fitting
from rollbook.projections.history.search import MOST_ENTRIES


class Case(Told):
    kinds: list[DocketKind]


class Docket(Inquiry):
    kind: DocketKind | None = None
    before: PositiveInt | None = None
    limit: PositiveInt = 50

    async def inquire(self, reader: Reader) -> Json:
        wanted = {self.kind} if self.kind else set(get_args(DocketKind))
        terms = [("docket", kind) for kind in wanted]
        most, before = min(self.limit, MOST_ENTRIES), reader.bound(self.before)
        found: list[Group] = []
        while len(found) <= most and (rows := await reader.annals.listed(terms, before, most)):
            traces = (await reader.annals.traces(rows)).values()
            spans = sorted({(t.first, min(t.last, before - 1)) for t in traces}, reverse=True)
            for span in await reader.annals.spans(spans):
                groups = reversed(grouped(span, reader.viewer))
                found += (group for group in groups if wanted & set(_kinds(reader, group)))
            before = spans[-1][0]
        cases = [
            Case(**asdict(told), kinds=_kinds(reader, group))
            for told, group in zip(await tell(reader, found[:most]), found, strict=False)
        ]
        cases = cases[: fitting(cases, reader.room)]
        more = len(cases) < len(found)
        return {"entries": cases, "next": {"before": cases[-1].seq} if more else None}


def _kinds(reader: Reader, group: Group) -> list[DocketKind]:
    declared, seats = declaration_of(group), reader.view.seats_ever
    kinds = (docket_kind(entry.event, declared, seats) for entry in group)
    return list(dict.fromkeys(filter(None, kinds)))
