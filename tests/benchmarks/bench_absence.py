"""How soon a client that has missed 300,000 rows can play again, by the clock, with limits on."""

import asyncio
import time
from statistics import median

from rig import run

from rollbook import connect
from support.long_logs import chatter
from support.wire import Game

MISSED = 300_000


async def main(rig):
    store = rig.store()
    builder = rig.server(store)
    game = await Game(builder).start()
    pin = f"{game.mira.seq}:{game.mira.head}"
    await chatter(game, store, MISSED)
    game.server = rig.server(store, rate_limit=20)
    await (await connect(game.link("spectator"))).close()  # So that the table is loaded.

    began, waits = time.monotonic(), []
    async with connect(game.link(game.mira.token), pin=pin) as table:
        await table.play("roll", dice="1d20")
        print(f"Back, with a first roll made, after {(time.monotonic() - began) * 1e3:.0f} ms.")
        while table._checked_pin == pin and not table.warnings:
            asked = time.monotonic()
            await table.play("roll", dice="1d20")
            waits.append(time.monotonic() - asked)
            await asyncio.sleep(0.5)
        assert not table.warnings, table.warnings
    print(
        f"The missed rows are checked after {time.monotonic() - began:.0f} s. Meanwhile a roll"
        f" takes {median(waits) * 1e3:.0f} ms, and at most {max(waits) * 1e3:.0f} ms."
    )


if __name__ == "__main__":
    run(main)
