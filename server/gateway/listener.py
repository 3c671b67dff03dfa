"""The websocket side of the gateway: it lets clients in, and sends them away in good order."""

import asyncio
from contextlib import suppress

from websockets import CloseCode
from websockets.asyncio.server import ServerConnection

from rollbook.domain.errors import RateLimited
from rollbook.server import metrics
from rollbook.server.gateway.connection import Conversation
from rollbook.server.limits.cpu import Shares
from rollbook.server.requests.opened_exports import Reading, ReadingRoom
from rollbook.server.tables.loaded import Hall
from rollbook.server.transport.client import Client
from rollbook.server.transport.sockets import Socket


class Gateway:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        settings = hall.settings
        self._shares = Shares(settings)
        self._reading_room = ReadingRoom(
            settings.max_open_bytes, settings.max_opened_bytes, settings.max_page_bytes
        )
        self._clients: set[Client] = set()
        self._draining = False
        metrics.CONNECTIONS.set_function(lambda: len(self._clients))

    async def converse(self, socket: ServerConnection) -> None:
        assert isinstance(socket, Socket)
        assert socket.request
        addresses = self._hall.addresses
        peer = socket.remote_address[0] if socket.remote_address else ""
        address = addresses.of(peer, socket.request.headers.get_all("X-Forwarded-For"))
        socket.max_unsent = self._hall.settings.max_unsent_bytes
        client = Client(socket, address, self._hall.outbox)
        try:
            addresses.arrive(address)
        except RateLimited as refusal:
            # In a frame, because a browser does not show a page the status of a failed handshake.
            metrics.DROPPED.labels("connections").inc()
            client.close(CloseCode.TRY_AGAIN_LATER, refusal)
            await socket.wait_closed()
            return
        self._clients.add(client)
        if self._draining:
            client.close(CloseCode.GOING_AWAY)
        try:
            await Conversation(self._hall, self._shares, Reading(self._reading_room), client).run()
        finally:
            self._clients.discard(client)
            addresses.leave(address)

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
