import asyncio
import json

import pytest

from rollbook.domain.log.draw import commitment


async def test_everyone_gets_the_whole_command_and_the_sender_gets_it_before_the_ack(game):
    ack = await game.mira.command("roll", {"dice": "1d20+3"})
    update = json.loads(game.mira.received[-2])
    declared, dice, rolled = update["events"]
    assert (ack["first"], ack["seq"], update["seq"]) == (6, 8, 8)
    assert declared["event"]["args"] == {"dice": "1d20+3", "hidden": False}
    [face] = dice["event"]["faces"]
    assert rolled["text"] == f"Mira rolls 1d20 [{face}] + 3 = {face + 3}."
    await game.level()
    assert all(wire.rows[-3:] == update["events"] for wire in game.everyone)


async def test_a_hidden_roll_and_a_whisper_reach_their_audience_and_the_referee(game):
    await game.mira.play("roll", dice="d6", hidden=True)
    await game.referee.play("say", text="Psst", to=[game.tam.seat])
    await game.level()
    readable = ["".join("x" if "event" in r else "." for r in w.rows[-5:]) for w in game.everyone]
    assert readable == ["xxxxx", "xxx..", "...xx", "....."]
    assert {*game.spectator.rows[-1]} == {"seq", "public", "leaf"}


async def test_the_zombie_fight_of_the_dice_row_text(game):
    referee = game.referee

    def rows():
        return [foe["row"] for foe in referee.view["combat"]["foes"].values()]

    await referee.play("spawn", [2, 3, 5, 3], monster="Zombie (2)")
    await referee.play("spawn", [3, 3, 4, 1], monster="Zombie (2)")
    assert rows() == [[[2, 4], [5, 4]], [[3, 5], [4, 1]]]  # T1
    first, second = referee.view["combat"]["foes"]
    await referee.play("harm", target=second, amount=2)
    assert rows()[1] == [[1, 3], [4, 1]]  # T3
    await referee.play("harm", target=first, amount=8)
    assert (rows()[0], referee.view["combat"]["foes"][first]["dead"]) == ([], True)  # T4
    await referee.play("end_round")
    assert rows()[1] == [[4, 1], [1, 3]]  # T6
    await referee.play("harm", target=second, amount=4)
    assert rows()[1] == [[1, 3]]  # T8
    await referee.play("harm", target=second, amount=1)
    assert referee.view["combat"]["foes"][second]["dead"]  # T10

    await game.level()
    for foe in game.mira.view["combat"]["foes"].values():
        assert (foe["dead"], "row" in foe) == (True, False)
    await referee.play("end_round")
    assert referee.view["combat"] == {"fights": {}, "foes": {}}


async def test_a_repeated_id_gets_the_first_ack_on_any_gateway(game, second_server):
    first = await game.mira.command("roll", {"dice": "d20"}, id="x")
    await game.referee.play("end_session")
    elsewhere = await game.join(game.mira.token, second_server)
    stale = game.mira.welcome["view"]["table"]["commitment"]
    again = await elsewhere.command(
        "roll", {"dice": "d20", "hidden": False}, id="x", commitment=stale
    )
    assert again == first
    assert len(await elsewhere.log()) == game.referee.seq


async def test_a_repeat_is_acknowledged_although_the_move_would_now_be_refused(game):
    await game.referee.play("spawn", monster="Rat")
    first = await game.referee.command("end_fight", id="x")
    assert await game.referee.command("end_fight", id="x") == first
    assert (await game.referee.command("end_fight"))["code"] == "refused"


async def test_an_id_is_the_seats_own_and_stands_for_one_command(game):
    await game.mira.command("roll", {"dice": "d20"}, id="x")
    for other in (
        {"move": "roll", "args": {"dice": "d6"}},
        {"move": "roll", "args": {"dice": "d20"}, "faces": [20]},
        {"move": "say", "args": {"text": "d20"}},
    ):
        assert "already used" in (await game.mira.ask("command", id="x", **other))["message"]
    assert (await game.tam.command("roll", {"dice": "d6"}, id="x"))["type"] == "ack"


async def test_two_gateways_racing_lose_nothing_and_double_nothing(game, second_server):
    wires = [
        await game.join(seat.token, server)
        for seat in (game.mira, game.tam)
        for server in (game.server, second_server)
    ]

    async def send(wire):
        return [await wire.command("roll", {"dice": "d20"}, id=f"c{n}") for n in range(40)]

    acks = await asyncio.gather(*map(send, wires))
    assert (acks[0], acks[2]) == (acks[1], acks[3])
    assert sorted(ack["first"] for ack in acks[0] + acks[2]) == list(range(6, 246, 3))
    for wire in [*wires, game.spectator]:
        await wire.reach(245)
    assert len({wire.head for wire in wires}) == 1


async def test_a_gateway_that_is_behind_catches_up_before_it_refuses(game, store, start_server):
    behind = await game.join(
        game.referee.token, start_server("--redis", store.url, sweep_seconds=600)
    )
    await game.referee.play("spawn", monster="Rat")
    assert await behind.play("harm", target="Rat", amount=9)


async def test_a_bot_says_for_whom_it_acts(game):
    await game.mira.command("roll", {"dice": "d6"}, on_behalf_of="Wren")
    assert game.mira.rows[-3]["text"] == "Mira, for Wren, makes a move: Roll."


async def test_ending_a_session_closes_it_then_reveals_then_opens_the_next(game, store):
    table = game.referee.view["table"]
    kept = {s.hex() for under, s in store.client.hgetall(game.key("secrets")).items() if under}
    before = str(await game.referee.log()) + str(game.referee.received) + game.server.log
    assert not any(secret in before for secret in kept)
    ack = await game.referee.command("end_session")
    _, closed, opened, hidden, following = (row["event"] for row in game.referee.rows[-5:])
    assert (closed["type"], ack["seq"]) == ("session_closed", game.referee.seq - 3)
    assert {opened["secret"], hidden["secret"]} == kept
    assert commitment(bytes.fromhex(opened["secret"])) == table["commitment"]
    assert ("audience" in opened, hidden["audience"]) == (False, [])
    assert game.referee.view["table"]["commitment"] == following["open"] != table["commitment"]
    assert kept.isdisjoint(secret.hex() for secret in store.client.hvals(game.key("secrets")))

    stale = await game.mira.command("roll", {"dice": "d6"}, commitment=table["commitment"])
    assert (stale["code"], stale["rule"]) == ("refused", "core.session")


def frame(**fields):
    return json.dumps({"type": "command", "id": "x", **fields})


def roll(dice, **fields):
    return frame(move="roll", args={"dice": dice}, **fields)


BAD_FRAMES = [
    ("{", None, "invalid", "not JSON"),
    (b"{}", None, "invalid", "text frame"),
    ("[]", None, "invalid", "JSON object"),
    ('{"id": "x", "text": "\\ud83c"}', "x", "invalid", "half of a character"),
    ('{"id": "x", "type": ["join"]}', "x", "invalid", "type must be one of"),
    (frame(id=7, move="roll"), None, "invalid", "$.id"),
    (frame(id="x" * 65, move="roll"), None, "invalid", "length <= 64"),
    (frame(), "x", "invalid", "`move`"),
    (roll("d6", face=[3]), "x", "invalid", "unknown field `face`"),
    ("[" * 5000, None, "too_large", "32 deep"),
    (roll(json.loads("[" * 40 + "]" * 40)), "x", "too_large", "32 deep"),
    (frame(move="say", args={"text": "a" * 10_001}), "x", "too_large", "10,000 characters"),
    (frame(move="say", args={"text": " "}), "x", "invalid", "“Text” must not be blank"),
    (frame(move="say", args={"text": "a", "to": ["Nobody"]}), "x", "not_found", "no seat"),
    (frame(move="rol"), "x", "invalid", "did you mean roll"),
    (frame(move="roll", args={"die": "d6"}), "x", "invalid", "'die'; expected dice, hidden"),
    (frame(move="roll", args={"dice": "d6", "hidden": 1}), "x", "invalid", "“Hidden” must"),
    (frame(move="spawn", args={"monster": "Rat"}), "x", "forbidden", "Only the referee"),
    (roll("1001d6"), "x", "invalid", "1,000 dice"),
    (roll("d1000001"), "x", "invalid", "1,000,000 sides"),
    (roll("d6", faces=[7]), "x", "invalid", "cannot show 7"),
    (roll("d6", faces=[True]), "x", "invalid", "$.faces[0]"),
    (roll("d6", faces=[10**30]), "x", "invalid", "$.faces[0]"),
    (roll("d6", faces=[1] * 1001), "x", "too_large", "1,000 dice"),
    (roll("2d6", faces=[1]), "x", "faces_needed", "d6"),
    (roll("d6", on_behalf_of="A\nB"), "x", "invalid", "one line"),
    (frame(move="answer", args={"prompt": "old", "option": "block"}), "x", "not_found", "not open"),
    (frame(move="challenge", args={"seq": 999, "reason": "?"}), "x", "not_found", "no entry 999"),
    (frame(move="attack"), "x", "not_found", "no character"),
    (frame(type="query", what="secrets"), "x", "invalid", "ask for events"),
    (frame(type="query", what="view", args={"at": 10**30}), "x", "not_found", "log ends at 5"),
    (frame(type="query", what="events", args={"after": -1}), "x", "invalid", "“After” must"),
    (frame(type="query", what="why", args={"path": "hp"}), "x", "invalid", "not a path"),
    (frame(type="join", table="t", token="t"), "x", "invalid", "joined already"),
    (frame(type="create", name="T", preset="chess"), "x", "invalid", "choose stonehell"),
    (frame(type="create", name="T", options={"fog": 1}), "x", "invalid", "'fog': unknown"),
    (frame(type="create", name=" "), "x", "invalid", "name"),
]


@pytest.mark.parametrize(
    ("sent", "id", "code", "cause"), BAD_FRAMES, ids=[case[3] for case in BAD_FRAMES]
)
async def test_bad_input_names_its_cause_and_nobody_else_notices(game, sent, id, code, cause):
    await game.mira.socket.send(sent)
    error = await game.mira.reply(id)
    assert (error["type"], error["code"]) == ("error", code)
    assert cause in error["message"]

    ack = await game.mira.command("say", {"text": "Still here"}, id="x")
    assert ack["first"] == 6
    assert (await game.spectator.next())["seq"] == ack["seq"]


async def test_commands_need_a_seat(game):
    stranger = await game.wire()
    assert (await stranger.command("roll", {"dice": "d6"}))["code"] == "unauthorized"
    assert (await game.spectator.command("roll", {"dice": "d6"}))["code"] == "forbidden"
