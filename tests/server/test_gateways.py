"""Several gateways on one store."""

import asyncio
import json
import signal

import pytest

from support.processes import Server
from support.tap import Tap
from support.wire import eventually

NEVER = 3600


@pytest.fixture(scope="module")
def sleepers(scratch, store):
    """Two gateways that do not sweep, so that only a wake-up can bring them news."""
    settings = {"sweep_seconds": NEVER, "rate_burst": 3, "max_spectators": 2}
    flags = ("--redis", store.url, "--rate-limit", 0.001)
    pair = [Server(scratch(), *flags, **settings) for _ in range(2)]
    yield pair
    for each in pair:
        each.stop()


async def hears_online(wire, *others):
    online = sorted(each.seat for each in others)
    while (await wire.next()).get("online") != online:
        pass


async def test_a_command_wakes_the_gateways_that_have_clients_at_its_table(sleepers, start_game):
    game = await start_game(sleepers[0])
    before = sleepers[0].metric("wake_ups_total")
    await game.mira.play("say", text="Alone")
    assert sleepers[0].metric("wake_ups_total") == before, "a gateway does not wake itself"
    phone = await game.join(game.tam.token, sleepers[1])
    await game.mira.play("say", text="There")
    await phone.reach(game.mira.seq)
    await phone.play("say", text="And back")
    await game.mira.reach(phone.seq)
    assert phone.view == game.mira.view


async def test_a_gateway_that_lost_its_subscription_catches_up(sleepers, store, start_game):
    game = await start_game(sleepers[0])
    phone = await game.join(game.tam.token, sleepers[1])
    store.client.client_kill_filter(_type="pubsub")
    await game.mira.play("say", text="Into the silence")
    await phone.reach(game.mira.seq)
    assert phone.rows == game.mira.rows[-2:]


async def test_presence_and_the_spectator_limit_cover_every_gateway(sleepers, start_game):
    game = await start_game(sleepers[0])
    await game.join("spectator", sleepers[1])
    wren = await game.join("player", sleepers[1])
    await hears_online(game.mira, game.referee, game.mira, game.tam, wren)
    assert "limit of 2 spectators" in (await game.knock("spectator"))[1]["message"]
    await wren.close()
    await hears_online(game.mira, game.referee, game.mira, game.tam)


async def test_a_seat_has_one_rate_limit_on_all_gateways(sleepers, start_game):
    game = await start_game(sleepers[0])
    phone = await game.join(game.mira.token, sleepers[1])
    for _ in range(3):
        await game.mira.play("say", text="Hi")
    await phone.reach(game.mira.seq)
    assert (await phone.command("say", {"text": "Hi"}))["code"] == "rate_limited"


async def test_a_deleted_table_sends_its_clients_away_on_every_gateway(sleepers, start_game):
    game = await start_game(sleepers[0])
    wren = await game.join("player", sleepers[1])
    await hears_online(game.referee, game.referee, game.mira, game.tam, wren)
    assert (await game.referee.ask("delete", confirm="The Salt Stair"))["type"] == "deleted"
    for wire in (game.referee, game.mira, wren):
        assert (await wire.reply(None))["code"] == "not_found"


async def test_the_sweep_makes_up_for_lost_wake_ups_and_a_dead_gateway_is_forgotten(
    scratch, store, start_server, start_game
):
    async with Tap(store, scratch()).open() as tap:
        tap.wake_ups_to_drop = 1000
        calls = {"roll_call_seconds": 0.3, "sweep_seconds": 0.1}
        deaf = await asyncio.to_thread(start_server, "--redis", tap.url, **calls)
        other = await asyncio.to_thread(start_server, "--redis", store.url, **calls)
        game = await start_game(deaf)
        wren = await game.join("player", other)
        while tap.wake_ups_to_drop > 997:
            await wren.play("say", text="Unannounced")
            await game.mira.reach(wren.seq)
        assert await asyncio.to_thread(deaf.metric, "wake_ups_total") == 0

        other.stop(signal.SIGKILL)
        await hears_online(game.mira, game.referee, game.mira, game.tam)


async def test_a_query_sees_all_that_was_acknowledged_before_it_was_asked(
    scratch, store, sleepers, start_server, start_game
):
    async with Tap(store, scratch()).open() as tap:
        tap.wake_ups_to_drop = 1000
        deaf = await asyncio.to_thread(start_server, "--redis", tap.url, sweep_seconds=NEVER)
        game = await start_game(deaf)
        wren = await game.join("player", sleepers[1])
        for _ in range(3):
            await wren.play("say", text="Unannounced")
            asking = (each.ask("query", what="sheets") for each in (game.mira, game.tam))
            assert [each["data"]["seq"] for each in await asyncio.gather(*asking)] == [wren.seq] * 2


async def test_sigterm_finishes_the_command_in_hand_and_sends_clients_away(
    scratch, store, server, start_server, start_game
):
    async with Tap(store, scratch()).open() as tap:
        leaving = await asyncio.to_thread(
            start_server, "--redis", tap.url + "?socket_timeout=60", drain_seconds=60
        )
        game = await start_game(leaving)
        tap.holding = True
        command = {"type": "command", "id": "x", "move": "roll", "args": {"dice": "d20"}}
        await game.mira.socket.send(json.dumps(command))
        await eventually(lambda: store.client.xlen(game.key("events")) > 5, "the append")
        leaving.process.terminate()
        assert await game.tam.closed_with() == 1001
        tap.holding = False
        assert (await game.mira.reply("x"))["type"] == "ack"
        assert await game.mira.closed_with() == 1001
        assert await asyncio.to_thread(leaving.process.wait, 60) == 0
    back = await game.join(game.tam.token, server, after=game.tam.seq, head=game.tam.head)
    assert (back.welcome["resumed"], back.view) == (True, game.mira.view)


async def test_metrics_count_play_and_idle_tables_leave_memory(store, start_server, start_game):
    server = start_server("--redis", store.url, idle_seconds=0.1, sweep_seconds=0.1)
    game = await start_game(server)
    await game.mira.play("say", text="Counted")
    await game.mira.command("end_session")
    expected = {
        "tables_loaded": 1,
        "store_up": 1,
        "events_appended_total": 7,
        "command_seconds_count": 1,
        'requests_total{outcome="ok",type="join"}': 4,
        'requests_total{outcome="forbidden",type="command"}': 1,
    }
    assert {name: server.metric(name) for name in expected} == expected
    assert game.table not in server.fetch("/metrics")[1]

    await game.close()
    await eventually(lambda: server.metric("tables_loaded") == 0, "the table to leave memory")
    assert server.metric("connections") == 0
    assert (await game.join(game.mira.token)).view == game.mira.view
