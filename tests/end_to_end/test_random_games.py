"""Seeded games over real sockets: every way to a view agrees, and no secret gets out."""

import json
import random
import re
import sys
from functools import partial

import msgspec
import pytest

from rollbook import connect
from rollbook.projections.exports import read_export
from rollbook.projections.history.archive import Archive
from support.asking import choose
from support.bot import Bot
from support.games import WHOLE_GAMES
from support.processes import ROOT

SEEDED = (sys.executable, ROOT / "tests/support/seeded_rollbook.py")


def words(texts):
    return set(re.findall(r"\w+", " ".join(texts)))


async def offers(wire, move):
    return await wire.query("moves", move=move)


async def pry(game, wire, rng):
    """Ask about things that only the referee knows of. The answers are checked with the rest."""
    view = game.referee.view
    await wire.query("moves")
    await wire.query("view", at=rng.randint(0, wire.seq))
    for id in view["dungeon"]["areas"]:
        await wire.ask("query", what="why", args={"path": f"/dungeon/areas/{id}"})
        if id not in wire.view["dungeon"]["areas"]:
            assert (await wire.command("go", {"area": id}))["type"] == "error"
    for id in view["prompts"].keys() - wire.view["prompts"].keys():
        assert (await wire.command("answer", {"prompt": id}))["type"] == "error"
    await wire.ask("query", what="why", args={"path": "/combat/foes"})


@pytest.mark.parametrize(("seed", "preset"), list(enumerate(WHOLE_GAMES)))
async def test_views_agree_and_secrets_stay_secret(
    seed, preset, store, start_server, start_game, tmp_path
):
    rng, flags = random.Random(seed), ("--redis", store.url, "--rate-limit", 0)
    server = start_server(*flags, program=SEEDED, seed=seed, snapshot_every=50)
    game, bot = await start_game(server, rng, preset=preset), Bot(rng)
    outsiders = game.everyone[1:]
    checked = dict.fromkeys(outsiders, 0)

    def check_secrets(wire, *more):
        heard = words([*wire.received[checked[wire] :], *more])
        checked[wire] = len(wire.received)
        assert not heard & bot.kept_from(wire.seat, game.spectator.view)
        for foe in wire.view["combat"]["foes"].values():
            assert foe["revealed"] or not {"row", "hp", "ac"} & foe.keys()

    for step in range(120):
        wire = rng.choice([game.referee, game.referee, game.mira, game.tam])
        offer, args, override = await choose(bot, partial(offers, wire), wire.view, wire.seat)
        ack = await wire.command(offer["move"], args, override=override)
        assert ack["type"] == "ack", (offer, ack)
        await game.level()
        if step % 40 == 39:
            for each in game.everyone:
                fresh = await game.join(each.token)
                assert fresh.view == each.view
                await fresh.close()
            await pry(game, rng.choice(outsiders), rng)
        for each in outsiders:
            check_secrets(each)

    # A gateway that has to load the table from its snapshots and its log.
    cold = start_server(*flags)
    for wire in game.everyone:
        assert (await game.join(wire.token, cold)).view == wire.view
        assert (await wire.log())[-len(wire.rows) :] == wire.rows
        async with connect(game.link(wire.token)) as table:
            await table.export(tmp_path / "log.jsonl")
        data = (tmp_path / "log.jsonl").read_bytes()
        archive = Archive(read_export(data))
        for seq in (wire.seq, *rng.sample(sorted(wire.views), 3)):
            replayed = json.loads(msgspec.json.encode(archive.folds_after(seq).referee))
            assert replayed == wire.views[seq] == (await wire.query("view", at=seq))["view"]
        if wire in outsiders:
            check_secrets(wire, data.decode())

    planted = bot.kept_from(None, game.spectator.view) & words(game.referee.received)
    assert len(planted) > 5, "the referee must have heard the secrets, or the search proves nothing"
    assert not words([server.log]) & bot.secrets.keys()
    assert "internal fault" not in server.log
