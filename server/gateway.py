"""The websocket side of the gateway: one conversation with each client."""

import asyncio
from contextlib import suppress
from typing import Any

import structlog
from redis.exceptions import RedisError
from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection

from rollbook.domain.errors import Invalid, Rejection, Unauthorized, Unavailable
from rollbook.server import commands, intake, queries, seating
from rollbook.server.client import Client, Socket, encode, error_frame
from rollbook.server.frames import Command, Create, Join, Request
from rollbook.server.hall import Hall
from rollbook.server.logs import log_fault
from rollbook.server.table import Table

log = structlog.get_logger()


class Gateway:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._clients: set[Client] = set()

    async def converse(self, socket: ServerConnection) -> None:
        assert isinstance(socket, Socket)
        client = Client(socket, self._hall.settings.max_unsent_bytes)
        conversation = _Conversation(self._hall, client)
        self._clients.add(client)
        try:
            with suppress(ConnectionClosed):
                await conversation.run(socket)
        finally:
            self._clients.discard(client)
            if conversation.table:
                conversation.table.room.leave(client)

    def send_everyone_away(self) -> None:
        for client in self._clients:
            client.close(CloseCode.GOING_AWAY)


class _Conversation:
    def __init__(self, hall: Hall, client: Client) -> None:
        self.table: Table | None = None
        self._hall = hall
        self._settings = hall.settings
        self._client = client
        self._referee = False
        client.limit_frames(hall.settings.max_frame_bytes, intake.oversized(hall.settings))

    async def run(self, socket: ServerConnection) -> None:
        deadline = asyncio.get_running_loop().call_later(
            self._settings.join_seconds, self._too_slow
        )
        try:
            # One frame at a time, so that a client's commands take effect in the order sent.
            async for message in socket:
                if not self._client.closing:
                    await self._hear(message)
        finally:
            deadline.cancel()

    def _too_slow(self) -> None:
        if self.table is None:
            late = f"A connection must join a table within {self._settings.join_seconds:g} seconds"
            self._client.close(CloseCode.POLICY_VIOLATION, Unauthorized(late))

    async def _hear(self, message: str | bytes) -> None:
        settings, request_id = self._settings, None
        size = len(message.encode() if isinstance(message, str) else message)
        try:
            frame = intake.decode(message, settings)
            request_id = intake.id_of(frame)
            importing = self._referee and intake.is_import(frame)
            if size > settings.max_frame_bytes and not importing:
                self._client.close(CloseCode.MESSAGE_TOO_BIG, intake.oversized(settings))
                return
            reply = await self._handle(intake.request_of(frame, settings, importing=importing))
        except Rejection as rejection:
            reply = error_frame(request_id, rejection)
        except RedisError as error:
            log.warning("the store failed", error=type(error).__name__)
            unknown = "The store is not available, so the outcome is unknown; resend the same id"
            reply = error_frame(request_id, Unavailable(unknown))
        except Exception as error:
            log_fault(error)
            reply = error_frame(request_id, Unavailable("The server failed; resend the same id"))
        if reply:
            self._client.send(encode(reply))

    async def _handle(self, request: Request) -> dict[str, Any] | None:
        if isinstance(request, Create):
            return await seating.create(self._hall, request)
        if isinstance(request, Join):
            if self.table:
                raise Invalid("This connection has joined already; open another to join again")
            self.table = await seating.join(self._hall, self._client, request)
            if self.table.room.guests[self._client].grant.role == "referee":
                self._referee, settings = True, self._settings
                most = max(settings.max_frame_bytes, settings.max_import_bytes)
                self._client.limit_frames(most, intake.oversized(settings))
            return None
        if self.table is None:
            raise Unauthorized("Join a table first")
        if isinstance(request, Command):
            return await commands.play(self.table, self._client, request)
        return await queries.answer(self.table, self._client, request)
