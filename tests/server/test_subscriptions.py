"""What a subscriber is pushed is what it would be told if it asked, and holds no secret."""

import json
import random
import sys
from pathlib import Path

import pytest

from rollbook import RollbookError, connect, create_table
from rollbook.domain.games import PRESETS
from support.asking import choose
from support.bot import Bot
from support.games import WHOLE_GAMES
from support.processes import Server

OMENS = Path(__file__).parents[1] / "plugins/omens.py"
SECRETS = ("wormwood ", "of 7919")
EVERYTHING = {"sheets": True, "awaited": True, "moves": True}


async def asked(table, **which):
    """The projections, by the queries."""
    fresh = {
        "sheets": await table.query("sheets"),
        "awaited": await table.query("awaited"),
        "moves": await table.query("moves", which),
    }
    assert {each.pop("seq") for each in fresh.values()} == {table.seq}
    return fresh


@pytest.fixture(scope="module")
def gateways(scratch, store):
    flags = ("--redis", store.url, "--rate-limit", 0, "--plugin", OMENS)
    running = [Server(scratch(), *flags) for _ in range(2)]
    yield running
    for each in running:
        each.stop()


@pytest.fixture
async def seated(gateways):
    """Gives a referee, two players and a spectator. The last two are on another gateway."""
    tables = []

    async def seat(preset="stonehell"):
        near, far = (each.url for each in gateways)
        invites = await create_table(near, "The Salt Stair", preset=preset, options={"omens": "on"})
        links = invites.referee, invites.player, invites.player, invites.spectator
        for number, link in enumerate(links):
            tables.append(await connect(link.replace(near, far) if number > 1 else link))
        return tables

    yield seat
    for table in tables:
        await table.close()


@pytest.mark.parametrize("preset", WHOLE_GAMES)
async def test_each_role_is_pushed_what_it_would_be_told_and_no_secret(seated, preset):
    referee, mira, tam, _ = tables = await seated(preset)
    rng = random.Random(preset)
    bot, main = Bot(rng), {"main": True, "also": ["say", "pray"]}
    for table in tables:
        which = {} if table is tam else {"moves": "main", "also": main["also"]}
        await table.subscribe(**EVERYTHING | which)

    async def play(table, move, args, override=None):
        outcome = await table.play(move, args, override=override)
        for each in tables:
            await each.reach(outcome.seq)
            pushed = json.dumps(each.projections)
            assert pushed == json.dumps(await asked(each, **({} if each is tam else main)))
            # Play may come to reveal a secret, and then it is in the view.
            assert all(
                word.removeprefix("of ") in json.dumps(each.view)
                for word in SECRETS
                if word in pushed
            )

    scores = dict.fromkeys(PRESETS[preset].abilities, 10)
    hit_points = {} if PRESETS[preset].hit_points == "none" else {"max_hp": 9}
    for table, name in ((mira, "Mira"), (tam, "Tam")):
        await play(table, "enter_character", {"name": name, "scores": scores, **hit_points})
    await play(mira, "pray", {})
    await play(referee, "spawn", {"monster": "Ogre", "hp": 7919})
    for table in tables:
        told = json.dumps(table.projections)
        assert [word in told for word in SECRETS] == [table is referee] * len(SECRETS)
    for _ in range(15):
        table = rng.choice([referee, mira, tam])
        offer, args, override = await choose(
            bot, lambda name, table=table: table.query("moves", move=name), table.view, table.seat
        )
        if offer["move"] not in ("new_link", "new_invite", "remove_seat"):
            await play(table, offer["move"], args, override)


async def test_changes_come_with_the_update_that_caused_them(seated):
    referee, mira, *_ = await seated()
    await mira.play("create_character", name="Mira", playbook="knight")
    before = await mira.subscribe(**EVERYTHING)
    updates = mira.updates()
    await referee.play("grant", to="Mira", coins=1234)
    await referee.play("roll", dice="1d6")
    granted, rolled = await anext(updates), await anext(updates)
    [character] = granted.view["characters"].values()
    coins = f"{character['coins']:,}"
    assert coins in json.dumps(granted.projections["sheets"]) and coins not in json.dumps(before)
    assert rolled.projections is granted.projections


async def test_a_new_subscription_replaces_the_old_unless_it_is_refused(seated):
    _, mira, *_ = await seated()
    await mira.subscribe(**EVERYTHING)
    assert await mira.subscribe(awaited=True) == {"awaited": (await asked(mira))["awaited"]}
    with pytest.raises(RollbookError, match=r"no move .*fly"):
        await mira.subscribe(moves="main", also=["fly"])
    await mira.play("create_character", name="Mira", playbook="knight")
    assert mira.projections == {"awaited": (await asked(mira))["awaited"]}
    assert await mira.subscribe() == {}


async def test_a_subscription_outlives_its_plug_in_and_its_socket(seated, gateways):
    referee, _, tam, _ = await seated()
    await tam.play("create_character", name="Tam", playbook="bandit")
    await tam.subscribe(**EVERYTHING)
    updates = tam.updates()
    gateways[1].stop()
    await referee.play("set_option", name="omens", value="off")
    gateways[1].start()
    while not (update := await anext(updates)).projections:
        pass
    assert update.projections == await asked(tam)
    assert "pray" not in json.dumps(update.projections)


async def test_long_work_still_comes_with_its_update_and_before_the_ack(seated):
    referee, *_ = await seated()
    for number in range(12):
        await referee.play("create_character", name=f"Hero {number}", playbook="knight")
    await referee.subscribe(**EVERYTHING)
    await referee.play("spawn", monster="Zombie (2)", count=12)
    assert referee.projections == await asked(referee)


FAILS_ONCE = """
from rollbook.cli import main
from rollbook.projections import sheets

sheet_of, faults = sheets.sheet_of, [KeyError(), KeyError()]  # On a stand-in, and on the state.

def faulty(state, character):
    if character.coins > 1000 and faults:
        raise faults.pop()
    return sheet_of(state, character)

sheets.sheet_of = faulty
main()
"""


async def test_after_a_push_fails_the_move_stands_and_subscribers_start_afresh(scratch, store):
    server = Server(scratch(), "--redis", store.url, program=(sys.executable, "-c", FAILS_ONCE))
    try:
        invites = await create_table(server.url, "The Salt Stair")
        async with await connect(invites.referee) as referee, await connect(invites.player) as mira:
            await mira.play("create_character", name="Mira", playbook="knight")
            await mira.subscribe(**EVERYTHING)
            updates = mira.updates()
            await referee.play("grant", to="Mira", coins=1234)
            [character] = referee.view["characters"].values()
            while f"{character['coins']:,}" not in json.dumps((await anext(updates)).projections):
                pass
            assert mira.projections == await asked(mira)
            assert server.log.count("internal fault") == 1
            await mira.reach((await referee.play("grant", to="Mira", coins=1)).seq)
            assert mira.projections == await asked(mira)
    finally:
        server.stop()
