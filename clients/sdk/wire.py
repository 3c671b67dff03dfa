"""The websocket under the SDK, and how long to wait before trying it again."""

import asyncio
import random
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import msgspec
from websockets import ConnectionClosed, InvalidHandshake, InvalidURI
from websockets.asyncio.client import ClientConnection, connect

from rollbook.clients.sdk.errors import RollbookError
from rollbook.server.frames import Frame

LOST = (OSError, ConnectionClosed, InvalidHandshake, EOFError)
PING_SECONDS = 20


class _Socket(ClientConnection):
    """Takes any bytes as a sign of life. The library waits for a pong, behind a large frame."""

    _heard_at = 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._heard_at = time.monotonic()
        self._drop_if_silent()

    def data_received(self, data: bytes) -> None:
        self._heard_at = time.monotonic()
        super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watchdog.cancel()
        super().connection_lost(exc)

    def _drop_if_silent(self) -> None:
        if (left := self._heard_at + 2 * PING_SECONDS - time.monotonic()) > 0:
            self._watchdog = asyncio.get_running_loop().call_later(left, self._drop_if_silent)
        else:
            self.transport.abort()


async def dial(site: str) -> ClientConnection:
    try:
        # The library would send even a loopback connection to a proxy named in the environment.
        local = urlsplit(site).hostname in ("localhost", "127.0.0.1", "::1")
        url = "ws" + site.removeprefix("http") + "/ws"
        return await connect(
            url,
            proxy=None if local else True,
            max_size=None,
            compression=None,
            close_timeout=2,
            ping_interval=PING_SECONDS,
            ping_timeout=None,
            create_connection=_Socket,
        )
    except (InvalidURI, ValueError) as error:
        raise RollbookError("invalid", f"{site} is not a server's address: {error}") from None


def encoded(frame: Frame) -> bytes:
    try:
        return msgspec.json.encode(frame)
    except (TypeError, ValueError, RecursionError) as error:
        raise RollbookError("invalid", f"That cannot be sent as JSON: {error}") from None


async def receive(socket: ClientConnection) -> dict[str, Any]:
    frame: dict[str, Any] = msgspec.json.decode(await socket.recv(decode=False))
    return frame


def back_off() -> Iterator[float]:
    """Growing waits, spread out so that a whole table does not come back in the same instant."""
    wait = 0.1
    while True:
        yield wait * random.uniform(0.5, 1)
        wait = min(5, wait * 2)


def unreachable(site: str, cause: BaseException | None) -> RollbookError:
    if isinstance(cause, RollbookError):
        return cause
    return RollbookError("unavailable", f"Cannot reach {site}: {cause or 'it does not answer'}")
