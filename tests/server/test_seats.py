import hashlib

import pytest
import segno
from websockets import ConnectionClosed

KEY = "0123456789abcdef" * 2


async def test_a_welcome_describes_the_seat_and_the_table(game):
    welcome = game.mira.welcome
    assert (welcome["protocol"], welcome["role"], welcome["origin"]) == (1, "player", game.table)
    assert {"table", "seats", "characters", "dungeon", "combat", "prompts"} <= set(welcome["view"])
    assert welcome["view"]["seats"][welcome["seat"]]["name"] == "Mira"
    assert "resumed" not in welcome


async def test_returning_and_watching_append_nothing(game):
    again = await game.join(game.mira.token)
    watcher = await game.join("referee", watch=True)
    assert (again.seat, watcher.seat, game.spectator.seat) == (game.mira.seat, None, None)
    assert watcher.welcome["role"] == "referee"
    assert (await game.referee.query("view"))["seq"] == game.referee.seq == 5
    assert (await watcher.command("end_session"))["code"] == "forbidden"


async def test_a_create_or_a_join_resent_with_its_key_makes_nothing_new(game, second_server):
    first, again = [
        await (await game.wire(server)).ask("create", name="Keyed", key=KEY)
        for server in (game.server, second_server)
    ]
    assert (first["table"], first["tokens"]) == (again["table"], again["tokens"])
    game.table, game.tokens = again["table"], again["tokens"]
    one = await game.join("player", key=KEY)
    two = await game.join("player", second_server, key=KEY)
    referee = await game.join("referee", key=KEY)
    assert one.seat == two.seat == (await game.join(two.token)).seat != referee.seat
    assert len(referee.view["seats"]) == 2


async def test_a_token_works_only_at_its_own_table(game, start_game):
    other = await start_game(game.server)
    assert (await game.knock(other.referee.token))[1]["code"] == "unauthorized"
    game.table = "no{such}table"
    assert (await game.knock("referee"))[1]["code"] == "not_found"


async def test_tokens_are_stored_only_as_hashes_and_never_logged(game, store):
    link = await game.mira.command("new_link")
    tokens = [*game.tokens.values(), game.mira.token, link["token"]]
    hashes = store.client.hkeys(game.key("tokens"))
    kept = str([store.client.xrange(game.key("events")), store.client.hgetall(game.key("tokens"))])
    for token in tokens:
        assert hashlib.sha256(token.encode()).hexdigest().encode() in hashes
        assert token not in kept + game.server.log


async def test_a_new_link_is_for_the_seats_holder_or_the_referee(game):
    refused = await game.tam.command("new_link", {"seat": game.mira.seat})
    ack = await game.referee.command("new_link", {"seat": game.mira.seat})
    assert refused["code"] == "forbidden"
    assert (await game.join(ack["token"])).seat == (await game.join(game.mira.token)).seat


async def test_a_resent_new_link_gets_a_working_token_and_appends_nothing(game):
    first, again = [await game.mira.command("new_link", {"revoke": True}, id="x") for _ in range(2)]
    assert (first["first"], first["seq"]) == (again["first"], again["seq"])
    for token in (first["token"], again["token"]):
        assert (await game.join(token)).seat == game.mira.seat


async def test_revoking_your_own_links_keeps_only_the_device_that_did_it(game):
    phone = await game.join(game.mira.token, key=KEY)
    await phone.play("new_link", revoke=True)
    assert (await game.mira.reply(None))["code"] == "unauthorized"
    assert "revoked" in (await game.knock(game.mira.token))[1]["message"]
    assert await phone.play("say", text="Still here")
    assert (await game.join(game.mira.token, key=KEY)).seat == game.mira.seat


async def test_revoking_cuts_a_lost_phone_off_on_every_gateway(game, second_server):
    elsewhere = await game.join(game.mira.token, second_server)
    ack = await game.referee.command("new_link", {"seat": "Mira", "revoke": True})
    await game.referee.play("say", text="Not for the thief")
    for phone in (game.mira, elsewhere):
        assert (await phone.reply(None))["code"] == "unauthorized"
        with pytest.raises(ConnectionClosed):
            await phone.next()
        assert "thief" not in str(phone.received)
    assert "revoked" in (await game.knock(game.mira.token))[1]["message"]
    assert (await game.join(ack["token"])).seat == game.mira.seat


@pytest.mark.parametrize("role", ["player", "spectator"])
async def test_revoking_an_invite_keeps_the_seats_that_it_made(game, role):
    ack = await game.referee.command("new_invite", {"role": role, "revoke": True})
    assert (await game.knock(role))[1]["code"] == "unauthorized"
    assert (await game.join(ack["token"])).welcome["role"] == role
    assert await game.mira.play("say", text="Still here")


async def test_a_links_qr_code_comes_over_the_websocket(game):
    link = game.link("player")
    rows = (await game.mira.query("qr", text=link))["rows"]
    assert [bytes(map(int, row)) for row in rows] == [*segno.make_qr(link, error="M").matrix]
    assert await game.mira.query("qr", text="🎲" * 500)
    assert game.tokens["player"] not in game.server.log


async def test_who_is_online_comes_in_frames_of_its_own(game):
    await game.tam.close()
    online = sorted([game.referee.seat, game.mira.seat])
    assert await game.spectator.next() == {"type": "presence", "online": online}


async def test_resuming_tells_whether_the_log_is_the_one_that_was_seen(game):
    seq, head = game.mira.seq, game.mira.head
    await game.tam.play("say", text="Missed")
    back = await game.join(game.mira.token, after=seq, head=head)
    missed = await back.query("events", after=seq)
    assert back.welcome["resumed"] is True
    assert (missed["events"], missed["more"]) == (game.tam.rows[-2:], False)
    for after, claimed in ((seq, "0" * 64), (seq - 1, head), (999, head)):
        other = await game.join(game.mira.token, after=after, head=claimed)
        assert (other.welcome["resumed"], other.seq) == (False, game.tam.seq)


async def test_the_links_that_a_removed_referee_made_end_with_their_seat(game):
    deputy = await game.join("referee", name="Deputy")
    spare = await deputy.command("new_link", {"seat": game.referee.seat})
    await game.referee.play("remove_seat", seat=deputy.seat)
    _, reply = await game.knock(spare["token"])
    assert reply["code"] == "unauthorized"
