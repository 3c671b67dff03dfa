"""Commands that travel to the store together still succeed or fail one by one."""

import asyncio
import signal

import pytest
from redis import exceptions

from rollbook.domain.log.chain import genesis
from rollbook.server.store.address import client_for
from rollbook.server.store.batching import Batcher, DedicatedConnection
from rollbook.server.store.connection import Store
from rollbook.server.store.faults import trouble
from rollbook.server.store.table_store import AppendOutcome, TableStore
from support.delve import Delve


@pytest.fixture
async def batching(start_store):
    store = start_store()
    line = DedicatedConnection(client_for(f"{store.url}?socket_timeout=2").connection_pool)
    yield store, Batcher(line.exchange).ask
    await line.close()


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


async def test_appends_in_one_batch_have_their_own_outcomes(start_store):
    redis, entries = start_store(), Delve().records
    store = Store(redis.url)
    tables = [TableStore(store, name) for name in ("damaged", "ahead", "repeating", "sound")]
    damaged, ahead, repeating, sound = tables
    for table in tables:
        await table.append(genesis("t"), entries[:1], "", {}, {})
    redis.client.set(damaged.events, "no stream")
    await ahead.append(entries[0].pin, entries[1:2], "another", {}, {})
    await repeating.append(entries[0].pin, entries[1:2], "ours", {}, {})

    redis.client.config_resetstat()
    appends = (
        each.append(entries[0].pin, entries[1:3], "ours", {}, {"h": b"g"}) for each in tables
    )
    error, *outcomes = await asyncio.gather(*appends, return_exceptions=True)
    assert redis.client.info("commandstats")["cmdstat_evalsha"]["calls"] == 1
    assert isinstance(error, exceptions.ResponseError)
    assert "WRONGTYPE" in str(error)
    assert outcomes == [
        AppendOutcome("conflict"),
        AppendOutcome("repeated", 2),
        AppendOutcome("appended"),
    ]
    assert [await table.grant("h") for table in tables] == [None, None, None, b"g"]
    assert (await sound.read(1, 9)).heads == tuple(entry.pin.head for entry in entries[:3])
    await store.close()


@pytest.mark.parametrize("turns", [0, 1, 20])
async def test_closing_the_store_leaves_nobody_waiting(start_store, turns):
    redis = start_store()
    store = Store(redis.url)
    await store.small_reads([("PING",)])
    redis.client.client_pause(60_000)
    asked = [asyncio.create_task(store.small_reads([("PING",)]))]
    for _ in range(turns):
        await asyncio.sleep(0)
    asked.append(asyncio.create_task(store.small_reads([("PING",)])))
    await asyncio.sleep(0)
    await store.close()
    asked.append(asyncio.create_task(store.small_reads([("PING",)])))
    async with asyncio.timeout(30):
        errors = await asyncio.gather(*asked, return_exceptions=True)
    assert [type(error) for error in errors] == [exceptions.ConnectionError] * 3


async def test_a_full_store_takes_no_part_of_any_append_in_a_batch(start_store):
    redis, entries = start_store(), Delve().records
    store = Store(redis.url)
    asking, *writing = tables = [TableStore(store, name) for name in "abc"]
    for table in tables:
        await table.append(genesis("t"), entries[:1], "", {"old": b"s"}, {})
    before = {key: redis.client.dump(key) for key in redis.client.scan_iter()}
    redis.client.config_set("maxmemory", 1)
    appends = [
        table.append(entries[0].pin, entries[1:3], "ours", {"old": b""}, {"h": b"g"})
        for table in writing
    ]
    appends.append(asking.append(entries[0].pin, [], "ours", {}, {}))
    *errors, outcome = await asyncio.gather(*appends, return_exceptions=True)
    assert [trouble(error) for error in errors] == ["The store is full"] * 2
    assert outcome == AppendOutcome("appended")
    assert {key: redis.client.dump(key) for key in redis.client.scan_iter()} == before
    await store.close()
