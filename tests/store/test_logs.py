"""What is in Redis, and what happens when it is not as it should be."""

import json
import re
import signal
import zlib

import pytest
from redis.exceptions import ResponseError

from rollbook.domain.core.table.sessions import SessionClosed
from rollbook.server.store.connection import Store
from rollbook.server.store.table_store import TableStore
from rollbook.server.tables.history import History
from rollbook.server.tables.ledger import Ledger
from support.processes import DURABLE, ROOT


@pytest.fixture
async def ledger(game, store):
    """Another gateway's hold on the game's table."""
    connection = Store(store.url)
    keys = TableStore(connection, game.table)
    history = History(keys, 500)
    yield Ledger(keys, history, await history.folds_at(None), lambda batch: None)
    await connection.close()


def rewrite(store, key, entries):
    pipeline = store.client.pipeline().delete(key)
    for id, fields in entries:
        pipeline.xadd(key, fields, id)
    pipeline.execute()


def types(rows):
    return [row["event"]["type"] for row in rows]


async def test_a_table_is_one_stream_of_canonical_events_numbered_from_one(game, store):
    entries = store.client.xrange(game.key("events"))
    assert [id for id, _ in entries] == [b"%d-0" % seq for seq in range(1, 6)]
    for (_, fields), row in zip(entries, await game.referee.log(), strict=True):
        canonical = json.dumps(row["event"], sort_keys=True, separators=(",", ":"))
        assert fields[b"event"].decode() == canonical
    assert all(
        key.startswith(game.key("").encode()) for key in store.client.keys(f"*{game.table}*")
    )


async def test_an_append_behind_the_log_writes_nothing(game, store, ledger):
    await game.mira.play("say", text="First")
    outcome = await ledger.append(ledger.prepare([SessionClosed(rule="r")] * 3), "c", {"k": b"s"})
    assert outcome.kind == "conflict"
    assert store.client.xlen(game.key("events")) == 7
    assert not store.client.hexists(game.key("secrets"), "k")


async def test_an_append_that_cannot_finish_does_not_begin(game, store, ledger):
    store.client.set(game.key("secrets"), "not a hash")
    with pytest.raises(ResponseError, match="not a hash"):
        await ledger.append(ledger.prepare([SessionClosed(rule="r")]), secrets={"k": b"s"})
    assert store.client.xlen(game.key("events")) == 5


async def test_a_session_left_half_ended_is_finished_by_whoever_finds_it(game, ledger):
    await ledger.append(ledger.prepare([SessionClosed(rule="core.session")]))
    await game.referee.play("roll", dice="d6")
    assert types(game.referee.rows[-7:-2]) == [
        *("session_closed", "secret_revealed", "secret_revealed", "session_opened", "declared")
    ]


async def test_a_session_whose_secrets_are_lost_is_closed_unrevealed(game, store, second_server):
    store.client.delete(game.key("secrets"))
    referee = await game.join(game.referee.token, second_server)
    assert types((await referee.log())[5:]) == ["session_closed", "session_opened"]


@pytest.mark.parametrize("damage", ["deleted", "of another version", "not a hash"])
async def test_the_index_of_command_ids_is_rebuilt(game, store, damage):
    first = await game.mira.command("roll", {"dice": "d6"}, id="x")
    store.client.delete(game.key("commands"))
    if damage == "of another version":
        store.client.hset(game.key("commands"), mapping={"": "0:", f"{game.mira.seat} x": 2})
    elif damage == "not a hash":
        store.client.set(game.key("commands"), "x")
    assert await game.mira.command("roll", {"dice": "d6"}, id="x") == first


async def test_a_damaged_entry_in_the_index_does_not_double_its_command(game, store):
    first = await game.mira.command("roll", {"dice": "d6"}, id="x")
    store.client.hset(game.key("commands"), f"{game.mira.seat} x", "no row")
    assert await game.mira.command("roll", {"dice": "d6"}, id="x") == first


async def long_game(game):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await game.referee.play("spawn", monster="Zombie (2)")
    for _ in range(30):
        await game.referee.play("end_round")


@pytest.mark.parametrize("damage", ["no list", "no parts", "altered", "garbled", "wrong type"])
async def test_snapshots_are_only_a_cache(game, store, second_server, damage):
    await long_game(game)
    snapshots, parts = game.key("snapshots"), game.key("parts")
    assert store.client.zcard(snapshots) == 2
    saved = store.client.hgetall(parts)
    store.client.delete(snapshots if damage == "no list" else parts)
    if damage == "wrong type":
        store.client.set(parts, "text")
    for digest, part in saved.items() if damage in ("altered", "garbled") else ():
        altered = zlib.compress(zlib.decompress(part).replace(b"Mira", b"Mara"))
        store.client.hset(parts, digest, altered if damage == "altered" else part[:-1])
    assert (await game.join(game.referee.token, second_server)).view == game.referee.view
    assert store.client.zcard(snapshots) == 1
    assert b"Mira" in b"".join(map(zlib.decompress, store.client.hvals(parts)))


async def test_loading_starts_at_a_snapshot_and_older_rows_are_checked_when_read(
    game, store, second_server
):
    await long_game(game)
    entries = store.client.xrange(game.key("events"))
    entries[3][1][b"event"] = entries[3][1][b"event"].replace(b"Mira", b"Mara")
    rewrite(store, game.key("events"), entries)

    referee = await game.join(game.referee.token, second_server)
    assert referee.view == game.referee.view
    error = await referee.ask("query", what="events")
    assert (error["code"], error["seq"]) == ("unavailable", 4)


async def test_a_damaged_log_is_refused_with_its_first_bad_row(game, store, second_server):
    entries = store.client.xrange(game.key("events"))
    rewrite(store, game.key("events"), entries[:2] + entries[3:])
    _, error = await game.knock(game.mira.token, second_server)
    assert "cannot be read at row 3" in error["message"]


async def test_a_row_under_the_wrong_number_is_damage(game, store, second_server):
    entries = store.client.xrange(game.key("events"))
    entries[2] = (b"2-1", entries[2][1])
    rewrite(store, game.key("events"), entries)
    _, error = await game.knock(game.mira.token, second_server)
    assert "cannot be read at row 3" in error["message"]


async def test_a_log_that_went_another_way_is_noticed_at_the_same_length(game, store, ledger):
    entries = store.client.xrange(game.key("events"))
    await game.referee.play("end_session")
    await game.level()
    fork = ledger.prepare([SessionClosed(rule="r")] * (game.mira.seq - len(entries))).records
    rows = [(f"{e.pin.seq}-0", {"event": e.data, "salt": e.salt, "head": e.pin.head}) for e in fork]
    rewrite(store, game.key("events"), entries + rows)
    store.client.hset(game.key("commands"), "", b"1:" + fork[-1].pin.head)
    assert "lost part of" in (await game.mira.reply(None))["message"]


async def test_after_a_loss_of_events_clients_are_told_and_the_dice_get_new_secrets(game, store):
    entries = store.client.xrange(game.key("events"))
    await game.mira.play("roll", dice="d20")
    rewrite(store, game.key("events"), entries)

    assert "lost part of" in (await game.mira.reply(None))["message"]
    back = await game.join(game.mira.token, after=game.mira.seq, head=game.mira.head)
    assert back.welcome["resumed"] is False
    assert back.view["table"]["commitment"] != game.mira.view["table"]["commitment"]


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ((), "appendonly no"),
        (("--appendonly", "yes"), "appendfsync everysec"),
        ((*DURABLE, "--maxmemory-policy", "allkeys-lru"), "may evict"),
        ((*DURABLE, "--rename-command", "CONFIG", "HIDDEN"), "does not allow CONFIG GET"),
    ],
)
def test_a_store_that_could_lose_data_gets_a_warning(start_store, start_server, options, warning):
    server = start_server("--redis", start_store(*options).url)
    assert warning in server.log
    assert server.stop(signal.SIGINT) == 0


async def test_a_durable_store_and_the_documented_acl_are_enough(
    start_store, start_server, start_game
):
    store, manual = start_store(*DURABLE), (ROOT / "docs/stores.md").read_text()
    rules = " ".join(re.findall(r"`([~+][^`]+)`", manual)).split()
    store.client.execute_command("ACL", "SETUSER", "gateway", "on", ">word", *rules)
    server = start_server("--redis", store.url.replace("//", "//gateway:word@"))
    game = await start_game(server)
    await game.referee.play("end_session")
    assert server.fetch("/healthz")[0] == 200
    assert store.client.acl_log() == []
    assert "warning" not in server.log
