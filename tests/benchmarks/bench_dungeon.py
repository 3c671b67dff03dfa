"""What a step costs a gateway in a dungeon of 30 areas, and in one of 1,000.

    PYTHONPATH=tests python tests/benchmarks/bench_dungeon.py [--offers]

A step is a turn and a `go` into a new room, with the updates to four clients. `--offers` adds the
`moves` query of the referee and of a player after each command, as a page with a map sends it.
The figures are the gateway's CPU time, snapshots included, with the two sizes played in turn.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

from support import wire as wires
from support.dungeons import grid
from support.processes import Redis, Server
from support.wire import Game

SMALL, LARGE, WIDTH = 30, 1_000, 5
ROUNDS = 15


def cpu_seconds(server):
    threads = Path(f"/proc/{server.process.pid}/task").iterdir()
    return sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e9


def route(steps):
    """Along each row and down, so that every step enters a new room."""
    rows = (["east door", "west door"][row % 2] for row in range(steps))
    return [way for along in rows for way in (*[along] * (WIDTH - 1), "south door")][:steps]


async def table_of(server, areas):
    game = await Game(server).start()
    await game.mira.play("create_character", name="Mira", playbook="knight")
    before, started = cpu_seconds(server), time.perf_counter()
    await game.referee.play("load_material", material=grid(areas, WIDTH))
    game.load = cpu_seconds(server) - before, time.perf_counter() - started
    await game.referee.play("place_party", area="0")
    await game.level()
    return game


async def walk(server, game, ways, asking):
    before = cpu_seconds(server)
    for way in ways:
        for wire, move, args, faces in (
            (game.referee, "take_turn", {"kind": "dungeon"}, [3]),
            (game.mira, "go", {"passage": way}, None),
        ):
            await wire.play(move, faces, **args)
            await game.level()
            for each in (game.referee, game.mira) if asking else ():
                await each.query("moves")
    return (cpu_seconds(server) - before) / len(ways)


async def compare(server, asking):
    steps = SMALL - 1
    costs = {"small": [], "large": []}
    large = await table_of(server, LARGE)
    print(
        f"{LARGE:,} areas load in {large.load[0] * 1e3:.0f} ms of CPU, {large.load[1]:.2f} s in all"
    )
    ways = route(ROUNDS * 2 * steps)
    for round in range(ROUNDS):
        small = await table_of(server, SMALL)
        costs["small"].append(await walk(server, small, route(steps), asking))
        await small.close()
        # Twice as far, so that by the end players know most of the large dungeon.
        costs["large"].append(
            await walk(server, large, ways[round * 2 * steps :][: 2 * steps], asking)
        )
    for size, areas in (("small", SMALL), ("large", LARGE)):
        print(f"A step among {areas:,} areas: {statistics.mean(costs[size]) * 1e3:.2f} ms")
    print(f"Ratio: {statistics.mean(costs['large']) / statistics.mean(costs['small']):.2f}")
    last = statistics.mean(costs["large"][-3:]) / statistics.mean(costs["small"][-3:])
    print(f"Ratio in the last fifth of the walk: {last:.2f}")
    await large.close()


if __name__ == "__main__":
    # The test client copies its whole view for each patch, which would only slow this script.
    wires.jsonpatch.apply_patch = lambda view, patch: view
    with tempfile.TemporaryDirectory(prefix="rb-") as root:
        store = Redis(Path(tempfile.mkdtemp(dir=root)))
        try:
            gateway = Server(
                Path(tempfile.mkdtemp(dir=root)), "--redis", store.url, "--rate-limit", 0
            )
            try:
                asyncio.run(compare(gateway, "--offers" in sys.argv))
            finally:
                gateway.stop()
        finally:
            store.kill()
