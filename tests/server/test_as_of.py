"""`as_of` on the wire. tests/domain/audit/test_lateness.py has what makes a move late."""

import asyncio

TURN = {"kind": "dungeon"}


async def test_two_who_tap_together_on_two_gateways_spend_one_turn(game, second_server):
    players = [game.mira, await game.join(game.tam.token, second_server)]
    seen = game.mira.seq
    taps = (each.command("take_turn", TURN, faces=[3], as_of=seen) for each in players)
    ack, error = sorted(await asyncio.gather(*taps), key=lambda reply: reply["type"])
    assert (ack["type"], error["code"]) == ("ack", "refused")
    assert error["message"].startswith("The turn has changed")
    log = await game.referee.log()
    assert len(log) == ack["seq"]
    assert "as_of" not in log[ack["first"] - 1]["event"]


async def test_a_gateway_that_loads_the_table_later_judges_alike(game, second_server):
    before = game.mira.seq
    tap = {"id": game.new_id(), "faces": [3], "as_of": before}
    first = await game.mira.command("take_turn", TURN, **tap)
    await game.tam.play("say", text="Onward")
    phone = await game.join(game.mira.token, second_server)

    assert await phone.command("take_turn", TURN, **tap) == first
    for as_of in (0, before):
        assert (await phone.command("take_turn", TURN, as_of=as_of))["code"] == "refused"
        assert (await phone.command("say", {"text": "Hm"}, as_of=as_of))["type"] == "ack"
    for as_of in (-1, "3", phone.seq + 1):
        assert (await phone.command("take_turn", TURN, as_of=as_of))["code"] == "invalid"
    assert (await phone.command("take_turn", TURN, as_of=first["seq"]))["type"] == "ack"
