"""A seat at a table, or a place to watch from."""

import asyncio
import os
import weakref
from base64 import b64decode
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from types import TracebackType
from typing import Any, Literal, Self

from rollbook.clients.sdk.connection import Connection
from rollbook.clients.sdk.errors import RollbookError
from rollbook.clients.sdk.files import write_whole
from rollbook.clients.sdk.gaps import UpdateOverGap
from rollbook.clients.sdk.lines.reading import read_line
from rollbook.clients.sdk.links import Invites, Link, invites_of
from rollbook.clients.sdk.shapes import (
    Change,
    Entry,
    MoveOffer,
    Odds,
    Outcome,
    ParsedLine,
    Projections,
    Role,
    Row,
    Sheet,
    Update,
    View,
)
from rollbook.clients.sdk.wire import unreachable
from rollbook.domain.kernel.declaration import NamedFaces
from rollbook.domain.log.chain import Pin
from rollbook.projections.exports import Header, export_line, picture_line
from rollbook.projections.progress import STEP, Progress, unwatched
from rollbook.server.frames import Command, Delete, Fork, Offers, Query, Subscribe

_NAMING_PICTURES = ("picture_added", "cutout_shown", "handout_shown")


class Table:
    """Made by `connect`. It keeps its view current, and rides out lost connections."""

    def __init__(self, connection: Connection, running: "asyncio.Task[None]") -> None:
        self._connection = connection
        self._running = running
        self._sending = weakref.WeakValueDictionary[str, asyncio.Lock]()
        """By command id, as a connection awaits one reply for each."""

    @property
    def view(self) -> View:
        """The present view. An update replaces it, so one that you hold never changes."""
        return self._connection.view

    @property
    def projections(self) -> Projections | None:
        """What was subscribed to, as of `view`. None before, and for a moment after a rejoin."""
        return self._connection.projections

    @property
    def seq(self) -> int:
        return self._pin.seq

    @property
    def pin(self) -> str:
        """`SEQ:HEAD`. Keep it, to check later that the log up to here is the one you saw."""
        return str(self._pin)

    @property
    def role(self) -> Role:
        return self._connection.role

    @property
    def seat(self) -> str | None:
        return self._connection.seat

    @property
    def link(self) -> str:
        """The link that returns to this seat."""
        return str(self._connection.link)

    @property
    def connected(self) -> bool:
        """False while the connection is being made again. Moves wait for it."""
        return self._connection.connected

    @property
    def warnings(self) -> Sequence[str]:
        """Each time the server's history disagreed with what this client saw or sent."""
        return tuple(self._connection.checker.warnings)

    async def play(
        self,
        move: str,
        args: Mapping[str, Any] | None = None,
        /,
        *,
        faces: Sequence[int] | None = None,
        throws: Sequence[Mapping[str, Any]] | None = None,
        roll_rest: bool = False,
        on_behalf_of: str | None = None,
        override: str | None = None,
        as_of: int | None = None,
        command_id: str | None = None,
        **more_args: Any,
    ) -> Outcome:
        """Make a move, exactly once. When this returns, `view` shows it.

        `as_of` is the `seq` at which the move was chosen. With it, a move that belongs to a turn is
        refused if that turn has changed since. A seat that repeats a `command_id` gets the first
        outcome again, and nothing is played.
        """
        command = Command(
            id=token_hex(16) if command_id is None else _id_from(command_id),
            move=move,
            args={**(args or {}), **more_args},
            commitment=self.view["table"]["commitment"],
            faces=None if faces is None else tuple(faces),
            throws=None if throws is None else tuple(map(_named_faces, throws)),
            roll_rest=roll_rest,
            on_behalf_of=on_behalf_of,
            override=override,
            as_of=as_of,
        )
        connection, seen = self._connection, list[Update]()

        def collect(update: Update | None) -> None:
            seen.extend([update] if update else ())

        connection.checker.sent.add(command.id)
        connection.listeners.append(collect)
        try:
            async with self._sending.setdefault(command.id, asyncio.Lock()):
                ack = await connection.request(command)
        finally:
            connection.listeners.remove(collect)
        site, token = connection.public_url or connection.link.site, ack.get("token")
        rows = [
            row for each in seen for row in each.rows if ack["first"] <= row["seq"] <= ack["seq"]
        ]
        may_repeat = command_id is not None
        if not rows and (may_repeat or any(isinstance(each, UpdateOverGap) for each in seen)):
            rows = [row async for row in self._rows(ack["first"] - 1, ack["seq"])]
        if token and any(_revokes(row, connection.seat) for row in rows):
            connection.link = connection.link._replace(token=token)
        return Outcome(
            first=ack["first"],
            seq=ack["seq"],
            rows=rows,
            link=token and str(Link(site, connection.link.table, token)),
        )

    async def parse(self, line: str) -> ParsedLine:
        """Read a line as the terminal client does, against what this seat can do now."""
        return read_line(line, await self.query("moves"), self.view)

    async def query(
        self, what: str, args: Mapping[str, Any] | None = None, /, **more_args: Any
    ) -> Any:
        """The `data` of any query in the protocol."""
        request = Query(id=token_hex(16), what=what, args={**(args or {}), **more_args})
        return (await self._connection.request(request))["data"]

    async def preview(
        self,
        file: bytes,
        name: str = "",
        *,
        kind: str | None = None,
        encoding: str | None = None,
        pages: str | None = None,
    ) -> Any:
        """What a referee's file holds, ready to load: the `data` of the `preview` query."""
        args = {"name": name, "kind": kind, "encoding": encoding}
        if pages:
            args["pages"] = pages
        request = Query(id=token_hex(16), what="preview", args=args)
        return (await self._connection.request(request, file))["data"]

    async def upload_picture(self, file: bytes, *, page: int = 1) -> dict[str, Any]:
        """Upload a picture, or a page of a PDF. Returns `add_picture`'s arguments, less `name`."""
        request = Query(id=token_hex(16), what="upload_picture", args={"page": page})
        data = (await self._connection.request(request, file))["data"]
        return {name: data[name] for name in ("file", "width", "height")}

    async def picture(self, file: str) -> bytes:
        """The WebP bytes of a `file` that the view or the log names."""
        return b64decode((await self.query("picture", file=file))["base64"])

    async def subscribe(
        self,
        *,
        sheets: bool = False,
        awaited: bool = False,
        moves: bool | Literal["main"] = False,
        also: Sequence[str] = (),
    ) -> Projections:
        """Keep these current in `projections` and in each update, in place of any earlier choice.

        With `moves="main"`, `also` names the moves whose offers are all wanted as well.
        """
        offers = Offers(moves == "main", tuple(also)) if moves else None
        wanted = Subscribe(id="subscribe", sheets=sheets, awaited=awaited, moves=offers)
        return await self._connection.subscribe(wanted)

    async def moves(self, move: str | None = None, *, main: bool = False) -> list[MoveOffer]:
        """What this seat can do now. Asking for one move, or the `main` ones, is much quicker."""
        return list((await self.query("moves", move=move, main=main))["moves"])

    async def odds(
        self, move: str, args: Mapping[str, Any] | None = None, /, **more_args: Any
    ) -> Odds:
        """The odds of a move with these arguments, or why it would be refused."""
        odds: Odds = await self.query("odds", move=move, args={**(args or {}), **more_args})
        return odds

    async def sheets(self, *, at: int | None = None, seat: str | None = None) -> dict[str, Sheet]:
        """Each character's sheet with its sums done, by id."""
        return dict((await self.query("sheets", at=at, seat=seat))["sheets"])

    async def view_at(self, seq: int, *, seat: str | None = None) -> View:
        """The view after a row. The referee may name a seat, or "spectator", to see theirs."""
        view: View = (await self.query("view", at=seq, seat=seat))["view"]
        return view

    async def why(
        self, path: str, *, at: int | None = None, seat: str | None = None
    ) -> list[Change]:
        """Every change to a value in the view, oldest first, each with the entry behind it."""
        changes: list[Change] = []
        async for page in self._pages("why", {"path": path, "at": at, "seat": seat, "limit": 200}):
            changes[:0] = page["changes"]
        return changes

    async def chronicle(self, **filters: Any) -> AsyncIterator[Entry]:
        """The entries that pass the `chronicle` query's filters, newest first."""
        async for page in self._pages("chronicle", filters):
            for entry in page["entries"]:
                yield entry

    async def journal(
        self,
        session: int | None = None,
        *,
        format: Literal["markdown", "html"] = "markdown",
        seat: str | None = None,
    ) -> str:
        """One game session, told for reading. By default it is the latest that saw any play."""
        pages = self._pages("journal", {"session": session, "format": format, "seat": seat})
        return "".join([page["text"] async for page in pages])

    async def _pages(self, what: str, args: dict[str, Any]) -> AsyncIterator[Any]:
        page = await self.query(what, args)
        yield page
        while page["next"]:
            yield (page := await self.query(what, args | page["next"]))

    async def fork(
        self, at: int | None = None, *, name: str | None = None, host_key: str | None = None
    ) -> Invites:
        """Make a new table of the log up to a row's entry. This one is left as it is."""
        request = Fork(id=token_hex(16), at=at, name=name, key=token_hex(16), host_key=host_key)
        return invites_of(await self._connection.request(request), self._connection.link.site)

    async def delete(self, *, confirm: str) -> None:
        """Delete the table for good, and leave it. `confirm` must be its name."""
        await self._connection.request(Delete(id=token_hex(16), confirm=confirm))
        await self.close()

    async def rows(self, after: int = 0) -> AsyncIterator[Row]:
        """The log so far, as this viewer may read it."""
        async for row in self._rows(after, self.seq):
            yield row

    async def _rows(
        self, after: int, until: int, timeout: float | None = None
    ) -> AsyncIterator[Row]:
        while after < until:
            try:
                async with asyncio.timeout(timeout):
                    page = await self.query("events", after=after, limit=until - after)
            except TimeoutError:
                raise unreachable(self._connection.link.site, self._connection.trouble) from None
            for row in page["events"]:
                yield row
            after = page["events"][-1]["seq"] if page["events"] else until

    def updates(self) -> AsyncIterator[Update]:
        """Every update from this call until the table is left."""
        return self._listen(fill_gaps=True)

    def _listen(self, *, fill_gaps: bool) -> AsyncIterator[Update]:
        """The updates. Without `fill_gaps`, the rows of a long absence are not fetched."""
        listeners, queue = self._connection.listeners, asyncio.Queue[Update | None]()
        listeners.append(queue.put_nowait)
        updates = self._updates(queue, fill_gaps)
        # An iterator that is never started runs no `finally`.
        weakref.finalize(updates, listeners.remove, queue.put_nowait)
        return updates

    async def _updates(
        self, queue: "asyncio.Queue[Update | None]", fill_gaps: bool
    ) -> AsyncIterator[Update]:
        connection = self._connection
        while (not connection.ended or not queue.empty()) and (update := await queue.get()):
            if fill_gaps and isinstance(update, UpdateOverGap):
                try:
                    rows = [row async for page in connection.rows_in(update.gap) for row in page]
                except RollbookError:
                    if self._left:
                        return
                    raise
                update = Update(seq=update.seq, rows=rows, view=update.view)
            yield update
        if connection.ended and not self._left:
            raise connection.ended

    async def wait_for(self, condition: Callable[[View], object]) -> View:
        """Wait until the condition is true of the view."""
        if condition(self.view):
            return self.view
        async for update in self._listen(fill_gaps=False):
            if condition(update.view):
                return update.view
        raise self._connection.ended or AssertionError

    async def reach(self, seq: int) -> View:
        """Wait until the view includes a row, such as the last of another client's move."""
        await self.wait_for(lambda view: self.seq >= seq)
        return self.view

    async def export(self, path: str | os.PathLike[str], *, timeout: float | None = None) -> None:
        """Write the log as this viewer may read it. The file appears whole or not at all.

        `timeout` is the longest wait for one page of the log.
        """
        data = await self._exported(timeout)
        await asyncio.to_thread(write_whole, Path(path), data, private=self.role == "referee")

    async def _exported(self, timeout: float | None) -> bytes:
        connection, pin = self._connection, self._pin
        header = Header(
            table=connection.link.table,
            origin=connection.origin,
            role=connection.role,
            seat=connection.seat,
            seq=pin.seq,
            head=pin.head.hex(),
        ).with_options(self.view["table"]["options"])
        lines, pictured = [], False
        async for row in self._rows(0, pin.seq, timeout):
            lines.append(export_line(row))
            pictured = pictured or row.get("event", {}).get("type") in _NAMING_PICTURES
            if row["seq"] % STEP == 1:
                connection.on_work("Fetching the log", row["seq"], pin.seq)
        files = (await self.query("pictures", until=pin.seq))["files"] if pictured else []
        for done, file in enumerate(files):
            connection.on_work("Fetching the pictures", done, len(files))
            lines.append(picture_line(file, await self._picture_unless_lost(file)))
        return b"".join([export_line(header.with_pictures(len(files))), *lines])

    async def _picture_unless_lost(self, file: str) -> bytes:
        try:
            return await self.picture(file)
        except RollbookError as error:
            if error.code != "not_found":
                raise
            return b""

    @contextmanager
    def _reporting_to(self, progress: Progress) -> Iterator[None]:
        self._connection.on_work = progress
        try:
            yield
        finally:
            self._connection.on_work = unwatched

    async def close(self) -> None:
        self._running.cancel()
        await asyncio.wait([self._running])

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        await self.close()

    @property
    def _left(self) -> bool:
        return self._running.cancelling() > 0

    @property
    def _checked_pin(self) -> str:
        """The pin to keep for next time. It stays before any rows that are yet to be checked."""
        return str(self._connection.checker.checked_pin)

    @property
    def _pin(self) -> Pin:
        assert self._connection.checker.pin
        return self._connection.checker.pin


def _id_from(command_id: str) -> str:
    """A digest, so that text of any length will do, and a chat's ids stay out of the log."""
    if not command_id:
        raise RollbookError("invalid", "A command id must not be empty")
    return sha256(command_id.encode(errors="surrogatepass")).hexdigest()[:32]


def _named_faces(throw: Mapping[str, Any]) -> NamedFaces:
    return NamedFaces(throw["purpose"], throw["sides"], tuple(throw["faces"]))


def _revokes(row: Row, seat: str | None) -> bool:
    event = row.get("event", {})
    return event.get("type") == "link_issued" and event["revoked"] and event["seat"]["id"] == seat
