"""Checks in the store's keeping that no ordinary game trips."""

from rollbook.domain.games import create_table
from rollbook.domain.log.chain import Pin, genesis
from rollbook.projections.visibility import Folds
from rollbook.server.store.connection import Store
from rollbook.server.store.table_store import TableStore
from rollbook.server.tables import snapshots
from rollbook.server.tables.history import History
from rollbook.server.tables.ledger import Ledger
from rollbook.server.tables.snapshots import Snapshot


def test_a_snapshot_that_other_code_made_is_ignored(monkeypatch):
    snapshot = Snapshot(Pin(1, bytes(32)), Folds())
    saved = snapshot.encode()
    assert Snapshot.decode(saved) == snapshot
    monkeypatch.setattr(snapshots, "code_version", lambda: b"another")
    assert Snapshot.decode(saved) is None


async def test_a_snapshot_of_another_history_is_ignored(game, store, second_server):
    stray = Snapshot(Pin(game.referee.seq, bytes(32)), Folds())
    connection = Store(store.url)
    await History(TableStore(connection, game.table), 1).save_snapshot_if_due(stray, 0)
    await connection.close()
    assert store.client.zcard(game.key("snapshots")) == 1
    assert (await game.join(game.referee.token, second_server)).view == game.referee.view


async def test_an_append_trusts_the_log_over_its_index(game, store):
    connection = Store(store.url)
    keys = TableStore(connection, game.table)
    history = History(keys, 500)
    ledger = Ledger(keys, history, await history.folds_at(None), lambda batch: None)
    store.client.xdel(game.key("events"), f"{ledger.pin.seq}-0")
    outcome = await keys.append(ledger.pin, [], "", {}, {})
    await connection.close()
    assert outcome.kind == "unindexed"


async def test_a_revealed_secret_is_no_longer_kept(game, store):
    await game.referee.play("end_session")
    table = game.referee.view["table"]
    kept = {field.decode() for field in store.client.hkeys(game.key("secrets"))}
    assert kept == {"", table["commitment"], table["hidden_commitment"]}


async def test_two_seats_may_use_one_command_id(game):
    acks = [await each.command("roll", {"dice": "d6"}, id="x") for each in (game.mira, game.tam)]
    assert acks[1]["first"] == acks[0]["seq"] + 1


async def test_a_table_that_is_made_anew_remembers_no_command_of_a_lost_one(game, store):
    store.client.delete(game.key("events"))
    store.client.hset(game.key("commands"), "seat x", 7)
    connection = Store(store.url)
    keys = TableStore(connection, game.table)
    start = Snapshot(genesis(game.table), Folds())
    ledger = Ledger(keys, History(keys, 500), start, lambda batch: None)
    await ledger.append(ledger.prepare([create_table(game.table, "Anew", "odd", {})]))
    await connection.close()
    assert store.client.hkeys(game.key("commands")) == [b""]
