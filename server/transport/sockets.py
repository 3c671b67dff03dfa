"""One websocket's frames, with bounds on what may come in and on what may pile up to go out."""

import asyncio
import time
from collections import deque
from struct import pack
from typing import Any

import msgspec
import structlog
from websockets import Frame, Opcode, PayloadTooBig
from websockets.asyncio.server import ServerConnection
from websockets.frames import DATA_OPCODES, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import Event, State

from rollbook.domain.errors import Rejection, TooLarge
from rollbook.server import metrics

log = structlog.get_logger()

MOST_UNREAD = 4
"""Messages. Beyond this the socket is not read, so that a flood waits at its sender."""
MOST_SCRAPS = 500
"""In one second: pings, pongs, small pieces of frames, and frames too small to be a request."""
SMALL_PIECE = 1024
SMALLEST_REQUEST = 20
SLICE = 16 * 1024

# RFC 6455, section 5.2.
_WHOLE_TEXT = 0x81
_MASKED = 0x80
_TWO_BYTES, _EIGHT_BYTES = 126, 127

encode = msgspec.json.Encoder().encode


def error_frame(request_id: str | None, error: Rejection) -> dict[str, Any]:
    frame = {"type": "error", "id": request_id, "code": error.code, "message": error.message}
    return {**frame, **error.details}


def framed(message: bytes) -> bytes:
    """As it goes on the wire. No connection is compressed, so the same bytes serve them all."""
    size = len(message)
    if size < _TWO_BYTES:
        return pack(">BB", _WHOLE_TEXT, size) + message
    if size < 2**16:
        return pack(">BBH", _WHOLE_TEXT, _TWO_BYTES, size) + message
    return pack(">BBQ", _WHOLE_TEXT, _EIGHT_BYTES, size) + message


class Binary(bytes):
    """A message that did not come as text."""


class Socket(ServerConnection):
    """The library does the handshake, pings, closing and every frame that is out of the ordinary.

    Its parser and queue cost about as much as the rules do for a roll. So messages wait here, and
    a read that is just one short text frame goes round the parser.
    """

    oversized = TooLarge("That frame is too large")
    max_unsent = 0
    ending = False
    """Once set, nothing more is written but the close."""

    _lost = _held_back = _binary = False
    _second = _scraps = _largest = 0
    _unparsed = 0
    """Bytes that the parser has been given and has made no frame of. It errs on the high side."""
    _message: bytearray | None = None
    """One that comes in several frames, so far. Only bytes count against its limit, not frames."""
    _reader: asyncio.Future[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._unread: deque[bytes] = deque()
        super().connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._lost = True
        self._wake_reader()

    async def next_message(self) -> bytes | None:
        """None when the connection is lost."""
        while not (self._unread or self._lost):
            if self._held_back and not self.transport.is_closing():
                self._held_back = False
                self.transport.resume_reading()
            self._reader = self.loop.create_future()
            await self._reader
        return None if self._lost else self._unread.popleft()

    def put(self, data: bytes) -> None:
        """Never waits, so that frames keep their order and a slow reader holds up nobody."""
        transport = self.transport
        if self.ending or transport.is_closing():
            return
        if self.paused:
            self._largest = max(self._largest, len(data))
            if transport.get_write_buffer_size() + len(data) - self._largest > self.max_unsent:
                log.warning("dropped a client that is not reading", limit_bytes=self.max_unsent)
                metrics.DROPPED.labels("not_reading").inc()
                transport.abort()
                return
        transport.write(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._largest = self.transport.get_write_buffer_size()

    def send_data(self) -> None:
        # The library refuses a frame by its header, unread. Its close waits here to be sent.
        if self.protocol.state > State.OPEN and not self.ending:
            self.ending = True
            if isinstance(self.protocol.parser_exc, PayloadTooBig):
                self.transport.write(framed(encode(error_frame(None, self.oversized))))
        super().send_data()

    def data_received(self, data: bytes) -> None:
        if not self.request:
            data = self._after_handshake(data)
        elif self._message is None and not (self._unparsed or self.ending):
            text = _sole_text(data, self.protocol.max_message_size or len(data))
            if text:
                self._deliver(text)
                return
        # One read can hold 40,000 scraps, and there is no need to parse them all.
        for start in range(0, len(data), SLICE):
            if not self.transport.is_closing():
                piece = data[start : start + SLICE]
                self._unparsed += len(piece)
                super().data_received(piece)

    def process_event(self, event: Event) -> None:
        if not isinstance(event, Frame):
            super().process_event(event)
            return
        self._unparsed -= _least_on_the_wire(len(event.data))
        if _scrap(event) and self._floods():
            return
        if event.opcode not in DATA_OPCODES:
            super().process_event(event)
            return
        if self._message is None:
            self._message, self._binary = bytearray(), event.opcode is Opcode.BINARY
        self._message += event.data
        if event.fin:
            whole, self._message = self._message, None
            self._deliver(Binary(whole) if self._binary else bytes(whole))

    def _after_handshake(self, data: bytes) -> bytes:
        """The parser gets the request line by line, so that we know where the frames begin."""
        while data and not (self.request or self.protocol.eof_sent):
            line, end, data = data.partition(b"\n")
            super().data_received(line + end)
        return data

    def _floods(self) -> bool:
        second = int(time.monotonic())
        # While the client is not reading, the pongs that we owe it pile up too.
        if second != self._second and not self.paused:
            self._second, self._scraps = second, 0
        self._scraps += 1
        if self._scraps > MOST_SCRAPS and not self.transport.is_closing():
            metrics.DROPPED.labels("flooding").inc()
            self.transport.abort()
        return self._scraps > MOST_SCRAPS

    def _deliver(self, message: bytes) -> None:
        self._unread.append(message)
        if len(self._unread) > MOST_UNREAD and not (self._held_back or self.transport.is_closing()):
            self._held_back = True
            self.transport.pause_reading()
        self._wake_reader()

    def _wake_reader(self) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(None)


def _sole_text(data: bytes, most: int) -> bytes | None:
    """The message, if these bytes are exactly one short text frame from a client."""
    if len(data) < SMALLEST_REQUEST or data[0] != _WHOLE_TEXT:
        return None
    size, start = data[1] - _MASKED, 6
    if size >= _TWO_BYTES:
        size, start = data[2] << 8 | data[3] if size == _TWO_BYTES else 0, 8
    if start + size != len(data) or not SMALLEST_REQUEST <= size <= most:
        return None
    return apply_mask(data[start:], data[start - 4 : start])


def _least_on_the_wire(size: int) -> int:
    return size + (6 if size < _TWO_BYTES else 8 if size < 2**16 else 14)


def _scrap(frame: Frame) -> bool:
    whole = frame.fin and frame.opcode in (Opcode.TEXT, Opcode.BINARY)
    return len(frame.data) < (SMALLEST_REQUEST if whole else SMALL_PIECE)
