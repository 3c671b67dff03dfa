"""The rows themselves, and the view after any of them."""

import re

from pydantic import NonNegativeInt, PositiveInt

from rollbook.projections.exports import Header, export_line
from rollbook.projections.history.reader import Inquiry, Json, Reader, fitting

MOST_ROWS = 1_000
MOST_EXPORTED = 5_000


class Events(Inquiry):
    after: NonNegativeInt = 0
    limit: PositiveInt = 500

    async def inquire(self, reader: Reader) -> Json:
        until = min(reader.seq, self.after + min(self.limit, MOST_ROWS))
        rows = await _rows(reader, self.after, until)
        more = (after := self.after + len(rows)) < reader.seq
        return {"events": rows, "next": {"after": after} if more else None, "more": more}


class View(Inquiry):
    at: NonNegativeInt | None = None

    async def inquire(self, reader: Reader) -> Json:
        seq = reader.seq if self.at is None else self.at
        return {"seq": seq, "view": await reader.view_at(seq)}


class Download(Inquiry):
    after: NonNegativeInt = 0
    until: PositiveInt | None = None

    async def inquire(self, reader: Reader) -> Json:
        until = self.until or reader.seq
        reader.check(until)
        rows = await _rows(reader, self.after, min(until, self.after + MOST_EXPORTED))
        lines = [] if self.after else [export_line(await _header(reader, until))]
        lines += map(export_line, rows)
        after = self.after + len(rows)
        return {
            "name": f"{file_name(reader.view.table.name)}.jsonl",
            "text": b"".join(lines).decode(),
            "next": {"after": after, "until": until} if after < until else None,
        }


def file_name(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:50] or "rollbook"


async def _rows(reader: Reader, after: int, until: int) -> list[Json]:
    rows: list[Json] = []
    room = reader.room
    async for block in reader.annals.blocks(after, until):
        rows += (entry.row(reader.viewer) for entry in block)
        room -= sum(len(entry.data) for entry in block if reader.viewer.may_read(entry.event))
        if room < 0:
            break
    return rows[: fitting(rows, reader.room)]


async def _header(reader: Reader, seq: int) -> Header:
    table, viewer = reader.view.table, reader.redacted_for or reader.viewer
    [[last]] = await reader.annals.spans([(seq, seq)])
    return Header(
        table=table.id,
        origin=table.origin,
        role=viewer.role,
        seat=viewer.seat,
        seq=seq,
        head=last.pin.head.hex(),
    )
