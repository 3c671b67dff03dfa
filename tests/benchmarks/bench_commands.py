"""CPU time for a command, in gateway and store together, at 50 tables of 6."""

from collections import Counter

from fights import Fights
from load import Table
from rig import FLOOR, Case, in_turns, many, run

TABLES = 50


async def furnished(*servers):
    return await many(TABLES, lambda: Table.furnished(*servers))


def rolling(name, tables, *servers):
    return Case(name, [table.roll for table in tables], servers)


async def main(rig):
    bare = rig.server(bare_store := rig.store(), FLOOR)
    floor = rolling("the floor", await many(TABLES, lambda: Table.new(bare)), bare, bare_store)

    gateway = rig.server(store := rig.store())
    roll = rolling("a roll", await furnished(gateway), gateway, store)

    # The limits are on, so every request is metered, but they are too high to be reached.
    wary = rig.server(other_store := rig.store(), rate_limit=100_000, cpu_share=1)
    metered = rolling("a roll with limits on", await furnished(wary), wary, other_store)

    pair = rig.server(other_store), rig.server(other_store)
    spread = rolling("a roll over two gateways", await furnished(*pair), *pair, other_store)

    busy = rig.server(fight_store := rig.store())
    fights = [await Fights.at(table) for table in await furnished(busy)]
    mix = Case("a move in a fight", [each.step for each in fights], (busy, fight_store))

    held = store.bytes_held, fight_store.bytes_held
    await in_turns([floor, roll, metered, spread, mix])
    floor.report()
    roll.report(floor)
    for case in (metered, spread, mix):
        case.report(roll)

    for case, kept, before in zip((roll, mix), (store, fight_store), held, strict=True):
        print(
            f"The store keeps {(kept.bytes_held - before) / case.made:,.0f} bytes for {case.name}"
        )
    made = sum((each.made for each in fights), Counter())
    print("The fights:", ", ".join(f"{n / mix.made:.0%} {move}" for move, n in made.most_common()))
    refused = sum(each.table.refused for each in fights)
    print(f"They also pay for {refused / mix.made:.2f} refused commands for each that was made")


if __name__ == "__main__":
    run(main)
