"""The websocket side of the gateway: it lets clients in, and sends them away in good order."""

import asyncio
from contextlib import suppress

from websockets import CloseCode
from websockets.asyncio.server import ServerConnection

from rollbook.domain.errors import RateLimited
from rollbook.server import metrics
from rollbook.server.gateway.connection import ConnectionHandler
from rollbook.server.gateway.upload_rooms import UploadRooms
from rollbook.server.limits.cpu import CpuShares
from rollbook.server.requests.opened_exports import ExportCache, OpenedExport
from rollbook.server.tables.manager import TableManager
from rollbook.server.transport.client import Client
from rollbook.server.transport.sockets import Socket


class Gateway:
    """Accepts websockets within the limits of their address, and drains them when stopping."""

    def __init__(self, manager: TableManager) -> None:
        self._manager = manager
        settings = manager.settings
        self._cpu_shares = CpuShares(settings)
        self._export_cache = ExportCache(
            settings.max_open_bytes,
            settings.max_opened_bytes,
            settings.max_page_bytes,
            manager.long_work,
        )
        self._upload_rooms = UploadRooms(settings)
        self._clients: set[Client] = set()
        self._draining = False
        metrics.CONNECTIONS.set_function(lambda: len(self._clients))

    async def handle_connection(self, socket: ServerConnection) -> None:
        assert isinstance(socket, Socket)
        assert socket.request
        address_limits = self._manager.address_limits
        peer = socket.remote_address[0] if socket.remote_address else ""
        address = address_limits.of(peer, socket.request.headers.get_all("X-Forwarded-For"))
        socket.max_unsent = self._manager.settings.max_unsent_bytes
        client = Client(socket, address, self._manager.outbox)
        try:
            address_limits.arrive(address)
        except RateLimited as refusal:
            # In a frame, because a browser does not show a page the status of a failed handshake.
            metrics.DROPPED.labels("connections").inc()
            client.close(CloseCode.TRY_AGAIN_LATER, refusal)
            await socket.wait_closed()
            return
        self._clients.add(client)
        if self._draining:
            client.close(CloseCode.GOING_AWAY)
        export = OpenedExport(self._export_cache)
        watchdog = asyncio.create_task(
            socket.drop_when_silent(2 * self._manager.settings.ping_seconds)
        )
        try:
            await ConnectionHandler(
                self._manager, self._cpu_shares, self._upload_rooms, export, client
            ).run()
        finally:
            watchdog.cancel()
            self._clients.discard(client)
            address_limits.leave(address)

    async def drain(self, seconds: float) -> None:
        """Answer the requests in hand. Clients resend the rest to another gateway."""
        self._draining = True
        clients = list(self._clients)
        for client in clients:
            client.close_after_reply(CloseCode.GOING_AWAY)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                for client in clients:
                    await client.socket.wait_closed()
