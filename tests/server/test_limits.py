"""Every limit gets a refusal that names it. Those on a frame's contents are in test_commands.py."""

import asyncio
import json
import socket
from base64 import b64encode
from itertools import count

import pytest

from rollbook.server.limits.addresses import AddressLimits
from rollbook.server.settings import Settings
from support.processes import Server
from support.wire import Game, eventually

OVERSIZED = "A frame may be at most 262,144 bytes, and a referee's import 33,554,432"
_ADDRESSES = count(1)


@pytest.fixture
def limited(store, start_server, start_game):
    async def start(*flags, **settings):
        return await start_game(start_server("--redis", store.url, *flags, **settings))

    return start


@pytest.fixture(scope="module")
def strict(scratch, store):
    limits = {"max_connections": 30, "tables_per_hour": 12, "failed_joins_per_minute": 2}
    server = Server(scratch(), "--redis", store.url, cpu_share=0.02, **limits)
    yield server
    server.stop()


def elsewhere():
    """Options for a connection that says, as a proxy would, that it has an address of its own."""
    return {"additional_headers": {"X-Forwarded-For": f"192.0.2.{next(_ADDRESSES)}"}}


def test_the_defaults_are_the_documented_ones():
    documented = {
        "max_frame_bytes": 256 * 1024,
        "max_import_bytes": 8 * 1024 * 1024,
        "max_nesting": 32,
        "max_text": 10_000,
        "max_dice": 1_000,
        "max_sides": 1_000_000,
        "rate_limit": 20,
        "burst": 60,
        "join_seconds": 10,
        "max_seats": 200,
        "max_spectators": 1_000,
        "max_unsent_bytes": 4 * 1024 * 1024,
    }
    assert {name: getattr(Settings(), name) for name in documented} == documented


@pytest.mark.parametrize(
    ("who", "frame", "size"),
    [
        ("mira", {"type": "command", "move": "say"}, 256 * 1024),
        ("mira", {"type": "command", "move": "load_material"}, 256 * 1024),
        ("mira", {"type": "query", "what": "preview"}, 4 * 1024 * 1024),
        ("referee", {"type": "command", "move": "say"}, 256 * 1024),
        ("referee", {"type": "command", "move": "load_material"}, 32 * 1024 * 1024),
        ("referee", {"type": "query", "what": "preview"}, 32 * 1024 * 1024),
    ],
)
async def test_an_oversized_frame_is_told_the_limit_and_closed(game, who, frame, size):
    wire = getattr(game, who)
    text = json.dumps({**frame, "id": "x", "args": {"text": "é" * (size // 2)}}, ensure_ascii=False)
    await wire.socket.send(text)
    error = await wire.reply(None)
    assert (error["code"], error["message"]) == ("too_large", OVERSIZED)
    assert await wire.closed_with() == 1009


async def test_only_a_referees_import_may_be_large_and_have_long_text(game):
    rows = "".join(f"{n},{'Dust and bones. ' * 100}\n" for n in range(1, 201))
    upload = {"name": "finds.csv", "base64": b64encode(f"d200,Find\n{rows}".encode()).decode()}
    assert len(upload["base64"]) > 256 * 1024
    assert (await game.referee.query("preview", **upload))["kind"] == "table"
    for wire, frame in (
        (game.mira, {"what": "preview", "args": {"text": "a" * 10_001}}),
        (game.referee, {"what": "rule", "args": {"id": "a" * 10_001}}),
    ):
        assert "10,000 characters" in (await wire.ask("query", **frame))["message"]


async def test_nesting_dice_sides_and_pages_follow_their_settings(limited):
    game = await limited(max_nesting=4, max_dice=5, max_sides=100, max_page_bytes=100)
    for args, limit in (
        ({"dice": [[[1]]]}, "at most 4 deep"),
        ({"dice": "6d6"}, "5 dice"),
        ({"dice": "d101"}, "100 sides"),
    ):
        assert limit in (await game.mira.command("roll", args))["message"]
    assert await game.mira.play("roll", dice="5d100")
    page = await game.mira.query("events")
    assert (len(page["events"]), page["more"]) == (1, True)


async def test_a_seat_has_one_rate_limit_and_a_table_so_many_guests(limited):
    game = await limited("--rate-limit", 0.001, rate_burst=3, max_seats=3, max_spectators=1)
    phone = await game.join(game.mira.token)
    replies = [await wire.command("say", {"text": "Hi"}) for wire in (game.mira, phone) * 2]
    assert [reply.get("code") for reply in replies] == [None, None, None, "rate_limited"]
    assert "0.001 commands a second" in replies[3]["message"]
    assert replies[3]["retry_after_ms"] > 0
    assert await game.tam.play("say", text="Not limited")

    assert "limit of 3 seats" in (await game.knock("player"))[1]["message"]
    assert "limit of 1 spectators" in (await game.knock("spectator"))[1]["message"]


async def test_a_connection_that_does_not_join_is_closed(limited):
    game = await limited(join_seconds=2)
    idler = await game.wire()
    assert "within 2 seconds" in (await idler.reply(None))["message"]
    assert await idler.closed_with() == 1008
    assert await game.mira.play("say", text="Joined in time")


async def test_a_client_that_stops_reading_is_dropped_and_can_resume(limited):
    game = await limited("--rate-limit", 0, max_unsent_bytes=20_000)
    for wire in (game.referee, game.tam, game.spectator):
        await wire.close()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", game.server.port))
    stalled = await game.wire(sock=narrow)
    welcome = await stalled.ask("join", table=game.table, token=game.tam.token)
    stalled.socket.transport.pause_reading()

    # Each update is itself larger than the limit, and Mira, who reads, gets them all.
    for _ in range(400):
        await game.mira.play("say", text="🎲" * 10_000)
        if "not reading" in game.server.log:
            break
    stalled.socket.transport.resume_reading()
    assert await stalled.closed_with() is None
    back = await game.join(game.tam.token, after=welcome["seq"], head=welcome["head"])
    assert (back.welcome["resumed"], back.seq) == (True, game.mira.seq)


async def test_an_address_may_have_only_so_many_connections(strict):
    game, address = Game(strict), elsewhere()
    *allowed, extra = [await game.wire(**address) for _ in range(31)]
    assert (await extra.reply(None))["message"] == "One address may have 30 connections"
    assert await extra.closed_with() == 1013
    assert (await (await game.wire(**elsewhere())).ask("create", name="T"))["type"] == "created"
    before = strict.metric("connections")
    await allowed[0].close()
    await eventually(lambda: strict.metric("connections") < before, "the close")
    assert (await (await game.wire(**address)).ask("create", name="T"))["type"] == "created"
    await game.close()


async def test_an_address_may_create_only_so_many_tables(strict):
    wire = await Game(strict).wire(**elsewhere())
    *made, refused = [await wire.ask("create", name="T") for _ in range(13)]
    assert {reply["type"] for reply in made} == {"created"}
    assert (refused["code"], refused["message"]) == (
        "rate_limited",
        "One address may create 12 tables an hour",
    )
    await wire.close()


async def test_wrong_links_are_limited_and_good_ones_still_work(strict, start_game):
    game = await start_game(strict)
    wire = await game.wire(**elsewhere())
    tries = [(game.table, "guess"), ("nowhere", "guess"), (game.table, "guess")]
    codes = [(await wire.ask("join", table=id, token=token))["code"] for id, token in tries]
    assert codes == ["unauthorized", "not_found", "rate_limited"]
    assert (await wire.ask("join", table=game.table, token=game.tam.token))["type"] == "welcome"


async def test_a_host_key_cannot_be_guessed_at_speed(store, start_server):
    game = Game(start_server("--redis", store.url, "--host-key", "c", failed_joins_per_minute=2))
    wire = await game.wire()
    for _ in range(3):
        await wire.ask("join", table="nowhere", token="stale")
    created = await wire.ask("create", name="T", host_key="c")
    assert created["type"] == "created", "wrong links do not count against host keys"
    codes = [(await wire.ask("create", name="T", host_key=key))["code"] for key in "abc"]
    assert codes == ["unauthorized", "unauthorized", "rate_limited"]
    await game.close()


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted_as"),
    [
        ("192.0.2.1", ["192.0.2.9"], "192.0.2.1"),
        ("127.0.0.1", ["192.0.2.8, 192.0.2.9"], "192.0.2.9"),
        ("::ffff:127.0.0.1", ["192.0.2.8", "192.0.2.9, 127.0.0.2"], "192.0.2.9"),
        ("127.0.0.1", ["192.0.2.8, nonsense"], "127.0.0.1"),
        ("2001:db8::1:2", [], "2001:db8::/64"),
    ],
)
def test_only_a_trusted_proxy_can_name_a_clients_address(peer, forwarded, counted_as):
    assert AddressLimits(Settings()).of(peer, forwarded) == counted_as


@pytest.mark.parametrize(
    "costly",
    [
        {"type": "query", "what": "moves"},
        {"type": "query", "what": "view", "args": {"at": 4}},
        {"type": "command", "move": "nonsense"},
        {"type": "nonsense"},
    ],
    ids=["odds", "replays", "commands", "nonsense"],
)
async def test_a_costly_client_is_held_back_while_another_table_plays(strict, start_game, costly):
    noisy, quiet = await start_game(strict), await start_game(strict)
    flood, before = 5_000, strict.metric("held_back_seconds_total")

    async def send():
        for number in range(flood):
            await noisy.referee.socket.send(json.dumps({**costly, "id": str(number)}))

    async def read():
        await noisy.referee.reply(str(flood - 1))

    tasks = [asyncio.create_task(send()), asyncio.create_task(read())]
    await eventually(lambda: strict.metric("held_back_seconds_total") > before, "a debt")
    for wire in (quiet.mira, noisy.mira):
        assert await wire.play("roll", dice="d6")
        assert await wire.query("moves")
    assert len(noisy.referee.received) < flood, "they did not wait for the flood to end"
    for task in tasks:
        task.cancel()


async def test_a_flood_of_pings_is_cut_off(strict, start_game):
    game = await start_game(strict)
    masked_ping = b"\x89\x80\0\0\0\0"
    game.mira.socket.transport.write(masked_ping * 20_000)
    assert await game.mira.closed_with() is None
    assert strict.metric('clients_dropped_total{reason="flooding"}') == 1
    assert await game.tam.play("say", text="Undisturbed")


async def test_text_that_is_not_utf_8_closes_the_connection(game):
    say = b'{"type":"command","id":"%s","move":"say","args":{"text":"%s"}}'
    for id, text in ((b"before", b"Hello"), (b"bad", b"caf\xe9"), (b"after", b"Hello")):
        await game.mira.socket.send(say % (id, text), text=True)
    assert (await game.mira.reply("before"))["type"] == "ack"
    assert (await game.mira.reply(None))["message"] == "The frame is not UTF-8"
    assert await game.mira.closed_with() == 1007
    assert len(await game.referee.log()) == game.mira.seq
