"""Stores that are too old, or that differ in what Rollbook relies on."""

import json
import os
import re
import shutil
import signal

import pytest

from rollbook.server.settings import Settings
from rollbook.server.startup import CannotStart
from rollbook.server.store.executable import store_program
from rollbook.server.store.opening import open_store
from support.processes import free_port, rollbook, until


def script(file, text):
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"#!/bin/sh\n{text}\n")
    file.chmod(0o755)


def tables_in(data):
    done = rollbook("tables", "--json", "--data", data)
    return {each["id"]: each["events"] for each in json.loads(done.stdout)["tables"]}, done.stderr


def test_old_and_broken_programs_are_passed_over(tmp_path, monkeypatch, capsys):
    script(tmp_path / "old/valkey-server", "exit 1")
    script(tmp_path / "old/redis-server", "echo Redis server v=6.0.16 sha=0")
    script(tmp_path / "good/redis-server", "echo Redis server v=10.0.1 sha=0")
    monkeypatch.setenv("PATH", f"{tmp_path}/old:{tmp_path}/good")
    assert store_program() == tmp_path / "good/redis-server"
    assert "old/redis-server: it is version 6.0.16" in capsys.readouterr().err


def test_the_child_runs_in_the_c_locale(tmp_path, scratch, start_server, monkeypatch):
    script(
        tmp_path / "valkey-server", f'echo $LC_ALL >> {tmp_path}/seen; exec {store_program()} "$@"'
    )
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    assert start_server("--data", scratch()).fetch("/healthz")[0] == 200
    assert set((tmp_path / "seen").read_text().split()) == {"C"}


async def test_a_server_refuses_an_old_store_by_name_but_it_can_be_backed_up(store, monkeypatch):
    monkeypatch.setattr("rollbook.server.store.versions.OLDEST", 99)
    version = store.client.info("server")["redis_version"]
    with pytest.raises(CannotStart, match=f"is Redis {version}.*rollbook backup"):
        async with open_store(Settings(redis=store.url)):
            pass
    async with open_store(Settings(redis=store.url), visiting=True) as visited:
        assert await visited.redis.ping()


async def test_tables_that_redis_6_kept_beside_the_others_are_taken_in(
    start_server, start_game, scratch
):
    async def play_on(folder, token=None):
        """Make a table, and roll at the shared one."""
        server = start_server("--data", folder)
        own = await start_game(server)
        roller = await shared.join(token, server)
        await roller.play("roll", dice="d6")
        for game in (own, shared):
            await game.close()
        server.stop()
        return {own.table: own.mira.seq, shared.table: roller.seq}

    def as_redis_6_wrote(folder, into):
        files = sorted((folder / "appendonlydir").glob("*.aof"))
        (into / "appendonly.aof").write_bytes(b"".join(file.read_bytes() for file in files))

    data, ahead, astray = scratch(), scratch(), scratch()
    shared = await start_game(first := start_server("--data", data))
    await shared.close()
    first.stop()
    for copy in (ahead, astray):
        shutil.copytree(data / "appendonlydir", copy / "appendonlydir")

    expected = await play_on(ahead, shared.mira.token)
    as_redis_6_wrote(ahead, data)
    tables, told = tables_in(data)
    assert tables == expected
    assert "Took in 2 tables" in told
    as_redis_6_wrote(ahead, alone := scratch())
    assert tables_in(alone)[0] == expected

    expected = await play_on(astray, shared.tam.token) | expected
    as_redis_6_wrote(astray, data)
    tables, told = tables_in(data)
    assert tables == expected
    assert shared.table in told
    assert shared.table in tables_in(re.search(r"--data (.*)", told)[1])[0]
    assert tables_in(data) == (expected, "")


def test_health_is_never_good_beside_a_stalled_replica(start_store, start_server):
    port = free_port()
    primary = start_store("--port", port, "--bind", "127.0.0.1", "--repl-diskless-sync-delay", 0)
    replica = start_store("--replicaof", "127.0.0.1", port)
    server = start_server("--redis", primary.url, "--replicas", 1)
    until(lambda: server.fetch("/healthz")[0] == 200, "the replica")
    replica.process.send_signal(signal.SIGSTOP)
    assert [server.fetch("/healthz")[0] for _ in range(2)] == [503, 503]
    replica.process.send_signal(signal.SIGCONT)
    until(lambda: server.fetch("/healthz")[0] == 200, "the replica again")
    assert primary.client.keys() == []
