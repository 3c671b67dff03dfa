"""Follows a table, and keeps each destination told."""

import asyncio
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from rollbook.clients.relay.bookmarks import Bookmark, BookmarkFile
from rollbook.clients.relay.destinations import Destination, NotPosted, report
from rollbook.clients.relay.posts import fitting, harmless, pieces, whose_move
from rollbook.clients.sdk.connecting import connect
from rollbook.clients.sdk.shapes import Row
from rollbook.clients.sdk.table import Table


class Options(NamedTuple):
    secrets: bool = False
    from_start: bool = False
    once: bool = False
    every: float = 5


async def relay_table(link: str, urls: Sequence[str], options: Options) -> bool:
    """Relay until cancelled, or with `once` until nothing waits. Returns whether all was posted."""
    destinations = [
        Destination(url, number, every=options.every, patient=not options.once)
        for number, url in enumerate(dict.fromkeys(urls), 1)
    ]
    async with connect(link, watch=True) as table:
        relays = [_Relay(table, each, options) for each in destinations]
        if not options.once:
            what = "with this link's secrets" if options.secrets else "public entries only"
            names = ", ".join(each.name for each in destinations)
            report(f"Relaying {table.view['table']['name']} to {names}: {what}.")
        return all(await asyncio.gather(*(each.run() for each in relays)))


class _Relay:
    """Each destination goes at its own pace, so one that is down holds up no other."""

    def __init__(self, table: Table, destination: Destination, options: Options) -> None:
        self._table, self._destination, self._options = table, destination, options
        self._file = BookmarkFile(table.view["table"]["id"], destination.url)
        self._keep(self._file.read() or Bookmark(0 if options.from_start else table.seq))

    async def run(self) -> bool:
        try:
            while True:
                seen = self._table.pin
                if not await self._post_next():
                    continue
                if self._options.once:
                    return True
                await self._changed_from(seen)
        except NotPosted as trouble:
            report(str(trouble))
            return False

    async def _changed_from(self, pin: str) -> None:
        await self._table.wait_for(lambda view: self._table.pin != pin)

    async def _post_next(self) -> bool:
        """Post as much of what waits as one post holds. Returns whether that was all of it."""
        # Waiting first lets what happens meanwhile go in the same post.
        await self._destination.ready()
        rows, more = await self._unread()
        most_bytes, bookmark = self._destination.most_bytes, self._bookmark
        told = [row for row in rows if "text" in row and not row.get("detail")]
        lines = [self._line(row) for row in told]
        count = max(fitting(lines, most_bytes), 1)
        if count < len(told):
            more, lines = True, lines[:count]
            rows = [row for row in rows if row["seq"] < told[count]["seq"]]
        if rows:
            bookmark = replace(bookmark, seq=rows[-1]["seq"], salt=rows[-1].get("salt", ""))
        if any(row.get("event", {}).get("type") == "turn_began" for row in rows):
            bookmark = replace(bookmark, whose_move=())  # The same names are news in a fresh turn.
        if not more:
            seq, awaited = await self._whose_move()
            more = seq > bookmark.seq
            if not more and awaited != bookmark.whose_move:
                lines, bookmark = [*lines, *awaited], replace(bookmark, whose_move=awaited)
        await self._post(lines)
        self._keep(bookmark)
        return not more

    async def _post(self, lines: list[str]) -> None:
        most_bytes = self._destination.most_bytes
        lines = [piece for line in lines for piece in pieces(line, most_bytes)]
        while lines:
            count = fitting(lines, most_bytes)
            await self._destination.post("\n".join(lines[:count]))
            del lines[:count]

    async def _unread(self) -> tuple[list[Row], bool]:
        """A page of the rows after the bookmark, and whether there are more."""
        seq, salt = self._bookmark.seq, self._bookmark.salt
        page = await self._ask("events", after=max(seq - 1, 0), limit=200)
        rows: list[Row] = page["events"]
        if seq and not (rows and (not salt or rows[0].get("salt", salt) == salt)):
            await self._go_back()
            return await self._unread()
        return [row for row in rows if row["seq"] > seq], page["more"]

    async def _go_back(self) -> None:
        """A server that has lost rows begins a game session, so its new story starts at one."""
        chapters = (await self._ask("chapters"))["chapters"]
        starts = (each["seq"] for each in chapters if each["kind"] == "session")
        start = max(each for each in starts if each <= self._bookmark.seq)
        report("The table's history has changed, so the relay goes back to a session's start.")
        self._keep(Bookmark(start - 1))

    async def _whose_move(self) -> tuple[int, tuple[str, ...]]:
        """The lines, and the row as of which they hold."""
        awaited = await self._ask("awaited")
        view = (await self._ask("view", at=awaited["seq"]))["view"]
        return awaited["seq"], tuple(map(self._plain, whose_move(awaited, view)))

    async def _ask(self, what: str, **args: int) -> Any:
        """The server leaves the secrets out, whatever the link may see."""
        return await self._table.query(
            what, args, seat=None if self._options.secrets else "spectator"
        )

    def _line(self, row: Row) -> str:
        return ("" if row["public"] else "(Secret) ") + self._plain(row["text"])

    def _plain(self, text: str) -> str:
        return self._destination.literal(harmless(text))

    def _keep(self, bookmark: Bookmark) -> None:
        self._file.write(bookmark)
        self._bookmark = bookmark
