"""How long a player waits while the referee does work on the whole of a 100,000-event log.

The limits are on, as they are for a host. The player rolls and then asks for the sheets, five times
a second. These are times by the clock, so run it on a machine that is doing nothing else.
"""

import asyncio
import tempfile
import time
from contextlib import suppress
from statistics import median

from bench_long_logs import LONG, imported
from rig import run

from rollbook import RollbookError, connect

AFTERWARDS = 2
"""Seconds for which the player goes on, because a debt of processor time is waited off later."""


async def waits_during(player, work):
    """The work's own time, and each of the player's waits during it and just after."""
    waits, began = [], time.monotonic()

    async def play():
        while True:
            asked = time.monotonic()
            await player.play("roll", dice="1d20+3")
            await player.sheets()
            waits.append(time.monotonic() - asked)
            if over.is_set():
                return
            await asyncio.sleep(0.2)

    over, playing = asyncio.Event(), asyncio.create_task(play())
    await work()
    took = time.monotonic() - began
    await asyncio.sleep(AFTERWARDS)
    over.set()
    await playing
    return took, waits


async def main(rig):
    store = rig.store()
    table = imported(rig, store, LONG)
    gateway = rig.server(store, rate_limit=20)
    links = {role: f"{gateway.url}/t/{table.id}#{token}" for role, token in table.tokens.items()}
    async with connect(links["referee"], "Wren") as referee, connect(links["player"]) as player:
        early = await anext(referee.chronicle(kind="create_character", oldest_first=True))

        async def undo():
            with suppress(RollbookError):
                await referee.play("undo", seq=early["seq"])
                raise AssertionError("The undo was not refused")

        async def export():
            with tempfile.NamedTemporaryFile() as file:
                await referee.export(file.name)

        works = {
            "Nothing": lambda: asyncio.sleep(1),
            "A refused undo of an early entry": undo,
            "A preview of that undo": lambda: referee.query(
                "what_if", move="undo", args={"seq": early["seq"]}
            ),
            "A fork": referee.fork,
            "An export straight after it": export,
            "A rewind to that entry": lambda: referee.play("undo", seq=early["seq"], rewind=True),
        }
        for name, work in works.items():
            took, waits = await waits_during(player, work)
            print(
                f"{name} takes {took:.1f} s. The player waits {median(waits) * 1e3:.0f} ms, and at"
                f" most {max(waits) * 1e3:.0f} ms: {max(waits) / took:.3f} of that time.",
                flush=True,
            )


if __name__ == "__main__":
    run(main)
