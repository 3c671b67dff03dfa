"""One websocket, with bounds on what it may send and on what may pile up for it."""

import asyncio
import time
from struct import pack
from typing import Any

import msgspec
import structlog
from websockets import Frame, Opcode, PayloadTooBig
from websockets.asyncio.server import ServerConnection
from websockets.protocol import Event, State

from rollbook.domain.errors import Rejection, TooLarge
from rollbook.server import metrics

log = structlog.get_logger()

CLOSE_SECONDS = 2
MOST_SCRAPS = 500
"""In one second: pings, pongs, small pieces of frames, and frames too small to be a request."""
SMALL_PIECE = 1024
SMALLEST_REQUEST = 20
SLICE = 16 * 1024
MOST_HELD = 16 * 1024
"""Bytes that may wait for the outbox."""

_OPEN = State.OPEN
_WHOLE_TEXT = 0x81
"""The first byte of an unfragmented text frame: RFC 6455, section 5.2."""

encode = msgspec.json.Encoder().encode


def error_frame(request_id: str | None, error: Rejection) -> dict[str, Any]:
    frame = {"type": "error", "id": request_id, "code": error.code, "message": error.message}
    return {**frame, **error.details}


def framed(message: bytes) -> bytes:
    """As it goes on the wire. No connection is compressed, so the same bytes serve them all."""
    size = len(message)
    if size < 126:
        return pack(">BB", _WHOLE_TEXT, size) + message
    if size < 2**16:
        return pack(">BBH", _WHOLE_TEXT, 126, size) + message
    return pack(">BBQ", _WHOLE_TEXT, 127, size) + message


class Socket(ServerConnection):
    """Covers what the websocket library handles before a frame reaches the gateway."""

    oversized = TooLarge("That frame is too large")
    _told = False
    _second = _scraps = 0

    def data_received(self, data: bytes) -> None:
        # One read can hold 40,000 scraps, and there is no need to parse them all.
        for start in range(0, len(data), SLICE):
            if not self.transport.is_closing():
                super().data_received(data[start : start + SLICE])

    def send_data(self) -> None:
        # The library refuses a frame by its header, unread. Its close waits here to be sent.
        if isinstance(self.protocol.parser_exc, PayloadTooBig) and not self._told:
            self._told = True
            self.transport.write(framed(encode(error_frame(None, self.oversized))))
        super().send_data()

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame) and _scrap(event):
            second = int(time.monotonic())
            # While the client is not reading, the pongs that we owe it pile up too.
            if second != self._second and not self.paused:
                self._second, self._scraps = second, 0
            self._scraps += 1
            if self._scraps > MOST_SCRAPS:
                if not self.transport.is_closing():
                    metrics.DROPPED.labels("flooding").inc()
                    self.transport.abort()
                return
        super().process_event(event)


def _scrap(frame: Frame) -> bool:
    whole = frame.fin and frame.opcode in (Opcode.TEXT, Opcode.BINARY)
    return len(frame.data) < (SMALLEST_REQUEST if whole else SMALL_PIECE)


class Outbox:
    """Puts off writing to sockets until the loop has run everything else that is ready.

    An update and its ack then share a system call, and the rules run for table after table with
    no system calls between them to empty the processor's caches.
    """

    def __init__(self) -> None:
        self._clients: list[Client] = []

    def add(self, client: "Client") -> None:
        if not self._clients:
            asyncio.get_running_loop().call_soon(self._flush)
        self._clients.append(client)

    def _flush(self) -> None:
        clients, self._clients = self._clients, []
        for client in clients:
            client.flush()


class Client:
    def __init__(self, socket: Socket, address: str, max_unsent: int, outbox: Outbox) -> None:
        self.address = address
        self.owed_reply = False
        self._farewell: tuple[int, Rejection | None] | None = None
        self._socket, self._transport, self._protocol = socket, socket.transport, socket.protocol
        self._max_unsent = max_unsent
        self._largest = 0
        self._outbox = outbox
        self._held = b""
        self._closing: asyncio.Task[None] | None = None

    @property
    def closing(self) -> bool:
        return self._closing is not None or self._transport.is_closing()

    def limit_frames(self, most: int, refusal: TooLarge) -> None:
        self._protocol.max_message_size = most
        self._socket.oversized = refusal

    def send(self, frame: bytes) -> None:
        self.write(framed(frame))

    def write(self, data: bytes) -> None:
        """Never waits, so that frames keep their order and a slow reader holds up nobody."""
        if not self._held:
            self._outbox.add(self)
        self._held += data
        if len(self._held) > MOST_HELD:
            self.flush()

    def flush(self) -> None:
        data, self._held = self._held, b""
        transport = self._transport
        if not data or self._closing or transport.is_closing() or self._protocol.state is not _OPEN:
            return
        if waiting := transport.get_write_buffer_size():
            self._largest = max(self._largest, len(data))
            if waiting + len(data) - self._largest > self._max_unsent:
                log.warning("dropped a client that is not reading", limit_bytes=self._max_unsent)
                metrics.DROPPED.labels("not_reading").inc()
                transport.abort()
                return
        else:
            self._largest = len(data)
        transport.write(data)

    def reply(self, frame: bytes | None) -> None:
        self.owed_reply = False
        if frame:
            self.send(frame)
        if self._farewell:
            self.close(*self._farewell)

    def close_after_reply(self, code: int, error: Rejection | None = None) -> None:
        if self.owed_reply:
            self._farewell = code, error
        else:
            self.close(code, error)

    async def wait_closed(self) -> None:
        await self._socket.wait_closed()

    def close(self, code: int, error: Rejection | None = None) -> None:
        if self.closing:
            return
        if error:
            self.send(encode(error_frame(None, error)))
        self.flush()
        self._closing = asyncio.create_task(self._close(code))

    async def _close(self, code: int) -> None:
        # A reader that has stalled would make a polite close wait for ever.
        try:
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._socket.close(code)
        except TimeoutError:
            self._transport.abort()
