"""A connection to one table that outlives its sockets: it rejoins, catches up and resends."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, suppress
from secrets import token_hex
from typing import Any, NamedTuple

from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.client import ClientConnection

from rollbook.clients.sdk.chain_checker import ChainChecker
from rollbook.clients.sdk.errors import RollbookError, checked
from rollbook.clients.sdk.gaps import MOST_MISSED, Gap, UpdateOverGap
from rollbook.clients.sdk.links import Link
from rollbook.clients.sdk.shapes import Projections, Role, Row, Update, View
from rollbook.clients.sdk.uploads import Progress, Upload
from rollbook.clients.sdk.wire import LOST, back_off, dial, encoded, receive
from rollbook.clients.sdk.witness import Witness, wants_witnesses
from rollbook.domain.log.chain import Pin
from rollbook.projections.patches import patched
from rollbook.projections.progress import unwatched
from rollbook.server.frames import PART_BYTES, Frame, Join, Subscribe

Json = dict[str, Any]
Message = str | bytes
"""A frame, or a part of an upload."""

LONGEST_PAUSE = 1.0
"""Seconds between the pages of a gap that is being checked."""


class SeatRequest(NamedTuple):
    """An existing seat to ask for, and who is to hear the number that the referee is shown."""

    seat: str
    on_waiting: Callable[[str], object] | None


class Connection:
    view: View
    role: Role
    origin: str

    def __init__(
        self,
        link: Link,
        name: str | None,
        watch: bool,
        pin: Pin | None,
        returning: SeatRequest | None = None,
    ) -> None:
        self.link = link
        self._returning = returning
        self.seat: str | None = None
        self.public_url: str | None = None
        self.checker = ChainChecker(pin)
        self._witness = Witness(self.checker, self._wake_listeners)
        self.joined = asyncio.Event()
        self.trouble: BaseException | None = None
        self.ended: RollbookError | None = None
        self.listeners: list[Callable[[Update | None], None]] = []
        """Each hears every update, and None when the connection has ended."""
        self.on_progress: Progress | None = None
        self.on_work: Callable[[str, int, int], None] = unwatched
        """Hears how far a fork or an export has got, as `on_progress` does of an upload."""
        self.projections: Projections | None = None
        self._subscription: Subscribe | None = None
        self._subscribing = asyncio.Lock()
        self._name, self._watch = name, watch
        # With this, an invite whose welcome was lost still makes only one seat.
        self._key = token_hex(16)
        self._socket: ClientConnection | None = None
        self._gap_checks: list[asyncio.Task[None]] = []
        self._unanswered: dict[str, tuple[Message, asyncio.Future[Json]]] = {}
        # Commands over the rate limit try again one at a time, or all but one would fail again.
        self._limited = asyncio.Lock()

    @property
    def connected(self) -> bool:
        return self._socket is not None

    async def request(self, frame: Frame, file: bytes | None = None) -> Json:
        """Send until answered. An id makes a command take effect once, however often it is sent."""
        data, waits, queued = encoded(frame), back_off(), False
        in_parts = file is not None or len(data) > PART_BYTES
        upload = Upload(frame.id, data, file) if in_parts else None
        async with AsyncExitStack() as stack:
            while not self.ended:
                try:
                    if upload:
                        return await self._upload(frame.id, upload)
                    return checked(await self._exchange(frame.id, data.decode()))
                except RollbookError as error:
                    if not is_transient(error):
                        raise
                    if error.code == "rate_limited" and not queued:
                        await stack.enter_async_context(self._limited)
                        queued = True
                    wait = error.details.get("retry_after_ms", 0) / 1000
                    await asyncio.sleep(wait or next(waits))
        raise self.ended

    async def subscribe(self, wanted: Subscribe) -> Projections:
        async with self._subscribing:
            await self.request(wanted)
            self._subscription = wanted
            while self.projections is None:  # The line was lost just after the reply.
                await self.request(wanted)
            return self.projections

    async def _subscribe_again(self) -> None:
        """A subscription ends with its socket."""
        async with self._subscribing:
            if self._subscription and self.projections is None:
                with suppress(RollbookError):
                    await self.request(self._subscription)

    async def _upload(self, request_id: str, upload: Upload) -> Json:
        while True:
            reply = checked(await self._exchange(request_id, upload.next_part()))
            upload.offset = reply["offset"] if reply["type"] == "uploaded" else upload.size
            if self.on_progress:
                self.on_progress(upload.offset, upload.size)
            if reply["type"] != "uploaded":
                return reply

    async def _exchange(self, request_id: str, data: Message) -> Json:
        reply: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._unanswered[request_id] = data, reply
        try:
            if self._socket:
                with suppress(*LOST):
                    await self._socket.send(data)
            return await reply
        finally:
            del self._unanswered[request_id]

    async def run(self) -> None:
        waits = back_off()
        try:
            while True:
                try:
                    async with await dial(self.link.site) as socket:
                        early = await self._join(socket)
                        waits = back_off()
                        await self._listen(socket, early)
                except (*LOST, RollbookError) as error:
                    if isinstance(error, RollbookError) and not is_transient(error):
                        raise
                    self.trouble = error
                finally:
                    self._witness.hang_up()
                await asyncio.sleep(next(waits))
        except RollbookError as error:
            self.ended = error
        except Exception as error:
            self.ended = RollbookError("closed", f"The server broke the protocol: {error!r}")
        finally:
            self.ended = self.ended or RollbookError("closed", "This table has been left")
            for check in self._gap_checks:
                check.cancel()
            for _, reply in self._unanswered.values():
                if not reply.done():
                    reply.set_exception(self.ended)
            self._tell(None)

    async def _join(self, socket: ClientConnection) -> list[Json]:
        """Join and read the rows that were missed. Returns the frames that came in meanwhile."""
        early: list[Json] = []

        async def ask(frame: Frame) -> Json:
            await socket.send(encoded(frame), text=True)
            while (reply := await receive(socket)).get("id") != frame.id:
                early.append(reply)
            return checked(reply)

        pin = self.checker.pin
        back = self._returning
        welcome = await ask(
            Join(
                id="join",
                table=self.link.table,
                token=self.link.token,
                name=self._name,
                key=self._key,
                watch=self._watch,
                after=pin.seq if pin else None,
                head=pin.head.hex() if pin else None,
                seat=back.seat if back else None,
            )
        )
        if back and welcome["type"] == "waiting":
            if back.on_waiting:
                back.on_waiting(welcome["number"])
                self._returning = back._replace(on_waiting=None)
            raise RollbookError("unavailable", "The referee has yet to let you in")
        self.link = self.link._replace(token=welcome["seat_token"] or self.link.token)
        self.seat, self.role, self.origin = welcome["seat"], welcome["role"], welcome["origin"]
        self.public_url = welcome.get("public_url")

        if pin and welcome["resumed"] and welcome["seq"] - pin.seq > MOST_MISSED:
            self.projections = None
            self._pass_over(Gap(pin, _pin_of(welcome)), welcome["view"])
        else:
            missed: list[Row] = []
            if pin and welcome["resumed"]:
                missed = [
                    row async for rows in Gap(pin, _pin_of(welcome)).pages(ask) for row in rows
                ]
            self.projections = None
            self._advance(welcome, missed, welcome["view"])
        if self._owes_pledge:
            # Before anyone hears of the join, so that the very next roll has this witness.
            await socket.send(encoded(self._witness.pledge()), text=True)
            while (frame := await receive(socket)).get("id") != "witness":
                early.append(frame)
            early.append(frame)
        self.joined.set()
        return early

    @property
    def _witnessing(self) -> bool:
        return self.role == "player" and self.seat is not None

    @property
    def _owes_pledge(self) -> bool:
        return self._witnessing and not self._witness.pledged and wants_witnesses(self.view)

    async def _bear_witness(self, socket: ClientConnection, frame: Json) -> None:
        """Answer a call, or make a pledge if the table has begun to want witnesses."""
        reply = None
        if frame["type"] == "witness_call":
            reply = self._witness.answer(frame["seq"], frame["seal"])
        elif frame["type"] == "error" and frame.get("id") == "witness":
            self._witness.refused(frame["message"])
        elif self._owes_pledge:
            reply = self._witness.pledge()
        if reply:
            await socket.send(encoded(reply), text=True)

    def _pass_over(self, gap: Gap, view: View) -> None:
        """Come back at once, and check the rows that were missed while play goes on."""
        self.checker.pass_over(gap)
        self.view = view
        self._gap_checks.append(asyncio.create_task(self._check(gap, self.joined.is_set())))
        self._tell(UpdateOverGap(seq=gap.until.seq, rows=[], view=view, gap=gap))

    async def _check(self, gap: Gap, rolls_too: bool) -> None:
        asked = time.monotonic()
        try:
            async for rows in self.rows_in(gap):
                if rolls_too:
                    self.checker.check_rolls(rows, self.seat)
                # Half of the time, so that this seat's share of the server is left for its moves.
                await asyncio.sleep(min(LONGEST_PAUSE, time.monotonic() - asked))
                asked = time.monotonic()
        except RollbookError as error:
            self.checker.warn(
                f"The log after the pin {gap.after} cannot be checked. {error.message}"
            )
        else:
            self.checker.unchecked.remove(gap)

    def rows_in(self, gap: Gap) -> AsyncIterator[list[Row]]:
        return self.checker.checking(gap, gap.pages(self.request))

    async def _listen(self, socket: ClientConnection, early: list[Json]) -> None:
        # From here on `request` sends for itself. Resending runs beside reading, so that a long
        # queue cannot leave both ends waiting for the other to read.
        resend, self._socket = [data for data, _ in self._unanswered.values()], socket
        sending = asyncio.create_task(_send_all(socket, resend))
        subscribing = asyncio.create_task(self._subscribe_again())
        frame: Json = {}
        try:
            for frame in early:
                self._hear(frame)
                await self._bear_witness(socket, frame)
            while True:
                self._hear(frame := await receive(socket))
                await self._bear_witness(socket, frame)
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == CloseCode.MESSAGE_TOO_BIG:
                self._give_up_on_largest(frame)
            raise
        finally:
            self._socket = None
            sending.cancel()
            subscribing.cancel()

    def _hear(self, frame: Json) -> None:
        renewed = self._subscription and self.projections is None
        if "projections" in frame:
            self.projections = patched(self.projections or {}, frame["projections"])
        if frame["type"] == "subscribed" and renewed:
            self._tell(self._update(frame["seq"], []))
        if frame["type"] == "update":
            self._advance(frame, frame["events"], patched(self.view, frame["patch"]))
        elif frame["type"] == "progress":
            self.on_work(frame["doing"], frame["done"], frame["total"])
        elif frame.get("id") in self._unanswered:
            _, reply = self._unanswered[frame["id"]]
            if not reply.done():
                reply.set_result(frame)

    def _advance(self, frame: Json, rows: list[Row], view: View) -> None:
        self.checker.follow(rows, _pin_of(frame))
        news = self.joined.is_set() and (rows or view != self.view)
        self.view = view
        if self.joined.is_set() and self._witnessing:
            seat = view["seats"][self.seat or ""]
            self._witness.check(rows, frame["seq"], dict(seat), wants_witnesses(view))
        if news:
            self.checker.check_rolls(rows, self.seat)
            self._tell(self._update(frame["seq"], rows))

    def _update(self, seq: int, rows: list[Row]) -> Update:
        return Update(seq=seq, rows=rows, view=self.view, projections=self.projections)

    def _wake_listeners(self) -> None:
        assert self.checker.pin
        self._tell(self._update(self.checker.pin.seq, []))

    def _tell(self, update: Update | None) -> None:
        for listener in list(self.listeners):
            listener(update)

    def _give_up_on_largest(self, last_heard: Json) -> None:
        """Fail the largest waiting request.

        Resending an oversized frame would close every later connection too.
        """
        waiting = [each for each in self._unanswered.values() if not each[1].done()]
        if waiting:
            data, reply = max(waiting, key=lambda each: len(each[0]))
            message = f"The server takes no frame as large as {len(data):,} bytes"
            if last_heard.get("code") == "too_large" and last_heard.get("id") is None:
                message += f". {last_heard['message']}"
            reply.set_exception(RollbookError("too_large", message))


def _pin_of(frame: Json) -> Pin:
    return Pin(frame["seq"], bytes.fromhex(frame["head"]))


def is_transient(error: RollbookError) -> bool:
    """Whether asking again may work. An error that names a damaged row will not go away."""
    return error.code in ("unavailable", "rate_limited") and "seq" not in error.details


async def _send_all(socket: ClientConnection, frames: list[Message]) -> None:
    with suppress(*LOST):
        for frame in frames:
            await socket.send(frame)
