"""Large requests, on lines that are slow or break."""

import asyncio
import json
from secrets import token_hex

import pytest

import rollbook
from rollbook.clients.sdk import wire as sdk_wire
from rollbook.domain.errors import RateLimited
from rollbook.server.frames import Part
from rollbook.server.transport import uploads
from support.processes import rollbook as command_line
from support.slow_line import room_key, slow_line
from support.wire import eventually

PREVIEW = b'{"type":"query","id":"x","what":"preview"}\n'
TABLE = b"d2 Omens\n1 Crows\n2 Fog"


async def send(wire, whole, key=None, offset=0, until=None, **header):
    part = {"type": "part", "id": "x", "key": key or token_hex(16), "size": len(whole)}
    line = json.dumps(part | {"offset": offset} | header).encode()
    await wire.socket.send(line + b"\n" + whole[offset:until])
    return await wire.reply("x")


@pytest.fixture
async def hasty(store, start_server, start_game, monkeypatch):
    """A game in which both ends give up on a line after a second of silence."""
    monkeypatch.setattr(sdk_wire, "PING_SECONDS", 0.5)
    return await start_game(start_server("--redis", store.url, ping_seconds=0.5))


def link_by(line, game):
    return f"{line.url}/t/{game.table}#{game.referee.token}"


async def test_frames_that_take_longer_than_the_keepalive_get_through_both_ways(hasty):
    key, progress = room_key(500_000), []
    async with slow_line(hasty.server, up=300_000, down=300_000) as line:
        link = link_by(line, hasty)
        async with rollbook.connect(link, on_progress=lambda *at: progress.append(at)) as table:
            reading = await table.preview(key, "halls.txt")
        assert line.sockets == 1
    assert len(reading["material"]["areas"]) == 247
    assert [sent for sent, _ in progress] == [*range(65536, 500_000, 65536), progress[0][1]]


async def test_one_whole_frame_may_be_slow_too_but_silence_is_dropped(hasty):
    async with slow_line(hasty.server, up=250_000) as line:
        wire = await hasty.join(hasty.referee.token, line)
        assert (await wire.query("preview", text=room_key(500_000).decode()))["kind"] == "dungeon"
    wire = await hasty.join(hasty.mira.token)
    connections = hasty.server.metric("connections")
    wire.socket.transport.pause_reading()
    await eventually(lambda: hasty.server.metric("connections") < connections, "the drop")


async def test_a_lost_line_costs_only_the_part_in_hand(game):
    key = room_key(1_000_000)
    async with slow_line(game.server) as line:

        def cut_once(sent, size):
            if sent > 600_000 and line.sockets == 1:
                line.cut()

        async with rollbook.connect(link_by(line, game), on_progress=cut_once) as table:
            assert (await table.preview(key))["kind"] == "dungeon"
        assert line.sockets == 2
        assert line.carried["up"] < len(key) + 2 * 65536


async def test_a_gateway_asks_for_the_part_that_it_lacks_and_only_of_the_sender(game):
    whole, key = PREVIEW + TABLE, token_hex(16)
    assert (await send(game.referee, whole, key, offset=10))["offset"] == 0
    for _ in range(2):
        assert (await send(game.referee, whole, key, until=10))["offset"] == 10
    assert (await send(game.mira, whole, key, offset=10))["offset"] == 0
    assert (await send(game.referee, whole, key, offset=10))["data"]["kind"] == "table"


async def test_bad_uploads_are_refused_by_name_and_the_line_stays_up(game):
    say = b'{"type":"command","id":"x","move":"say","args":{"text":"%s"}}'
    for wire, whole, header, words in (
        (game.referee, PREVIEW, {"size": 2**25 + 1}, "import 33,554,432"),
        (game.mira, PREVIEW, {"size": 2**18 + 1}, "at most 262,144 bytes"),
        (game.referee, PREVIEW, {"size": 3}, "past the end"),
        (game.referee, say % (b"a" * 300_000), {}, "at most 262,144 bytes"),
        (game.referee, say % b"a" + b"\nfile", {}, "takes no file"),
        (game.referee, PREVIEW.replace(b"preview", b"rules"), {}, "takes no file"),
        (game.referee, PREVIEW.replace(b'"x"', b'"y"'), {}, "same id"),
        (game.referee, PREVIEW, {}, "nothing in that to read"),
        (game.mira, PREVIEW + TABLE, {}, "Only the referee"),
        (game.mira, b"[", {}, "not JSON"),
    ):
        assert words in (await send(wire, whole, **header))["message"]
    await game.mira.socket.send(b'{"type": "query", "id": "x", "what": "rules"}')
    assert (await game.mira.reply(None))["code"] == "invalid"
    assert await game.mira.play("say", text="Still here")


async def test_an_upload_waits_for_room_which_a_stalled_one_gives_up(monkeypatch):
    room = uploads.Uploads(most_each=10, most_in_all=20, too_large="Too large")

    def begin(sender, key):
        return room.add(sender, Part(id="x", key=key, size=10, offset=0), b"abc")

    assert begin("Ann", "first") == 3
    with pytest.raises(RateLimited):
        begin("Ann", "second")
    assert begin("Bo", "first") == 3
    with pytest.raises(RateLimited):
        begin("Cy", "first")
    monkeypatch.setattr(uploads, "STALLED_SECONDS", 0)
    assert begin("Cy", "first") == 3


async def test_what_previews_loads(store, start_server, start_game):
    game = await start_game(start_server("--redis", store.url, max_import_bytes=300_000))
    key = room_key(300_000).decode()
    material = (await game.referee.query("preview", text=key))["material"]
    assert len(json.dumps(material)) > 300_000
    assert await game.referee.play("load_material", material=material)

    # Each letter is one byte in the file, and six in JSON.
    rows = "".join(f"{n} {'ж' * 900}\n" for n in range(1, 301)).encode("cp1251")
    async with rollbook.connect(game.link(game.referee.token)) as table:
        with pytest.raises(rollbook.RollbookError, match="can be loaded at a time"):
            await table.preview(rows, kind="table", encoding="cp1251")


async def test_the_command_line_loads_a_file(game, tmp_path):
    (file := tmp_path / "The Halls.txt").write_bytes(room_key(300_000))
    done = await asyncio.to_thread(command_line, "load", file, game.link(game.referee.token))
    assert done.stdout.startswith("The referee loads The Halls: 148 areas"), done.stderr
    done = await asyncio.to_thread(command_line, "load", file, game.link("referee"))
    assert (done.returncode, "your own seat" in done.stderr) == (1, True)
