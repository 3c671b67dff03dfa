"""`rollbook tables`, `backup` and `restore`."""

import asyncio
import gzip
import io
import json
import stat
import subprocess
from pathlib import Path

import pytest
from redis.exceptions import OutOfMemoryError

from rollbook import connect
from rollbook.domain.log.chain import Pin
from rollbook.projections.exports import read_export
from rollbook.projections.verification import verify
from rollbook.server.hosting import backups
from rollbook.server.store.connection import Store
from rollbook.server.store.pages import StoredRow
from rollbook.server.store.transfer import PAGE, WholeTable, put, take
from support.crowd import Crowd
from support.processes import DURABLE, ROLLBOOK, environment, rollbook


async def test_a_backup_taken_during_play_restores_every_table_and_link(
    scratch, start_server, tmp_path
):
    data, file = scratch(), tmp_path / "backup"
    crowd = Crowd([start_server("--data", data, "--rate-limit", 0)], seed=4)
    async with crowd.playing(tables=2):
        await crowd.plays_on(10)
        before = {guest: guest.seq for guest in crowd.guests}
        done = await asyncio.to_thread(rollbook, "backup", file, "--data", data)
    assert (done.returncode, done.stderr.partition(",")[0]) == (0, "Copied 2 tables")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    fresh = scratch() / "new"
    done = rollbook("restore", "-", "--data", fresh, input=file.read_bytes(), text=False)
    assert done.stdout == b"Restored 2 tables.\n"
    restored = start_server("--data", fresh)
    for guest, seq in before.items():
        async with connect(f"{restored.url}/t/{guest.table}#{guest.token}") as table:
            await table.export(tmp_path / "log.jsonl")
            assert table.seat == guest.seat
        export = read_export((tmp_path / "log.jsonl").read_bytes())
        report = verify(export, [Pin(seq, bytes.fromhex(guest.heads[seq]))])
        if table.role == "referee":
            assert report.unrevealed == 0, "the open session has ended, and can be checked"
        assert table.view["table"]["commitment"] not in json.dumps([*guest.views.values()])


async def test_a_damaged_table_is_named_and_replaced_while_the_rest_play_on(
    start_store, start_server, start_game, tmp_path
):
    store, file = start_store(*DURABLE), tmp_path / "backup"
    server, there = start_server("--redis", store.url), ("--redis", store.url)
    game, other = await start_game(server), await start_game(server)
    with file.open("wb") as redirected:
        file.chmod(0o644)
        subprocess.run([ROLLBOOK, "backup", "-", *there], stdout=redirected, env=environment())
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    store.client.xadd(game.key("events"), {"event": "{}", "salt": "", "head": ""}, "6-0")

    error = await game.mira.command("say", {"text": "Hello?"})
    assert (error["code"], error["seq"]) == ("unavailable", 6)
    await other.mira.play("say", text="Newer than the backup")
    assert server.fetch("/healthz")[0] == 200
    assert server.log.count("a log is damaged") == 1
    listed = rollbook("tables", *there).stdout.splitlines()
    assert listed[1].split()[3:] == ["7", "3", "stonehell", "The", "Salt", "Stair"]
    assert listed[2] == f"{game.table}  damaged at row 6"
    second = rollbook("backup", file, *there)
    assert (second.returncode, "damaged at row 6" in second.stderr) == (1, True)
    assert second.stderr.endswith(f"The last backup was kept, and this one is {file}.damaged\n")
    with open(f"{file}.damaged", "rb") as damaged:
        found = {each.id: backups.first_bad_row(each) for each in backups.tables_in(damaged)}
    assert found == {game.table: 6, other.table: None}
    refused = rollbook("restore", f"{file}.damaged", *there, "--table", game.table, "--replace")
    assert refused.stderr == f"This backup's copy of {game.table} is damaged at row 6\n"

    assert rollbook("restore", file, *there).stdout.endswith("Restored 0 tables.\n")
    done = rollbook("restore", file, *there, "--table", game.table, "--replace")
    assert done.stdout == "Restored 1 table.\n"
    assert store.client.ttl(game.key("events")) == -1
    assert await game.mira.play("say", text="Mended")
    assert len(await other.mira.log()) == 7


async def test_the_host_can_let_a_referee_back_in(game, store):
    await game.referee.play("new_invite", role="referee", revoke=True)
    flags = ("--redis", store.url, "--public-url", game.server.url)
    link = rollbook("tables", "--link", game.table, *flags).stdout
    async with connect(link) as table:
        assert table.role == "referee"
    missing = rollbook("tables", "--link", "nowhere", *flags)
    assert (missing.returncode, missing.stderr) == (1, "There is no such table on this server\n")


def test_a_backup_of_nothing_leaves_the_last_one_alone(tmp_path, start_store):
    (file := tmp_path / "backup").write_text("yesterday's")
    for flags, cause in (
        (("--data", tmp_path / "mistyped"), "No tables are kept in"),
        (("--redis", start_store().url), "The store has no tables"),
    ):
        done = rollbook("backup", file, *flags)
        assert (done.returncode, cause in done.stderr) == (1, True)
        assert [each.read_text() for each in tmp_path.iterdir()] == ["yesterday's"]


def small_backup():
    table = WholeTable("t", [StoredRow(Pin(1, b"h"), b"s", b"\xff")], {"c": b"\0"}, {"h": b"g"})
    with backups.writing(file := io.BytesIO()) as writer:
        writer.add(table)
    return table, file.getvalue()


def test_a_backup_cut_or_changed_anywhere_is_refused_or_reads_the_same():
    table, data = small_backup()
    assert [*backups.tables_in(io.BytesIO(data))] == [table]
    lines = gzip.decompress(data).splitlines(keepends=True)
    cut = [data[:at] for at in range(len(data))]
    cut += [gzip.compress(b"".join(lines[:at])) for at in range(len(lines))]
    for each in cut:
        with pytest.raises(backups.BadBackup):
            list(backups.tables_in(io.BytesIO(each)))
    for at in range(len(data)):
        changed = io.BytesIO(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
        try:
            assert [*backups.tables_in(changed)] == [table]
        except backups.BadBackup:
            continue


def filler(mark, rows):
    return WholeTable("t", [StoredRow(Pin(n + 1, b"h"), b"s", mark) for n in range(rows)], {}, {})


async def test_a_restore_that_fills_the_store_leaves_it_as_it_was(start_store):
    small = start_store("--maxmemory", "8mb")
    store = Store(small.url)
    with pytest.raises(OutOfMemoryError):
        await put(store, filler(b"x" * 10_000, 1000), replace=False)
    await store.close()
    assert small.client.keys() == []


async def test_of_two_copies_that_arrive_at_once_one_is_restored_whole(start_store):
    store, copies = Store(start_store().url), [filler(mark, 2 * PAGE) for mark in (b"a", b"b")]
    done = await asyncio.gather(*(put(store, each, replace=False) for each in copies))
    assert sorted(done) == [False, True]
    assert await take(store, "t") == copies[done.index(True)]
    await store.close()


def test_a_newer_backup_says_so():
    newer = gzip.compress(b'{"format":"rollbook-backup","version":2,"more":1}\nanything')
    with pytest.raises(backups.BadBackup, match="version 2, and needs a newer Rollbook"):
        list(backups.tables_in(io.BytesIO(newer)))


async def test_the_first_releases_backup_restores_with_its_secrets_and_links(store, server):
    """If this fails, mend the code and never the file."""
    packed = gzip.compress(Path(__file__).with_name("version_1.jsonl").read_bytes())
    [table] = backups.tables_in(io.BytesIO(packed))
    assert backups.first_bad_row(table) is None
    there = Store(store.url)
    assert await put(there, table, replace=False)
    await there.close()
    async with connect(f"{server.url}/t/{table.id}#Azg0r94J7751TcpV2eQiSA2p") as referee:
        events = [row["event"]["type"] async for row in referee.rows()]
        assert (referee.role, referee.view["table"]["name"]) == ("referee", "The Salt Stair")
    assert (events.count("dice_rolled"), events.count("secret_revealed")) == (1, 2)


def test_a_bad_backup_restores_nothing(tmp_path):
    (file := tmp_path / "backup").write_bytes(small_backup()[1][:-4])
    done = rollbook("restore", file, "--data", tmp_path / "data")
    assert done.stderr == "This backup is damaged or cut short. Nothing was restored\n"
    assert (done.returncode, (tmp_path / "data").exists()) == (1, False)
