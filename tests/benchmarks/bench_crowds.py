"""Memory at 500 tables of 6, and latency at 1,000 that each send a command every 2 seconds."""

import asyncio
import gc
import random
import time
from statistics import quantiles

from load import Table
from rig import FLOOR, cpu, many, resident_mib, run

EVERY = 2
ROUNDS, SECONDS = 3, 6
ROLLS_EACH = ROUNDS * SECONDS // EVERY


async def paced(tables, seconds):
    """Latencies in ms. Each counts from when its command was due, so a stall is felt in full."""
    latencies, start = [], time.perf_counter()

    async def keep_time(table):
        offset = random.random() * EVERY
        for beat in range(seconds // EVERY):
            due = start + offset + beat * EVERY
            await asyncio.sleep(due - time.perf_counter())
            # The loop's timers are good to a millisecond, and may fire early.
            began = min(due, time.perf_counter())
            await table.roll()
            latencies.append(1000 * (time.perf_counter() - began))

    async with asyncio.timeout(seconds + 60):
        await asyncio.gather(*map(keep_time, tables))
    return latencies


async def main(rig):
    stores = {"the floor": rig.store(), "Rollbook": rig.store()}
    bare, gateway = rig.server(stores["the floor"], FLOOR), rig.server(stores["Rollbook"])
    empty, held = resident_mib(gateway), stores["Rollbook"].bytes_held
    ours = await many(500, lambda: Table.furnished(gateway))
    await paced(ours, EVERY)
    print(f"A gateway holds {empty:.0f} MiB empty, and {resident_mib(gateway):.0f} at 500 tables")
    ours += await many(500, lambda: Table.furnished(gateway))
    each = (stores["Rollbook"].bytes_held - held) / len(ours)
    print(
        f"At 1,000 it holds {resident_mib(gateway):.0f} MiB, and the store {each:,.0f} bytes each"
    )

    # So that snapshots fall due in the timed rounds as often as they do in a long game.
    for table in ours[:: 500 // 3 // ROLLS_EACH]:
        for _ in range((500 - table.seats[0].seq) // 3 - random.randrange(ROLLS_EACH)):
            await table.roll()

    theirs = await many(1000, lambda: Table.new(bare))
    cases = {"the floor": (bare, theirs, []), "Rollbook": (gateway, ours, [])}
    spent = {name: [0, 0] for name in cases}
    gc.disable()  # Or the driver's own collections would count as latency.
    for _ in range(ROUNDS):
        for name, (server, tables, latencies) in cases.items():
            before = cpu(server), cpu(stores[name])
            latencies += await paced(tables, SECONDS)
            spent[name][0] += cpu(server) - before[0]
            spent[name][1] += cpu(stores[name]) - before[1]
    tails = []
    for name, (_, _, latencies) in cases.items():
        cuts = quantiles(latencies, n=100)
        tails.append(cuts[98])
        own, store = (seconds / (ROUNDS * SECONDS) for seconds in spent[name])
        print(
            f"{name}: p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f}, worst {max(latencies):.0f}, "
            f"of {len(latencies):,}; of a core, the gateway takes {own:.1%}, the store {store:.1%}"
        )
    print(f"p99 is {tails[1] / tails[0]:.2f} times the floor's")


if __name__ == "__main__":
    run(main)
