"""A client as the gateway deals with it: what it is sent and when, and how it is sent away."""

import asyncio
from collections.abc import Iterable

from rollbook.domain.errors import Rejection, TooLarge
from rollbook.server.frames import PART_BYTES
from rollbook.server.transport.sockets import Socket, encode, error_frame, framed, framed_in_parts

CLOSE_SECONDS = 2
MOST_HELD = 64 * 1024
"""Bytes that may wait in the outbox, counting a frame once however many clients it is for."""


class Outbox:
    """Puts off writing to sockets until the loop has run everything else that is ready.

    An update and its ack then share a system call, and the rules run for table after table with
    no system calls between them to empty the processor's caches.
    """

    def __init__(self) -> None:
        self._held: dict[Client, bytes] = {}
        self._bytes = 0

    def post(self, clients: Iterable["Client"], frame: bytes) -> None:
        if len(frame) <= PART_BYTES:
            self._hold(clients, framed(frame))
            return
        clients = list(clients)
        for parts, framing in ((False, framed), (True, framed_in_parts)):
            if alike := [client for client in clients if client.takes_parts == parts]:
                self._hold(alike, framing(frame))

    def _hold(self, clients: Iterable["Client"], data: bytes) -> None:
        held = self._held
        if not self._bytes:
            asyncio.get_running_loop().call_soon(self._flush_all)
        for client in clients:
            held[client] = held[client] + data if client in held else data
        self._bytes += len(data)
        if self._bytes > MOST_HELD:
            self._flush_all()

    def flush(self, clients: Iterable["Client"]) -> None:
        for client in clients:
            if data := self._held.pop(client, None):
                client.socket.put(data)

    def _flush_all(self) -> None:
        held, self._held, self._bytes = self._held, {}, 0
        for client, data in held.items():
            client.socket.put(data)


class Client:
    """Sends replies to one connection through the outbox, and closes it in good order."""

    def __init__(self, socket: Socket, address: str, outbox: Outbox) -> None:
        self.socket = socket
        self.address = address
        self.owed_reply = False
        self.takes_parts = False
        self._farewell: tuple[int, Rejection | None] | None = None
        self._outbox = outbox
        self._closing: asyncio.Task[None] | None = None

    @property
    def closing(self) -> bool:
        return self._closing is not None or self.socket.transport.is_closing()

    def limit_frames(self, most: int, refusal: TooLarge) -> None:
        self.socket.limit_messages(most, refusal)

    def send(self, frame: bytes) -> None:
        self._outbox.post((self,), frame)

    def reply(self, frame: bytes | None) -> None:
        self.owed_reply = False
        if frame:
            self._outbox.post((self,), frame)
        if self._farewell:
            self.close(*self._farewell)

    def close_after_reply(self, code: int, error: Rejection | None = None) -> None:
        if self.owed_reply:
            self._farewell = code, error
        else:
            self.close(code, error)

    def close(self, code: int, error: Rejection | None = None) -> None:
        if self.closing:
            return
        if error:
            self.send(encode(error_frame(None, error)))
        self._outbox.flush((self,))
        self.socket.ending = True
        self._closing = asyncio.create_task(self._close(code))

    async def _close(self, code: int) -> None:
        # A reader that has stalled would make a polite close wait for ever.
        try:
            async with asyncio.timeout(CLOSE_SECONDS):
                await self.socket.close(code)
        except TimeoutError:
            self.socket.transport.abort()
