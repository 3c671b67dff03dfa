"""The players' devices that witness one table's dice, on this gateway."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial

import msgspec
from msgspec import Struct

from rollbook.domain.errors import TooLarge
from rollbook.domain.log.seal import pledge_of
from rollbook.server.frames import Subscribe, Witness, WitnessCall
from rollbook.server.transport.client import Client, Outbox
from rollbook.server.transport.sockets import encode

MOST_DEVICES = 8
"""For one seat. Each adds its answer to every roll in the log."""

# Of a union, because only then must a frame give its type.
_decode = msgspec.json.Decoder(Witness | Subscribe).decode


class Pledge(Struct, frozen=True, array_like=True):
    """A device that can be called: its seat, and the hash of the answer that it will give."""

    seat: str
    pledge: bytes


class Answer(Struct, frozen=True, array_like=True):
    """What a device gave for a pledge, with its pledge for the next call."""

    pledge: bytes
    answer: bytes
    next: bytes


class _Call:
    """A call that is out, and the answers so far."""

    def __init__(self, awaited: dict[Client, bytes]) -> None:
        self.awaited = awaited
        self.answers: list[Answer] = []
        self.over: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def stop_waiting_for(self, client: Client) -> None:
        client.socket.intercept = None
        del self.awaited[client]
        if not self.awaited and not self.over.done():
            self.over.set_result(None)

    def end(self) -> None:
        for client in list(self.awaited):
            self.stop_waiting_for(client)


class Witnesses:
    """Keeps the devices' pledges, and calls for their answers.

    A call uses a pledge up. So a device that misses one is not waited for again until it speaks.
    """

    def __init__(self, outbox: Outbox, changed: Callable[[], None]) -> None:
        self.present = False
        """Whether any device has a pledge, or is being called."""
        self._outbox = outbox
        self._changed = changed
        self._pledges: dict[Client, Pledge] = {}
        self._calls: list[_Call] = []

    def pledges(self) -> list[Pledge]:
        return list(self._pledges.values())

    def add(self, client: Client, seat: str, pledge: str) -> None:
        others = (each for other, each in self._pledges.items() if other is not client)
        if sum(each.seat == seat for each in others) >= MOST_DEVICES:
            raise TooLarge(f"A seat may witness the dice on at most {MOST_DEVICES} devices")
        client.socket.reads_ahead = True
        self._pledges[client] = Pledge(seat, bytes.fromhex(pledge))
        self._count()

    def remove(self, client: Client) -> None:
        self._pledges.pop(client, None)
        for call in self._calls:
            if client in call.awaited:
                call.stop_waiting_for(client)
        self._count()

    async def call(
        self, frame: WitnessCall, pledges: Collection[Pledge], seconds: float
    ) -> list[Answer]:
        """Send a seal to the devices that made these pledges. Returns the answers in time."""
        called = {client: each for client, each in self._pledges.items() if each in pledges}
        if not called:
            return []
        call = _Call({client: each.pledge for client, each in called.items()})
        for client, each in called.items():
            del self._pledges[client]
            # Its own next request may be waiting for this very roll, so the answer cannot queue.
            client.socket.intercept = partial(self._hear, call, client, each.seat)
        self._outbox.post(called, encode(frame))
        self._calls.append(call)
        deadline = asyncio.get_running_loop().call_later(seconds, call.end)
        try:
            await call.over
        finally:
            deadline.cancel()
            call.end()
            self._calls.remove(call)
            self._count()
        return call.answers

    def _hear(self, call: _Call, client: Client, seat: str, message: bytes) -> bool:
        """Take a message if it is the answer that the device pledged."""
        try:
            frame = _decode(message)
        except ValueError:
            return False
        if type(frame) is not Witness or frame.answer is None:
            return False
        answer, renewed = bytes.fromhex(frame.answer), bytes.fromhex(frame.pledge)
        if pledge_of(answer) != call.awaited[client]:
            return False
        call.answers.append(Answer(call.awaited[client], answer, renewed))
        self._pledges[client] = Pledge(seat, renewed)
        call.stop_waiting_for(client)
        return True

    def _count(self) -> None:
        if self.present != bool(self._pledges or self._calls):
            self.present = not self.present
            self._changed()
