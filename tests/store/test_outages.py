"""A store that is down, full or read-only."""

import asyncio
import os
import shutil
import signal

import pytest
import redis.asyncio
from structlog.testing import capture_logs
from websockets import Headers, Request

from rollbook.server.gateway.http import HttpRoutes
from rollbook.server.store.connection import Store
from rollbook.server.store.embedded import embedded_store
from support.processes import DURABLE, Redis, Server, free_port, until
from support.wire import eventually


@pytest.fixture(scope="module")
def frail(scratch):
    store = Redis(scratch(), *DURABLE)
    server = Server(scratch(), "--redis", store.url)
    yield store, server
    server.stop()
    store.kill()


def down(store):
    store.kill()
    return store.start


def full(store):
    store.client.config_set("maxmemory", 1)
    return lambda: store.client.config_set("maxmemory", 0)


def read_only(store):
    store.client.replicaof("127.0.0.1", free_port())
    return lambda: store.client.replicaof("NO", "ONE")


def alone(store):
    store.client.config_set("min-replicas-to-write", 1)
    return lambda: store.client.config_set("min-replicas-to-write", 0)


@pytest.mark.parametrize(
    ("outage", "cause"),
    [
        (down, "The store does not answer"),
        (full, "The store is full"),
        (read_only, "The store is read-only"),
        (alone, "The store has too few replicas"),
    ],
)
async def test_play_waits_out_an_outage(frail, start_game, outage, cause):
    store, server = frail
    game = await start_game(server)
    assert server.fetch("/healthz")[:2] == (200, "ok\n")
    mend = outage(store)
    try:
        error = await game.mira.command("roll", {"dice": "d1000000"}, id="x")
        assert (error["code"], error["message"].partition(",")[0]) == ("unavailable", cause)
        assert game.mira.seq == 5, "no face gets out before it is stored"
        assert (await game.knock("player"))[1]["code"] == "unavailable"
        assert server.fetch("/healthz")[:2] == (503, f"{cause}\n")
        assert "\nrollbook_store_up 0.0\n" in server.fetch("/metrics")[1]
        if outage is not down:
            assert await (await game.join(game.tam.token)).log(), "the table can still be read"
    finally:
        mend()
    assert until(lambda: server.fetch("/healthz")[0] == 200, "health")
    assert (await game.mira.command("roll", {"dice": "d1000000"}, id="x"))["first"] == 6
    await game.level()
    assert game.tam.view == game.mira.view


async def test_a_crowd_of_health_checks_takes_one_connection_from_play(start_store, tmp_path):
    quiet = start_store()
    store = Store(quiet.url)
    site, before = HttpRoutes(store, tmp_path, None), quiet.client.info()["connected_clients"]
    asked = [Request(path, Headers()) for path in ("/healthz", "/metrics") * 30]
    answers = await asyncio.gather(*(site.route(None, each) for each in asked))
    assert {answer.status_code for answer in answers} == {200}
    assert quiet.client.info()["connected_clients"] == before + 1
    await store.close()


async def test_the_embedded_store_comes_back_when_its_disk_does(scratch, monkeypatch):
    folder, disk = scratch(), shutil.disk_usage("/")
    async with embedded_store(folder, visiting=False) as url:
        client = redis.asyncio.from_url(url, protocol=2)
        await client.set("kept", 1)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: disk._replace(free=0))
        with capture_logs() as logged:
            os.kill((await client.info())["process_id"], signal.SIGKILL)
            await eventually(lambda: "disk is full" in str(logged), "the cause")
            assert "ready to accept" in (folder / "store.log.old").read_text().lower()

            (folder / "store.lock").unlink()
            (folder / "store.lock").mkdir()
            monkeypatch.undo()
            await eventually(lambda: "Is a directory" in str(logged), "a start that fails")
            (folder / "store.lock").rmdir()
            await eventually(lambda: "store started" in str(logged), "the store")
        await client.connection_pool.disconnect()
        assert await client.get("kept") == b"1"
        await client.aclose()


async def test_a_false_pin_ends_no_session_unless_the_store_has_restarted(frail, start_game):
    store, server = frail
    game = await start_game(server)

    async def session_after_a_false_pin():
        liar = await game.join("player", after=999, head="0" * 64)
        return liar.view["table"]["session"]

    assert [await session_after_a_false_pin() for _ in range(2)] == [1, 1]
    down(store)()
    assert [await session_after_a_false_pin() for _ in range(2)] == [2, 2]
