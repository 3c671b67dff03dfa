"""The same, over the protocol: a real gateway, with an index that it files every 40 rows."""

import json
import random

import pytest

from rollbook.domain.errors import TooLarge
from rollbook.projections.exports import read_export
from rollbook.projections.history.archive import Archive
from rollbook.server.frames import Open, Query
from rollbook.server.limits import export_time
from rollbook.server.limits.cpu import LongWork
from rollbook.server.requests import table_admin
from rollbook.server.requests.opened_exports import ExportCache, OpenedExport
from rollbook.server.settings import Settings
from rollbook.server.store.opening import open_store
from rollbook.server.store.table_store import TableStore
from rollbook.server.tables.tokens import TokenFactory
from support.auditing import Meddler, archive_of, ask, export_of, game_part, rechained, values_of
from support.processes import rollbook


async def download(wire):
    page = await wire.query("export")
    text = page["text"]
    while page["next"]:
        page = await wire.query("export", **page["next"])
        text += page["text"]
    return text.encode()


async def answer(wire, what, **args):
    reply = await wire.ask("query", what=what, args=args)
    return reply.get("data") or {"code": reply["code"], "message": reply["message"]}


async def meddle_live(game, rng, moves):
    bot = Meddler(rng)
    for _ in range(moves):
        wire = rng.choice([game.referee, game.referee, game.mira, game.tam])
        await game.level()
        move, args, override = bot.next_move(
            await wire.query("moves"), wire.view, wire.seat, wire.seq
        )
        reply = await wire.command(move, args, override=override)
        assert "server failed" not in reply.get("message", ""), (move, args)
    await game.level()


async def join_copy(game, created, role="referee", **fields):
    wire = await game.wire()
    await wire.ask("join", table=created["table"], token=created["tokens"][role], **fields)
    return wire


QUESTIONS = [
    ("chapters", {}),
    ("docket", {"limit": 200}),
    ("docket", {"limit": 3}),
    ("dice", {}),
    ("sheets", {"at": 100}),
    ("sheets", {"at": 0}),
    ("chronicle", {"limit": 200}),
    ("journal", {"session": 1}),
    ("recap", {"session": 1}),
    *(("dispute", {"seq": seq}) for seq in (40, 80, 120)),
    *(("why", {"path": path}) for path in ("/characters", "/combat", "/dungeon/groups/party/name")),
    ("why", {"path": "/dungeon", "limit": 5, "before": 120}),
]


async def test_a_meddled_game_reads_the_same_live_offline_and_after_an_import(
    server, second_server, store, start_game, tmp_path
):
    rng = random.Random(5)
    game = await start_game(server, random.Random())
    await meddle_live(game, rng, 90)
    elsewhere = await game.join(game.referee.token, second_server)

    for wire in game.everyone:
        archive = Archive(read_export(await download(wire)))
        for seq in rng.sample(sorted(wire.views), 8):
            through_referee = await elsewhere.query("view", at=seq, seat=wire.seat or "spectator")
            own = await wire.query("view", at=seq)
            assert own == through_referee == await ask(archive, "view", at=seq)
            assert own["view"] == wire.views[seq]
        for what, args in QUESTIONS:
            assert await answer(wire, what, **args) == await ask(archive, what, **args), what

    # The index is only a cache.
    known = [await answer(elsewhere, what, **args) for what, args in QUESTIONS]
    assert store.client.delete(game.key("index")) == 1
    assert known == [await answer(elsewhere, what, **args) for what, args in QUESTIONS]
    store.client.set(game.key("traces"), "junk")
    assert known == [await answer(game.referee, what, **args) for what, args in QUESTIONS]

    first, second = tmp_path / "first.jsonl", tmp_path / "second.jsonl"
    first.write_bytes(await download(game.referee))
    imported = rollbook("import", first, "--redis", store.url, "--public-url", server.url, "--json")
    link = json.loads(imported.stdout)["links"]["referee"]
    assert rollbook("export", link, "-o", second).returncode == 0
    before, after = first.read_bytes().splitlines(), second.read_bytes().splitlines()
    assert after[1 : len(before)] == before[1:]
    added = [json.loads(line)["event"]["type"] for line in after[len(before) :]]
    assert added == ["continued", "session_closed", "session_opened"]
    assert rollbook("verify", second, "--rules").returncode == 0


async def test_an_undo_reaches_far_back_and_a_repeat_of_it_gets_the_first_ack(game):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    before = game_part(game.mira.view)
    wound = await game.referee.command("add_condition", {"target": "Mira", "name": "Wet"})
    for _ in range(70):
        await game.tam.play("say", text="Onward")
    ack = await game.referee.command("undo", id="once")
    assert await game.referee.command("undo", id="once") == ack
    await game.level()
    assert (game_part(game.mira.view), game.mira.seq) == (before, ack["seq"])
    [entry] = (await game.tam.query("chronicle", kind="add_condition"))["entries"]
    assert (entry["seq"], entry["retracted"]) == (wound["first"], True)
    assert "undoes entry" in entry["notes"][0]["text"]
    assert (await game.tam.play("challenge", seq=3, reason="Who?"))[1]["type"] == "challenged"


async def test_what_if_shows_a_ruling_or_the_dependants_of_an_undo_and_appends_nothing(game):
    await game.mira.play("create_character", [11], name="Mira", playbook="knight")
    await game.referee.play("spawn", monster="Ogre", hp=20)
    [mira], [ogre] = game.referee.view["characters"], game.referee.view["combat"]["foes"]
    changes = [
        {"path": f"/{p}/hp", "add": -2} for p in (f"characters/{mira}", f"combat/foes/{ogre}")
    ]
    amend = {"move": "amend", "args": {"changes": changes, "reason": "Fire"}}
    tried = await game.referee.query("what_if", **amend)
    seen = [(each["what"], each["old"], each["new"], each["public"]) for each in tried["changes"]]
    assert seen == [("Mira's hp", 12, 10, True), ("Ogre's hp", 20, 18, False)]
    assert (await answer(game.mira, "what_if", **amend))["code"] == "forbidden"
    assert (await answer(game.referee, "what_if", move="roll"))["code"] == "invalid"
    assert len(await game.referee.log()) == game.referee.seq

    made = await game.referee.command("amend", amend["args"])
    blocked = await game.referee.query("what_if", move="undo", args={"seq": 6})
    refusal = await game.referee.command("undo", {"seq": 6})
    assert [entry["seq"] for entry in blocked["dependants"]] == refusal["dependants"]
    assert (refusal["dependants"], refusal["rewind"]) == ([made["first"]], 6)


async def test_a_fork_goes_on_from_the_end_of_an_entry_and_leaves_the_original(game):
    made = await game.mira.command(
        "create_character", {"name": "Mira", "playbook": "knight"}, id="a"
    )
    await game.referee.play("new_invite", role="player", revoke=True)
    await game.referee.play("harm", target="Mira", amount=1)
    assert (await game.mira.ask("fork"))["code"] == "forbidden"
    assert (await game.referee.ask("fork", at=999))["code"] == "not_found"
    request = {"id": "f", "at": made["first"], "name": "What if", "key": game.new_id()}
    created = await game.referee.ask("fork", **request)
    assert await game.referee.ask("fork", **request) == created
    assert len(await game.referee.log()) == game.referee.seq

    referee = await join_copy(game, created)
    table, then = referee.view["table"], game.referee.views[made["seq"]]
    assert referee.view["characters"] == then["characters"]
    assert (table["id"], table["name"], table["origin"]) == (
        created["table"],
        "What if",
        game.table,
    )
    assert table["commitment"] != then["table"]["commitment"]
    old_token = await (await game.wire()).ask("join", table=table["id"], token=game.mira.token)
    assert old_token["code"] == "unauthorized"

    link = await referee.command("new_link", {"seat": "Mira"})
    mira = await join_copy(game, {**created, "tokens": {"player": link["token"]}}, "player")
    again = await mira.command("create_character", {"name": "Mira", "playbook": "knight"}, id="a")
    assert (mira.seat, again) == (game.mira.seat, made)
    await mira.play("roll", dice="d6")
    await referee.play("end_session")
    report = Archive(read_export(await download(referee))).report
    assert (report.verified, report.unrevealed) == (1, 1)

    latest = await game.referee.ask("fork")
    assert (await join_copy(game, latest, "player")).welcome["role"] == "player"


async def test_an_import_that_is_cut_short_once_its_log_is_in_still_plays_each_command_once(
    game, store, monkeypatch
):
    made = await game.referee.command("roll", {"dice": "d20"}, id="once")
    archive, key = Archive(read_export(await download(game.referee))), game.new_id()

    async def cut_short(*args):
        raise ConnectionError

    mint = TokenFactory(key)
    monkeypatch.setattr(table_admin, "TokenFactory", lambda *purpose: mint)
    monkeypatch.setattr(TableStore, "replace_index", cut_short)
    settings = Settings(redis=store.url)
    async with open_store(settings, visiting=True) as opened:
        with pytest.raises(ConnectionError):
            await table_admin.restore(opened, settings, archive)

    copy = {"table": mint.id(), "tokens": {"referee": mint.token("referee")}}
    link = await (await join_copy(game, copy)).command("new_link", {"seat": game.referee.seat})
    referee = await join_copy(game, {**copy, "tokens": {"referee": link["token"]}})
    assert await referee.command("roll", {"dice": "d20"}, id="once") == made
    assert referee.view["table"]["session"] == 2


async def test_deleting_needs_the_referee_and_the_name_and_leaves_no_key(game, store):
    for _ in range(25):
        await game.referee.play("add_area", name="Hall")
    await game.referee.query("chapters")
    assert (await game.mira.ask("delete", confirm="The Salt Stair"))["code"] == "forbidden"
    assert "'The Salt Stair'" in (await game.referee.ask("delete", confirm="yes"))["message"]
    assert store.client.exists(game.key("index"))
    assert (await game.referee.ask("delete", confirm="The Salt Stair"))["type"] == "deleted"
    assert (await game.tam.reply(None))["code"] == "not_found"
    assert store.client.keys(game.key("*")) == []


async def test_an_export_is_opened_in_parts_and_nothing_is_stored(game, store):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await game.referee.play("add_area", name="Vault")
    text, wire = (await download(game.mira)).decode(), await game.wire()
    damaged = await wire.ask("open", text=text.replace("Salt", "Malt"))
    assert (damaged["code"], damaged["line"]) == ("invalid", 2)
    assert (await wire.ask("open", text=text[:500], more=True))["type"] == "received"
    await wire.ask("open", text=text[500:] + " " * 20_000)
    assert (wire.view, wire.welcome["read_only"]) == (game.mira.view, True)
    assert (await wire.log(), await download(wire)) == (await game.mira.log(), text.encode())
    assert (await wire.query("rule", id="core.undo"))["title"] == "Undo"
    assert (await wire.command("say", {"text": "Hello"}))["code"] == "unauthorized"


async def test_the_reading_room_is_bounded_and_the_export_used_longest_ago_makes_way(delve):
    text = export_of(delve).decode()
    room = ExportCache(len(text), 2 * len(text), 1000, LongWork(Settings()))
    first, second, third = readings = [OpenedExport(room) for _ in range(3)]
    for reading in (first, second):
        await reading.receive(Open(id="o", text=text))
    await first.answer(Query(id="q", what="view"))
    await third.receive(Open(id="o", text=text))
    with pytest.raises(Exception, match="needed the room"):
        await readings[1].answer(Query(id="q", what="view"))
    view = (await first.answer(Query(id="q", what="view")))["data"]["view"]
    assert view == archive_of(delve).folds.referee
    with pytest.raises(Exception, match="at most"):
        await second.receive(Open(id="o", text=text + " "))


@pytest.mark.parametrize(("rows", "seats", "skills"), [(1, 50, 10_000), (300, 5_000, 1)])
async def test_an_export_that_takes_too_long_to_fold_is_given_up(
    delve, monkeypatch, rows, seats, skills
):
    def restored(value, **more):
        places = [f"/characters/{delve['Mira'].id}/skills/{number}" for number in range(skills)]
        event = {"type": "restored", "rule": "core.undo", "values": [[p, value] for p in places]}
        return {"public": not more, "salt": "0" * 32, "event": event | more}

    delve.knight()
    divided = restored("1", audience=[str(seat) for seat in range(seats)])
    text = rechained([*values_of(export_of(delve)), divided, *map(restored, ["2"] * (rows - 1))])
    monkeypatch.setattr(export_time, "LEAST_SECONDS", 0.5)
    monkeypatch.setattr(export_time, "SECONDS_A_MIB", 0)
    with pytest.raises(TooLarge, match="Use rollbook replay"):
        await OpenedExport(ExportCache(2**24, 2**24, 1000, LongWork(Settings()))).receive(
            Open(id="o", text=text.decode())
        )
