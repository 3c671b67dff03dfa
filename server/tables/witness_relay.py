"""Reaches the witnesses on other gateways, over pub/sub. A lost message is a missed call."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count

import msgspec
from msgspec import Struct
from redis.exceptions import RedisError

from rollbook.server.frames import WitnessCall
from rollbook.server.store.connection import Store
from rollbook.server.tables.witnesses import Answer, Pledge, Witnesses

SUFFIX = ":witnesses"
"""A gateway hears these messages on its own channel's name with this added."""
RELAY_SECONDS = 0.25
"""How long another gateway may take, beyond its own wait for devices."""


class _Question(Struct, tag=True):
    """Asks for a table's pledges or, with a `call`, for the answers to some of them."""

    number: int
    asker: str
    table: str
    call: WitnessCall | None
    pledges: list[Pledge]
    seconds: float


class _Reply(Struct, tag=True):
    number: int
    gateway: str
    pledges: list[Pledge] = []
    answers: list[Answer] = []


_decode = msgspec.json.Decoder(_Question | _Reply).decode


class WitnessRelay:
    """Asks other gateways about their witnesses, and tells them about ours."""

    def __init__(
        self, store: Store, channel: str, witnesses_at: Callable[[str], Witnesses | None]
    ) -> None:
        self.silent: set[str] = set()
        """The gateways that missed a question, and have not been heard from since."""
        self._store = store
        self._channel = channel
        self._witnesses_at = witnesses_at
        self._numbers = count()
        self._asked: dict[int, asyncio.Future[_Reply]] = {}
        self._replying: set[asyncio.Task[None]] = set()

    async def pledges(self, gateway: str, table: str, seconds: float) -> list[Pledge]:
        return (await self._ask(gateway, table, None, [], seconds)).pledges

    async def call(
        self, gateway: str, table: str, call: WitnessCall, pledges: Iterable[Pledge], seconds: float
    ) -> list[Answer]:
        return (await self._ask(gateway, table, call, list(pledges), seconds)).answers

    def hear(self, said: bytes) -> None:
        try:
            message = _decode(said)
        except ValueError:
            return
        if isinstance(message, _Question):
            self._replying.add(task := asyncio.create_task(self._reply(message)))
            task.add_done_callback(self._replying.discard)
            return
        self.silent.discard(message.gateway)
        if (waiting := self._asked.get(message.number)) and not waiting.done():
            waiting.set_result(message)

    async def _ask(
        self,
        gateway: str,
        table: str,
        call: WitnessCall | None,
        pledges: list[Pledge],
        seconds: float,
    ) -> _Reply:
        number = next(self._numbers)
        self._asked[number] = asyncio.get_running_loop().create_future()
        question = _Question(number, self._channel, table, call, pledges, seconds)
        try:
            await self._send(gateway, question)
            async with asyncio.timeout(seconds + RELAY_SECONDS):
                return await self._asked[number]
        except TimeoutError:
            self.silent.add(gateway)
            return _Reply(number, gateway)
        finally:
            del self._asked[number]

    async def _reply(self, question: _Question) -> None:
        reply = _Reply(question.number, self._channel)
        if witnesses := self._witnesses_at(question.table):
            if question.call:
                pledges = set(question.pledges)
                reply.answers = await witnesses.call(question.call, pledges, question.seconds)
            else:
                reply.pledges = witnesses.pledges()
        with suppress(RedisError):
            await self._send(question.asker, reply)

    async def _send(self, gateway: str, message: _Question | _Reply) -> None:
        await self._store.publish(gateway + SUFFIX, msgspec.json.encode(message))
