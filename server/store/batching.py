"""Sends many tables' commands to the store together, which costs far less than one by one."""

import asyncio
import math
from collections import deque
from typing import Any

import hiredis
from redis import exceptions

Command = tuple[str | int | bytes, ...]
_Batch = deque[tuple[bytes, asyncio.Future[Any]]]


class Batcher:
    """Whatever is asked while one batch is under way forms the next, so nothing waits for a timer.

    A batch is no transaction: each command has its own reply or error, as the store gives it.
    """

    def __init__(self, pool: Any) -> None:
        self._pool = pool
        self._waiting: _Batch = deque()
        self._sender: asyncio.Task[None] | None = None

    def ask(self, command: Command) -> asyncio.Future[Any]:
        packed = hiredis.pack_command(command)  # type: ignore[arg-type]
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append((packed, reply))
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())
        return reply

    async def _send_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, deque()
            try:
                await self._send(batch)
            except Exception as error:
                for _, reply in batch:
                    _fail(reply, error)
        self._sender = None

    async def _send(self, batch: _Batch) -> None:
        # Taken anew for each batch, because it is the pool that follows a Sentinel failover.
        line = await self._pool.get_connection()
        try:
            try:
                await _exchange(line, batch)
            except exceptions.ConnectionError:
                # The one retry that every command gets: see address.py.
                await _exchange(line, batch)
        finally:
            await self._pool.release(line)


async def _exchange(line: Any, batch: _Batch) -> None:
    """Leaves in the batch the commands that have had no reply."""
    try:
        await line.send_packed_command(b"".join([packed for packed, _ in batch]))
        async with asyncio.timeout(line.socket_timeout):
            while batch:
                reply = batch[0][1]
                try:
                    result = await line.read_response(timeout=math.inf)
                except exceptions.ResponseError as error:
                    _fail(reply, error)
                else:
                    if not reply.cancelled():
                        reply.set_result(result)
                batch.popleft()
    except BaseException as error:
        await line.disconnect(nowait=True)  # Replies may still be on their way.
        if isinstance(error, TimeoutError):
            raise exceptions.TimeoutError("Timeout reading from the store") from None
        raise


def _fail(reply: asyncio.Future[Any], error: Exception) -> None:
    if not reply.cancelled():
        reply.set_exception(error)
