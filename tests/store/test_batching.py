"""Commands that travel to the store together still succeed or fail one by one."""

import asyncio
import signal

import pytest
from redis import exceptions

from rollbook.server.store.address import client_for
from rollbook.server.store.batching import Batcher


@pytest.fixture
async def batching(start_store):
    store = start_store()
    batcher = Batcher(client_for(f"{store.url}?socket_timeout=2").connection_pool)
    yield store, batcher.ask
    await batcher.close()


async def test_each_command_gets_its_own_reply_whatever_befalls_its_neighbours(batching):
    _, ask = batching
    commands = [("ECHO", "a"), ("NONSENSE",), ("ECHO", "unwanted"), ("ECHO", "b")]
    first, bad, unwanted, last = map(ask, commands)
    unwanted.cancel()
    assert (await first, await last) == (b"a", b"b")
    with pytest.raises(exceptions.ResponseError, match="unknown command"):
        await bad


async def test_a_cut_connection_repeats_only_the_commands_that_had_no_reply(batching):
    store, ask = batching
    commands = [("INCR", "before"), ("QUIT",), ("INCR", "after")]
    assert await asyncio.gather(*map(ask, commands)) == [1, b"OK", 1]
    assert store.client.mget("before", "after") == [b"1", b"1"]


async def test_a_reply_that_comes_too_late_is_not_taken_for_the_next_one(batching):
    store, ask = batching
    await ask(("PING",))
    store.process.send_signal(signal.SIGSTOP)
    with pytest.raises(exceptions.TimeoutError):
        await ask(("ECHO", "late"))
    store.process.send_signal(signal.SIGCONT)
    assert await ask(("ECHO", "next")) == b"next"
