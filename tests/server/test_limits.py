import socket

import pytest
from websockets import ConnectionClosed


@pytest.fixture
def limited(store, start_server, start_game):
    async def start(*flags, **settings):
        return await start_game(start_server("--redis", store.url, *flags, **settings))

    return start


async def closed_with(wire):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            await wire.next()
    return closed.value.rcvd and closed.value.rcvd.code


async def test_an_oversized_frame_is_told_the_limit_and_closed(game):
    await game.mira.socket.send("é" * (128 * 1024 + 1))
    error = await game.mira.reply(None)
    assert (error["code"], error["message"]) == (
        "too_large",
        "A frame may be at most 262,144 bytes, and a referee's import 8,388,608",
    )
    assert await closed_with(game.mira) == 1009


async def test_a_seat_has_one_rate_limit_for_all_its_devices(limited):
    game = await limited("--rate-limit", 0.001, rate_burst=3)
    phone = await game.join(game.mira.token)
    replies = [await wire.command("say", {"text": "Hi"}) for wire in (game.mira, phone) * 2]
    assert [reply.get("code") for reply in replies] == [None, None, None, "rate_limited"]
    assert "0.001 commands a second" in replies[3]["message"]
    assert replies[3]["retry_after_ms"] > 0
    assert await game.tam.play("say", text="Not limited")


async def test_seats_and_spectators_are_limited(limited):
    game = await limited(max_seats=3, max_spectators=1)
    assert "limit of 3 seats" in (await game.knock("player"))[1]["message"]
    assert "limit of 1 spectators" in (await game.knock("spectator"))[1]["message"]
    assert (await game.join(game.mira.token)).seat == game.mira.seat


async def test_a_connection_that_does_not_join_is_closed(limited):
    game = await limited(join_seconds=2)
    idler = await game.wire()
    assert "within 2 seconds" in (await idler.reply(None))["message"]
    assert await closed_with(idler) == 1008
    assert await game.mira.play("say", text="Joined in time")


async def test_a_client_that_stops_reading_is_dropped_and_can_resume(limited):
    game = await limited("--rate-limit", 0, max_unsent_bytes=100_000)
    for wire in (game.referee, game.tam, game.spectator):
        await wire.close()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", game.server.port))
    stalled = await game.wire(sock=narrow)
    welcome = await stalled.ask("join", table=game.table, token=game.tam.token)
    stalled.socket.transport.pause_reading()

    for _ in range(400):
        await game.mira.play("say", text="🎲" * 10_000)
        if "not reading" in game.server.log:
            break
    stalled.socket.transport.resume_reading()
    assert await closed_with(stalled) is None
    back = await game.join(game.tam.token, after=welcome["seq"], head=welcome["head"])
    assert (back.welcome["resumed"], back.seq) == (True, game.mira.seq)


async def test_one_frame_may_be_larger_than_the_unsent_limit(limited):
    game = await limited(max_unsent_bytes=2_000)
    assert await game.mira.play("say", text="a" * 10_000)
