"""Sends many tables' requests to the store together, which costs far less than one by one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

import hiredis
from redis import exceptions
from redis.asyncio.sentinel import SentinelConnectionPool

Command = tuple[Any, ...]
T = TypeVar("T")

_CLOSED = "The connection to the store has been closed"


class Batcher(Generic[T]):
    """Sends requests in batches. Those that come while one is under way form the next.

    `send` gives a reply or an error for each request, so they succeed or fail one by one.
    """

    def __init__(self, send: Callable[[list[T]], Awaitable[list[Any]]]) -> None:
        self._send = send
        self._requests: list[T] = []
        self._replies: list[asyncio.Future[Any]] = []
        self._under_way: list[asyncio.Future[Any]] = []
        self._sender: asyncio.Task[None] | None = None
        self._closed = False

    def ask(self, request: T) -> asyncio.Future[Any]:
        if self._closed:
            raise exceptions.ConnectionError(_CLOSED)
        self._sender = self._sender or asyncio.create_task(self._send_all())
        self._requests.append(request)
        self._replies.append(reply := self._sender.get_loop().create_future())
        return reply

    def close(self) -> None:
        self._closed = True
        if self._sender:
            self._sender.cancel()
        for reply in (*self._under_way, *self._replies):
            if not reply.done():
                reply.set_exception(exceptions.ConnectionError(_CLOSED))
        self._requests, self._replies = [], []

    async def _send_all(self) -> None:
        while self._requests:
            requests, replies = self._requests, self._replies
            self._requests, self._replies, self._under_way = [], [], replies
            try:
                results = await self._send(requests)
            except Exception as error:
                results = [error] * len(requests)
            for reply, result in zip(replies, results, strict=True):
                if reply.done():
                    continue
                if isinstance(result, Exception):
                    reply.set_exception(result)
                else:
                    reply.set_result(result)
        self._sender, self._under_way = None, []


class DedicatedConnection:
    """A connection that is kept out of the pool, as borrowing costs as much as a command."""

    def __init__(self, pool: Any) -> None:
        self._pool = pool
        self._watched = isinstance(pool, SentinelConnectionPool)
        self._connection = pool.make_connection()
        self._timeout: float | None = self._connection.socket_timeout

    async def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """Send commands and return their replies. One that the store refuses gets its error."""
        replies: list[Any] = []
        try:
            await self._exchange(commands, replies)
        except exceptions.ConnectionError:
            # The one retry that address.py gives every command.
            await self._exchange(commands[len(replies) :], replies)
        return replies

    async def close(self) -> None:
        await self._connection.disconnect(nowait=True)

    async def _exchange(self, commands: Sequence[Command], replies: list[Any]) -> None:
        connection = self._connection
        try:
            # Sentinel may have named another primary since we connected.
            superseded = self._watched and not self._pool.owns_connection(connection)
            if superseded or not connection.is_connected:
                await self._connect()
            async with asyncio.timeout(self._timeout):
                await connection.send_packed_command(b"".join(map(hiredis.pack_command, commands)))
                for _ in commands:
                    try:
                        replies.append(await connection.read_response())
                    except exceptions.ResponseError as error:
                        replies.append(error)
        except BaseException as error:
            await self.close()  # Replies may still be on their way.
            if isinstance(error, TimeoutError):
                raise exceptions.TimeoutError("The store did not answer in time") from None
            raise

    async def _connect(self) -> None:
        await self.close()
        self._connection.socket_timeout = self._timeout
        await self._connection.connect()
        self._connection.socket_timeout = None  # From here on one timer serves all the replies.
