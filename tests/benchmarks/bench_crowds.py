"""Memory at 500 tables of 6, and latency at 1,000 that each send a command every 2 seconds."""

import asyncio
import gc
import random
import time
from statistics import median, quantiles

from load import Table
from rig import FLOOR, cpu, many, resident_mib, run

EVERY = 2
ROUNDS, SECONDS = 7, 6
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


def p99(latencies):
    return quantiles(latencies, n=100)[98]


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
    for round in range(ROUNDS):
        for name, (server, tables, rounds) in list(cases.items())[:: -1 if round % 2 else 1]:
            before = cpu(server), cpu(stores[name])
            rounds.append(await paced(tables, SECONDS))
            spent[name][0] += cpu(server) - before[0]
            spent[name][1] += cpu(stores[name]) - before[1]
    # By the round, so that one long pause in either server does not decide the comparison.
    tails = {name: [p99(each) for each in rounds] for name, (_, _, rounds) in cases.items()}
    for name, (_, _, rounds) in cases.items():
        latencies = [latency for each in rounds for latency in each]
        own, store = (seconds / (ROUNDS * SECONDS) for seconds in spent[name])
        print(
            f"{name}: p50 {median(latencies):.1f} ms, p99 {median(tails[name]):.1f} in the middle "
            f"round and {p99(latencies):.1f} in all, worst {max(latencies):.0f}, "
            f"of {len(latencies):,}; of a core, the gateway takes {own:.1%}, the store {store:.1%}"
        )
    ratios = [ours / bare for bare, ours in zip(*tails.values(), strict=True)]
    low, middle, high = quantiles(ratios, n=4)
    print(f"p99 is {middle:.2f} ({low:.2f} to {high:.2f}) times the floor's")


if __name__ == "__main__":
    run(main)
