"""Shares out the gateway's processor time, so that one client's costly requests delay only it.

A request's cost is not known until it has run. So it is measured, on the event loop and in
threads, and a sender who is over their share waits off the debt before their next one.
"""

import asyncio
import sys
import types
from collections.abc import AsyncIterator, Callable, Coroutine, Generator, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import ContextVar
from time import thread_time
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from rollbook.server import metrics
from rollbook.server.limits.rate import RateLimiter
from rollbook.server.settings import Settings

SAVED_SECONDS = 5
"""For how long an unused share builds up."""
LONG_SAVED_SECONDS = 120
"""The same for long work, so that an undo can be tried out and then made without a wait."""
QUERIES_AT_ONCE = 2
"""How many queries one table may run at once. Together they get this many shares."""
SWITCH_SECONDS = 0.0002
PAUSE_SECONDS = 0.003
"""The pause after any work that took longer than this.

Another table's command needs several turns of the loop, and would otherwise wait behind that
work at each of them.
"""

P = ParamSpec("P")
T = TypeVar("T")


class Meter:
    """Adds up the processor time of one request."""

    seconds = 0.0
    unhurried = False

    @types.coroutine
    def run(self, work: Coroutine[Any, Any, T]) -> Generator[Any, Any, T]:
        """Await the work, adding up the processor time of each of its steps."""
        _METER.set(self)
        step: Callable[[Any], Any] = work.send
        given = None
        while True:
            start = thread_time()
            try:
                awaited = step(given)
            except StopIteration as done:
                result: T = done.value
                return result
            finally:
                self.seconds += (spent := thread_time() - start)
            try:
                step, given = work.send, (yield awaited)
                if self.unhurried and spent > PAUSE_SECONDS:
                    yield from asyncio.sleep(PAUSE_SECONDS).__await__()
            except BaseException as error:
                step, given = work.throw, error


_METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


class _MeteredThreads(ThreadPoolExecutor):
    def submit(self, work: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> Future[T]:
        meter = _METER.get() or Meter()

        def metered() -> T:
            start = thread_time()
            try:
                return work(*args, **options)
            finally:
                meter.seconds += thread_time() - start

        return super().submit(metered)


def meter_threads() -> None:
    """Have `asyncio.to_thread` charge the request that calls it."""
    asyncio.get_running_loop().set_default_executor(_MeteredThreads(8))
    # Beside a busy thread, the loop waits this long for the interpreter after every system call.
    sys.setswitchinterval(SWITCH_SECONDS)


class CpuShares:
    """Makes each sender, and each table's queries, wait once they exceed their share."""

    def __init__(self, settings: Settings) -> None:
        share = _share(settings)
        self.limited = bool(share)
        self._senders = RateLimiter(share, share * SAVED_SECONDS)
        self._tables = RateLimiter(QUERIES_AT_ONCE * share, QUERIES_AT_ONCE * share * SAVED_SECONDS)
        self._turns: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def wait(self, sender: Hashable) -> None:
        await _wait_off(self._senders, sender)

    def charge(self, sender: Hashable, seconds: float) -> None:
        self._senders.charge(sender, seconds)

    @asynccontextmanager
    async def query_turn(self, sender: Hashable, table: str | None) -> AsyncIterator[None]:
        """Wait for a turn to query. A sender has one at a time, over all their connections.

        Opened exports, which are at no table, count together as one.
        """
        own = self._turns.setdefault(sender, asyncio.Semaphore(1))
        shared = self._turns.setdefault(table, asyncio.Semaphore(QUERIES_AT_ONCE))
        meter = _METER.get() or Meter()
        meter.unhurried = True
        async with own:
            await self.wait(sender)
            async with shared:
                await _wait_off(self._tables, table)
                try:
                    yield
                finally:
                    self._tables.charge(table, meter.seconds)


class LongWork:
    """A share of its own for work on a whole log, such as a fork.

    That takes seconds. As a debt of its sender or its table, it would hold back their play for
    several times as long. Here it holds back only more long work.
    """

    def __init__(self, settings: Settings) -> None:
        share = _share(settings)
        self._spenders = RateLimiter(share, share * LONG_SAVED_SECONDS)
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, spender: Hashable) -> AsyncIterator[None]:
        """Wait for the spender's turn, and take the time that it uses off the request's meter."""
        meter = _METER.get() or Meter()
        meter.unhurried = True
        async with self._turns.setdefault(spender, asyncio.Lock()):
            await _wait_off(self._spenders, spender)
            before = meter.seconds
            try:
                yield
            finally:
                self._spenders.charge(spender, meter.seconds - before)
                meter.seconds = before


def _share(settings: Settings) -> float:
    return settings.cpu_share if settings.rate_limit else 0


async def _wait_off(rate_limiter: RateLimiter, spender: Hashable) -> None:
    while wait := rate_limiter.wait(spender):
        metrics.HELD_BACK.inc(wait)
        await asyncio.sleep(wait)
