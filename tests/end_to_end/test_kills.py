"""After kill -9, every acknowledged command is in the log exactly once."""

import asyncio
import json
import os
import signal
from collections import Counter

import pytest

from rollbook import connect, create_table
from rollbook.projections.exports import read_export
from rollbook.projections.verification import verify
from support.processes import until

KILLS = 3
BETWEEN = 30
VICTIMS = [("gateway",), ("store",), ("gateway", "store")]


async def kill(server, victims):
    store = server.store_pid
    if "gateway" in victims:
        server.stop(signal.SIGKILL)
    if "store" in victims:
        os.kill(store, signal.SIGKILL)
    if "gateway" in victims:
        await asyncio.to_thread(server.start)


@pytest.mark.parametrize("victims", VICTIMS, ids=" and ".join)
async def test_no_acknowledged_command_is_lost_or_doubled(scratch, start_server, tmp_path, victims):
    server = start_server("--data", scratch(), "--rate-limit", 0)
    invites = await create_table(server.url, "Doomed")
    tables = [await connect(link) for link in (invites.referee, invites.player, invites.player)]
    acknowledged, playing = {}, True

    async def play(table):
        while playing:
            label = f"roll {table.seat} {len(acknowledged)}"
            acknowledged[label] = (await table.play("roll", dice=f"3d6 # {label}")).seq

    async def some_play():
        goal = len(acknowledged) + BETWEEN
        await tables[0].wait_for(lambda view: len(acknowledged) >= goal)

    async with asyncio.timeout(120), asyncio.TaskGroup() as players:
        for table in tables:
            players.create_task(play(table))
        for _ in range(KILLS):
            await some_play()
            await kill(server, victims)
        await some_play()
        playing = False

    await tables[0].play("end_session")
    await tables[0].export(tmp_path / "log.jsonl")
    for table in tables:
        await table.close()
        assert table.warnings == ()
    export = read_export((tmp_path / "log.jsonl").read_bytes())
    rolls = [(row.event["label"], row.seq) for row in export.rows if row.event["type"] == "rolled"]
    assert Counter(rolls) == Counter(acknowledged.items())
    assert verify(export).verified == len(acknowledged) >= (KILLS + 1) * BETWEEN
    assert server.log.count("store started") >= KILLS + 1


@pytest.mark.parametrize("victims", VICTIMS, ids=" and ".join)
async def test_a_command_stored_just_before_the_kill_is_not_made_again(
    scratch, start_server, start_game, victims
):
    # A kill at a random moment seldom falls between the append and its ack, so this one is aimed.
    server = start_server("--data", scratch())
    game = await start_game(server)
    command = {"id": "x", "move": "roll", "args": {"dice": "d20"}}
    await game.mira.socket.send(json.dumps({"type": "command", **command}))
    await game.tam.reach(8)
    await kill(server, victims)

    await asyncio.to_thread(until, lambda: server.log.count("store started") == 2, "the store")
    mira = await game.join(game.mira.token)
    assert await mira.ask("command", **command) == {"type": "ack", "id": "x", "first": 6, "seq": 8}
    assert (await mira.log())[5:] == game.tam.rows[-3:]
