"""Sends many tables' commands to the store together, which costs far less than one by one."""

import asyncio
from collections import deque
from typing import Any

import hiredis
from redis import exceptions
from redis.asyncio.sentinel import SentinelConnectionPool

Command = tuple[str | int | bytes, ...]
_Batch = deque[tuple[bytes, asyncio.Future[Any]]]


class Batcher:
    """Whatever is asked while one batch is under way forms the next, so nothing waits for a timer.

    A batch is no transaction: each command has its own reply or error, as the store gives it.
    """

    def __init__(self, pool: Any) -> None:
        self._pool = pool
        # A connection of its own, because borrowing one costs as much as sending a command.
        self._line = pool.make_connection()
        self._patience: float | None = self._line.socket_timeout
        self._waiting: _Batch = deque()
        self._sender: asyncio.Task[None] | None = None

    def ask(self, command: Command) -> asyncio.Future[Any]:
        packed = hiredis.pack_command(command)  # type: ignore[arg-type]
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append((packed, reply))
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())
        return reply

    async def close(self) -> None:
        if self._sender:
            self._sender.cancel()
        await self._line.disconnect(nowait=True)

    async def _send_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, deque()
            try:
                try:
                    await self._send(batch)
                except exceptions.ConnectionError:
                    await self._send(batch)  # The one retry that address.py gives every command.
            except Exception as error:
                for _, reply in batch:
                    _fail(reply, error)
        self._sender = None

    async def _send(self, batch: _Batch) -> None:
        """Leaves in the batch the commands that have had no reply."""
        line = self._line
        try:
            if not line.is_connected or self._superseded():
                await self._connect()
            async with asyncio.timeout(self._patience):
                await line.send_packed_command(b"".join([packed for packed, _ in batch]))
                while batch:
                    reply = batch[0][1]
                    try:
                        result = await line.read_response()
                    except exceptions.ResponseError as error:
                        _fail(reply, error)
                    else:
                        if not reply.cancelled():
                            reply.set_result(result)
                    batch.popleft()
        except BaseException as error:
            await line.disconnect(nowait=True)  # Replies may still be on their way.
            if isinstance(error, TimeoutError):
                raise exceptions.TimeoutError("The store did not answer in time") from None
            raise

    def _superseded(self) -> bool:
        """Whether Sentinel has named another primary since we connected."""
        pool = self._pool
        return isinstance(pool, SentinelConnectionPool) and not pool.owns_connection(self._line)

    async def _connect(self) -> None:
        await self._line.disconnect(nowait=True)
        self._line.socket_timeout = self._patience
        await self._line.connect()
        self._line.socket_timeout = None  # From here on a batch has one timer, not one a reply.


def _fail(reply: asyncio.Future[Any], error: Exception) -> None:
    if not reply.cancelled():
        reply.set_exception(error)
