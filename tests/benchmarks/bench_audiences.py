"""What 1,000 spectators at a table cost."""

import asyncio
import pstats
import sys

from load import Table
from rig import Case, in_turns, many, run

from support.processes import ROLLBOOK

SPECTATORS, ROLLS = 1_000, 20


async def watched(gateway):
    table = await Table.furnished(gateway)
    table.watchers = await many(SPECTATORS, lambda: table.join(gateway, "spectator"))
    return table


async def spectators(rig):
    servers = (gateway := rig.server(store := rig.store())), store
    alone = Case("a roll for 6", [(await Table.furnished(gateway)).roll], servers)
    crowd = Case(f"a roll for {SPECTATORS:,} more", [(await watched(gateway)).roll], servers)
    await in_turns([alone, crowd], rounds=9, seconds=0.2)
    alone.report()
    crowd.report(alone)


async def frames_built(rig, hidden):
    """Counted by the profiler, in a gateway of its own."""
    file = rig.folder() / "calls"
    gateway = rig.server(rig.store(), (sys.executable, "-m", "cProfile", "-o", file, ROLLBOOK))
    table = await Table.new(gateway)
    table.watchers = await many(SPECTATORS, lambda: table.join(gateway, "spectator"))
    for _ in range(ROLLS):
        await table.play(table.seats[1], "roll", {"dice": "1d20", "hidden": hidden})
    table.close()
    await asyncio.to_thread(gateway.stop)
    [calls] = [
        s[0] for (_, _, name), s in pstats.Stats(str(file)).stats.items() if name == "_update"
    ]
    joins = len(table.seats) - 1  # Each but the first is told to those who are seated.
    kind = "a player's hidden roll" if hidden else "an open roll"
    print(f"Updates projected and encoded for {kind}: {(calls - joins) / ROLLS:g}")


async def main(rig):
    await spectators(rig)
    for hidden in (False, True):
        await frames_built(rig, hidden)


if __name__ == "__main__":
    run(main)
