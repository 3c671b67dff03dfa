"""CPU time for a simulated move against the same move on a gateway, and memory against runs."""

import asyncio
import os
import subprocess
import time
from pathlib import Path
from statistics import median, quantiles

import msgspec
from load import Seat, Table
from rig import cpu, run

from rollbook.domain.log.draw import Secrets
from rollbook.domain.state import State
from rollbook.simulation.files import read_variants
from rollbook.simulation.table import SimulatedTable
from support.processes import ROLLBOOK

FIGHTS = Path(__file__).parents[2] / "examples" / "fights"
TURNS, TABLES = 9, 5


class Noted(SimulatedTable):
    """Keeps its moves. With a real table's state and secrets, they go the same way there."""

    def __init__(self, state, secrets):
        super().__init__(state, secrets)
        self.made = []

    def play(self, move, /, **args):
        id = str(self.moves)
        events = super().play(move, **args)
        self.made.append({"id": id, "move": move, "args": args})
        return events


async def seated(gateway, store, scenario):
    """A table of six, and a simulated twin of it."""
    founder = await Seat.at(gateway)
    created = await founder.must("create", name="A fight", preset=scenario.preset)
    founder.transport.close()
    table = await Table(created["table"], created["tokens"]).filled(gateway)
    state = await state_of(table)
    [key] = store.client.keys(f"*{table.id}*secrets")
    kept = store.client.hmget(key, state.table.commitment, state.table.hidden_commitment)
    return table, Noted(state, Secrets(*kept))


async def state_of(table):
    view = (await table.seats[0].must("query", what="view"))["data"]["view"]
    return msgspec.json.decode(msgspec.json.encode(view), type=State)


async def repeat(table, twin):
    for command in twin.made:
        reply = await table.seats[0].must("command", **command)
        for seat in table.seats:
            await seat.reach(reply["seq"])


async def turn(gateway, store, scenario):
    """Seconds for a move when simulated, tactics included, and in gateway and store together."""
    pairs = [await seated(gateway, store, scenario) for _ in range(TABLES)]
    began = time.process_time()
    for _, twin in pairs:
        scenario.fight(twin)
    simulated, before = time.process_time() - began, cpu(gateway, store)
    await asyncio.gather(*(repeat(*pair) for pair in pairs))
    real = cpu(gateway, store) - before
    for table, twin in pairs:
        assert (await state_of(table)).characters == twin.state.characters
        table.close()
    moves = sum(len(twin.made) for _, twin in pairs)
    return simulated / moves, real / moves


def peak_mib(file, runs):
    words = [ROLLBOOK, "simulate", file, "--runs", str(runs), "--cores", "1", "--json"]
    child = subprocess.Popen(words, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return usage.ru_maxrss / 1024


async def main(rig):
    gateway = rig.server(store := rig.store())
    for file in sorted(FIGHTS.glob("*.toml")):
        [(_, scenario)] = read_variants(file.read_text(), [], None)
        _, *turns = [await turn(gateway, store, scenario) for _ in range(TURNS + 1)]
        low, middle, high = quantiles((ours / theirs for ours, theirs in turns), n=4)
        ours, theirs = (median(costs) * 1e6 for costs in zip(*turns, strict=True))
        ratio = f"{middle:.2f} ({low:.2f} to {high:.2f}) times"
        print(f"{scenario.preset}: {ours:,.0f} µs, {ratio} a gateway's {theirs:,.0f}", flush=True)
    for runs in (100, 5_000):
        print(f"{runs:,} runs peak at {peak_mib(FIGHTS / 'duel.toml', runs):.1f} MiB", flush=True)


if __name__ == "__main__":
    run(main)
