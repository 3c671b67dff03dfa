"""Removed seats, and the ways back into a seat without its link."""

import asyncio
import json

from rollbook import connect
from support.processes import rollbook

KEY = "0123456789abcdef" * 2
OTHER_KEY = "f" * 32


async def waiting_ids(game):
    return list((await game.referee.query("view"))["view"]["table"]["seat_requests"])


async def move_to_fork(game):
    copy = await game.referee.ask("fork")
    game.table, game.tokens = copy["table"], copy["tokens"]


async def test_removing_a_seat_ends_its_links_on_every_gateway(game, second_server):
    visitor = await game.join("player", second_server, name="Troll", key=KEY)
    await visitor.play("roll", dice="d6")
    await game.referee.play("remove_seat", seat="Troll")
    assert "removed" in (await visitor.reply(None))["message"]
    assert await visitor.closed_with() == 1008
    for token in (visitor.token, "player"):
        assert "removed" in (await game.knock(token, key=KEY))[1]["message"]
    assert [each["name"] for each in (await game.mira.query("dice"))["dice"]] == ["Troll"]
    assert (await game.mira.query("chronicle", actor="Troll"))["entries"]


async def test_a_full_table_admits_a_referee_and_has_room_after_a_removal(
    store, start_server, start_game
):
    limits = {"max_seats": 3, "max_spectators": 1}
    game = await start_game(start_server("--redis", store.url, **limits))
    assert (await game.knock("player"))[1]["code"] == "refused"
    await game.referee.play("remove_seat", seat="Tam")
    await game.join("player")
    await game.join("referee", watch=True)
    await game.join("referee", name="Second")
    await move_to_fork(game)
    assert len((await game.join("referee", name="Third")).view["seats"]) == 5


async def test_only_the_asker_whom_the_referee_lets_in_gets_the_seat(game, second_server):
    await game.tam.play("say", text="A secret", to=["Mira"])
    await game.referee.close()

    async def ask(key):
        return await game.knock("player", second_server, seat="mira", key=key)

    (wire, first), (_, again), _ = [await ask(key) for key in (KEY, KEY, OTHER_KEY)]
    assert first["type"] == "waiting"
    assert first["number"] == again["number"]
    assert (await wire.ask("query", what="events"))["code"] == "unauthorized"

    game.referee = await game.join(game.referee.token)
    mine, theirs = await waiting_ids(game)
    assert (await game.tam.command("let_in", {"request": mine}))["code"] == "forbidden"
    await game.referee.play("let_in", request=mine)
    await game.referee.play("let_in", request=theirs, allow=False)
    assert (await ask(OTHER_KEY))[1]["code"] == "forbidden"
    wire, welcome = await ask(KEY)
    assert welcome["seat"] == (await game.join(welcome["seat_token"])).seat == game.mira.seat
    assert "A secret" in str(await wire.log())
    assert mine not in str(await game.tam.log())
    assert not await waiting_ids(game)


async def test_a_players_invite_cannot_ask_for_a_referees_seat(game):
    assert (await game.knock("player", seat="Referee"))[1]["code"] == "forbidden"
    assert (await game.knock("player", seat="Mira", key=None))[1]["code"] == "invalid"
    assert (await game.join("spectator", seat="Mira")).seat is None
    assert (await game.join("referee", seat="Referee")).seat == game.referee.seat


async def test_a_forks_referee_lands_in_the_old_seat_and_later_joins_make_seats(game):
    await move_to_fork(game)
    other = await game.join("referee", name="Bot")
    first, resent = [await game.join("referee", name="Referee", key=KEY) for _ in range(2)]
    second = await game.join("referee", name="Referee")
    assert first.seat == resent.seat == game.referee.seat != other.seat
    assert second.view["seats"][second.seat]["name"] == "Referee #2"


async def test_at_a_fork_a_working_link_to_the_original_seat_is_proof_enough(game):
    lost = game.tam.token
    await game.referee.play("new_link", seat="Tam", revoke=True)
    await move_to_fork(game)
    back = await game.join("player", seat="Mira", former_token=game.mira.token)
    assert back.seat == game.mira.seat
    assert (await game.knock(game.mira.token))[1]["code"] == "unauthorized"
    for wrong in (lost, game.mira.token):
        assert (await game.knock("player", seat="Tam", former_token=wrong))[1]["type"] == "waiting"
    await (await game.join("referee")).play("new_link", seat="Mira", revoke=True)
    _, reply = await game.knock("player", seat="Mira", former_token=game.mira.token)
    assert reply["type"] == "waiting"


async def test_an_opened_export_is_restored_by_a_referee_with_the_host_key(
    game, store, start_server
):
    locked = start_server("--redis", store.url, "--host-key", "sesame")

    async def restore(exporter, **fields):
        wire = await game.wire(locked)
        await wire.ask("open", text=(await exporter.query("export"))["text"])
        return await wire.ask("fork", **fields)

    assert (await restore(game.referee))["code"] == "unauthorized"
    assert "referee's export" in (await restore(game.mira, host_key="sesame"))["message"]
    copy, again = [await restore(game.referee, host_key="sesame", key=KEY) for _ in range(2)]
    assert copy["table"] == again["table"] != game.table
    game.table, game.tokens = copy["table"], copy["tokens"]
    assert (await game.join("referee")).seat == game.referee.seat


async def test_the_sdk_waits_to_be_let_in(game):
    numbers = asyncio.Queue()
    asking = connect(game.link("player"), seat="Mira", on_waiting=numbers.put_nowait, timeout=60)
    joining = asyncio.ensure_future(asking)
    number = await numbers.get()
    [offer] = (await game.referee.query("moves", move="let_in"))["moves"]
    [choice] = offer["schema"]["properties"]["request"]["oneOf"]
    assert number in choice["title"]
    await game.referee.play("let_in", request=choice["const"])
    async with await joining as table:
        assert table.seat == game.mira.seat


async def test_links_made_at_the_terminal_lead_to_the_running_server_and_the_referees_seat(
    start_store, start_server, start_game, tmp_path
):
    flags = ("--redis", start_store().url)
    game = await start_game(start_server(*flags))
    (file := tmp_path / "log.jsonl").write_text((await game.referee.query("export"))["text"])
    imported = json.loads(rollbook("import", file, *flags, "--json").stdout)["links"]["referee"]
    for link in (imported, rollbook("tables", "--link", game.table, *flags).stdout):
        assert link.startswith(game.server.url)
        async with connect(link) as table:
            assert table.seat == game.referee.seat
