"""What a jump and a `why` cost on a 100,000-event campaign, against a 1,000-event one.

    python tests/benchmarks/bench_replay.py [--events 100000] [--asks 300]

Both campaigns are imported into one real store and asked over a websocket, turn and turn about.
The cost is the CPU time of the gateway and the store together, read from /proc (Linux), which other
load on the machine disturbs less than the wall clock. Exits 1 if a ratio is above 3.
"""

import argparse
import asyncio
import json
import random
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

sys.path.insert(0, str(Path(__file__).parents[1]))

from rollbook import connect
from support.auditing import export_of
from support.delve import Delve
from support.processes import Redis, Server, rollbook

MOST = 3
RESTARTS = 5


def campaign(events):
    """Talk, rolls, fights, wounds, rulings and undos, in the same mix however long it is."""
    delve, rng = Delve(), random.Random(1)
    delve.knight()
    delve.bandit()
    while len(delve.log) < events:
        name = rng.choice(["Mira", "Tam"])
        delve.play("say", by="p1", text="We listen at the door.")
        delve.play("roll", by="p2", dice="1d20+3")
        delve.play("spawn", monster="Ogre", hp=9)
        delve.combat_turn()
        delve.play("harm", target=name, amount=rng.randint(1, 4))
        if rng.random() < 0.1:
            delve.play("undo")
        delve.play("end_fight", override="It flees")
        delve.rule(name, "hp", 10)
    return export_of(delve)


def cpu(*processes):
    stats = (each for p in processes for each in Path(f"/proc/{p.pid}/task").glob("*/schedstat"))
    return sum(int(each.read_text().split()[0]) for each in stats) / 1e9


def questions(table, rng):
    mira = "/characters/Mira"
    yield "jump to a random row", "view", {"at": rng.randint(1, table.seq)}
    yield "why, a value that changes often", "why", {"path": f"{mira}/hp", "limit": 10}
    yield "why, the same with a full page", "why", {"path": f"{mira}/hp"}
    yield "why, a value set once, at the start", "why", {"path": f"{mira}/name"}
    at = rng.randint(500, table.seq)
    yield "why, as of a random row", "why", {"path": f"{mira}/hp", "at": at, "limit": 10}


async def measure(server, store, links, asks):
    costs, rng = defaultdict(list), random.Random(2)

    async def timed(label, size, table, what, args):
        spent, began = cpu(server.process, store.process), time.perf_counter()
        await table.query(what, **args)
        waited = time.perf_counter() - began
        costs[label, size].append((cpu(server.process, store.process) - spent, waited))

    for _ in range(RESTARTS):
        server.stop()
        server.start()
        tables = {size: await connect(link, watch=True) for size, link in links.items()}
        # Once on a third table, so that neither of the two pays for the gateway's first question.
        await tables.pop("warm-up").query("why", path="/characters/Mira/hp")
        for size, table in tables.items():
            args = {"path": "/characters/Mira/hp", "limit": 10}
            await timed("why, the first after a restart", size, table, "why", args)
        for _ in range(asks // RESTARTS):
            for size, table in tables.items():
                for label, what, args in questions(table, rng):
                    await timed(label, size, table, what, args)
    return costs


def report(costs, small, large):
    print(f"{'ms of CPU, mean (wall clock, median)':<38}{small:>16,}{large:>16,}   ratio")
    ratios = []
    for label in dict.fromkeys(label for label, _ in costs):
        spent = [1000 * fmean(c for c, _ in costs[label, size]) for size in (small, large)]
        waited = [1000 * median(w for _, w in costs[label, size]) for size in (small, large)]
        ratios.append(spent[1] / spent[0])
        cells = "".join(f"{f'{c:.1f} ({w:.1f})':>16}" for c, w in zip(spent, waited, strict=True))
        print(f"{label:<38}{cells}{ratios[-1]:>8.2f}")
    return max(ratios) <= MOST


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--asks", type=int, default=300)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="rb-") as scratch:
        folder, links = Path(scratch), {}
        store = Redis(folder)
        server = Server(folder, "--redis", store.url, "--rate-limit", 0)
        try:
            for size, events in (("warm-up", 1000), (1000, 1000), (options.events,) * 2):
                (file := folder / "log.jsonl").write_bytes(campaign(events))
                flags, began = ("--redis", store.url, "--public-url", server.url), time.monotonic()
                imported = rollbook("import", file, *flags, "--json")
                assert imported.returncode == 0, imported.stderr
                links[size] = json.loads(imported.stdout)["links"]["referee"]
            print(f"Importing {options.events:,} events took {time.monotonic() - began:.1f} s.")
            costs = asyncio.run(measure(server, store, links, options.asks))
        finally:
            server.stop()
            store.kill()
    sys.exit(0 if report(costs, 1000, options.events) else 1)


if __name__ == "__main__":
    main()
