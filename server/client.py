"""One websocket, with a bound on what may pile up for it."""

import asyncio
from typing import Any

import msgspec
import structlog
from websockets.asyncio.server import ServerConnection, broadcast

from rollbook.domain.errors import Rejection

log = structlog.get_logger()

CLOSE_SECONDS = 2

encode = msgspec.json.Encoder().encode


def error_frame(request_id: str | None, error: Rejection) -> dict[str, Any]:
    frame = {"type": "error", "id": request_id, "code": error.code, "message": error.message}
    return {**frame, **error.details}


class Client:
    def __init__(self, socket: ServerConnection, max_unsent: int) -> None:
        self._socket = socket
        self._max_unsent = max_unsent
        self._largest = 0
        self._closing: asyncio.Task[None] | None = None

    @property
    def closing(self) -> bool:
        return self._closing is not None or self._socket.transport.is_closing()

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
