"""One websocket, with bounds on what it may send and on what may pile up for it."""

import asyncio
import time
from typing import Any

import msgspec
import structlog
from websockets import Frame, Opcode, PayloadTooBig
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.protocol import Event

from rollbook.domain.errors import Rejection, TooLarge

log = structlog.get_logger()

CLOSE_SECONDS = 2
MOST_SCRAPS = 500
"""Pings, pongs and pieces of frames in one second. No request's limit counts these."""
SMALL_PIECE = 1024

encode = msgspec.json.Encoder().encode


def error_frame(request_id: str | None, error: Rejection) -> dict[str, Any]:
    frame = {"type": "error", "id": request_id, "code": error.code, "message": error.message}
    return {**frame, **error.details}


class Socket(ServerConnection):
    """Covers what the websocket library handles before a frame reaches the gateway."""

    oversized = TooLarge("That frame is too large")
    _told = False
    _second = _scraps = 0

    def send_data(self) -> None:
        # The library refuses a frame by its header, unread. Its close waits here to be sent.
        if isinstance(self.protocol.parser_exc, PayloadTooBig) and not self._told:
            self._told = True
            error = Frame(Opcode.TEXT, encode(error_frame(None, self.oversized)))
            self.transport.write(error.serialize(mask=False))
        super().send_data()

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame) and _scrap(event):
            second = int(time.monotonic())
            self._second, self._scraps = second, 1 + self._scraps * (second == self._second)
            if self._scraps > MOST_SCRAPS:
                self.transport.abort()
                return
        super().process_event(event)


def _scrap(frame: Frame) -> bool:
    whole = frame.fin and frame.opcode in (Opcode.TEXT, Opcode.BINARY)
    return not whole and len(frame.data) < SMALL_PIECE


class Client:
    def __init__(self, socket: Socket, max_unsent: int) -> None:
        self._socket = socket
        self._max_unsent = max_unsent
        self._largest = 0
        self._closing: asyncio.Task[None] | None = None

    @property
    def closing(self) -> bool:
        return self._closing is not None or self._socket.transport.is_closing()

    def limit_frames(self, most: int, refusal: TooLarge) -> None:
        self._socket.protocol.max_message_size = most
        self._socket.oversized = refusal

    def send(self, frame: bytes) -> None:
        """Never waits, so that frames keep their order and a slow reader holds up nobody."""
        if self.closing:
            return
        transport = self._socket.transport
        waiting = transport.get_write_buffer_size()
        self._largest = max(self._largest if waiting else 0, len(frame))
        if waiting + len(frame) - self._largest > self._max_unsent:
            log.warning("dropped a client that is not reading", limit_bytes=self._max_unsent)
            transport.abort()
        else:
            broadcast((self._socket,), frame, text=True)

    def close(self, code: int, error: Rejection | None = None) -> None:
        if self.closing:
            return
        if error:
            self.send(encode(error_frame(None, error)))
        self._closing = asyncio.create_task(self._close(code))

    async def _close(self, code: int) -> None:
        # A reader that has stalled would make a polite close wait for ever.
        try:
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._socket.close(code)
        except TimeoutError:
            self._socket.transport.abort()
