"""CPU time and waiting for a roll with witnessed dice, at 50 tables of a referee and 5 players."""

import asyncio
import time
from statistics import median

from load import Table
from rig import Case, in_turns, many, run

TABLES = 50
ANSWER_DELAY = 0.05


async def tables(servers, witnesses=0, count=TABLES, option="on"):
    async def one():
        table = await Table.new(*servers, options={"dice_witness": option})
        for seat in table.seats[1 : 1 + witnesses]:
            await seat.pledge()
        return table

    return await many(count, one)


async def case(name, store, servers, **setup):
    return Case(name, [each.roll for each in await tables(servers, **setup)], (*servers, store))


async def waited(table):
    """The median wait for a roll, when each frame that a device sends takes ANSWER_DELAY."""
    loop = asyncio.get_running_loop()
    for seat in table.seats:
        seat._send = lambda *frame, send=seat._send: loop.call_later(ANSWER_DELAY, send, *frame)
    waits = []
    for _ in range(20):
        started = time.monotonic()
        await table.roll()
        waits.append(time.monotonic() - started)
    return median(waits)


async def main(rig):
    store = rig.store()
    one, two = [rig.server(store)], [rig.server(store), rig.server(store)]
    plain = await case("a roll without the option", store, one, option="off")
    alone = [
        await case("an unwitnessed roll", store, one),
        await case("a roll with 1 witness", store, one, witnesses=1),
        await case("a roll with 5 witnesses", store, one, witnesses=5),
    ]
    spread = await case("a roll without the option over two gateways", store, two, option="off")
    relayed = await case("a roll with 5 witnesses over two gateways", store, two, witnesses=5)
    await in_turns([plain, *alone, spread, relayed], seconds=0.5)
    plain.report()
    for each in alone:
        each.report(plain)
    spread.report()
    relayed.report(spread)

    for name, servers, witnesses in (("none", one, 0), ("5", one, 5), ("5, two gateways", two, 5)):
        [table] = await tables(servers, witnesses, count=1)
        trips = await waited(table) / ANSWER_DELAY
        print(
            f"With a round trip of {ANSWER_DELAY * 1000:g} ms, witnesses {name}: {trips:.1f} trips"
        )


if __name__ == "__main__":
    run(main)
