"""The websocket under the SDK, and how long to wait before trying it again."""

import asyncio
import random
import time
from collections.abc import Iterator
from ipaddress import ip_address
from typing import Any

import msgspec
from websockets import ConnectionClosed, InvalidHandshake, InvalidProxy, InvalidURI
from websockets.asyncio.client import ClientConnection, connect
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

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
    proxy = None
    try:
        proxy = _proxy_for(site)
        return await connect(
            _socket_url(site),
            proxy=proxy,
            max_size=None,
            compression=None,
            close_timeout=2,
            ping_interval=PING_SECONDS,
            ping_timeout=None,
            create_connection=_Socket,
        )
    except (InvalidProxy, ImportError, InvalidURI, ValueError) as error:
        if not proxy:
            raise RollbookError("invalid", f"{site} is not a server's address: {error}") from None
        # The library's own message quotes the proxy's password.
        cause = error.msg if isinstance(error, InvalidProxy) else error
        raise RollbookError("invalid", _through_proxy(site, proxy, cause)) from None


def _socket_url(site: str) -> str:
    return "ws" + site.removeprefix("http") + "/ws"


def _proxy_for(site: str) -> str | None:
    """The library's choice, except that it would send even a loopback connection to a proxy."""
    uri = parse_uri(_socket_url(site))
    try:
        local = ip_address(uri.host).is_loopback or ip_address(uri.host).is_unspecified
    except ValueError:
        local = uri.host.rpartition(".")[2] == "localhost"
    return None if local else get_proxy(uri)


def _through_proxy(site: str, proxy: str, cause: object) -> str:
    return (
        f"Cannot reach {site} through the proxy {proxy.rpartition('@')[2]}, which this computer's "
        f"settings name: {cause}. Check https_proxy and the like, or add the server to no_proxy"
    )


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
    reason = str(cause or "") or "it does not answer"
    if proxy := _proxy_for(site):
        return RollbookError("unavailable", _through_proxy(site, proxy, reason))
    return RollbookError("unavailable", f"Cannot reach {site}: {reason}")
