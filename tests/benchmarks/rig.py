"""Starts the servers that benchmarks measure, and reads what they cost from /proc (Linux)."""

import asyncio
import random
import resource
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

import uvloop

from support.processes import ROLLBOOK, Redis, Server, free_port

HERE = Path(__file__).parent
FLOOR = (sys.executable, HERE / "floor.py")
UNLIMITED = {"rate_limit": 0, "max_connections": 20_000, "tables_per_hour": 100_000}


class Store(Redis):
    """On TCP and syncing every second, as the stores of the peers are."""

    def __init__(self, folder):
        self.port = free_port()
        super().__init__(folder, "--appendonly", "yes", "--auto-aof-rewrite-percentage", 0)
        self.url = f"redis://127.0.0.1:{self.port}"

    def arguments(self):
        return [*super().arguments(), "--port", self.port, "--bind", "127.0.0.1"]

    @property
    def bytes_held(self):
        return self.client.info("memory")["used_memory"]


class Rig(ExitStack):
    def folder(self):
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="rb-")))

    def store(self):
        store = Store(self.folder())
        self.callback(store.kill)
        return store

    def server(self, store, program=(ROLLBOOK,), **settings):
        settings = UNLIMITED | settings
        server = Server(self.folder(), "--redis", store.url, program=program, **settings)
        self.callback(server.stop)
        return server


def run(benchmark):
    """Run `benchmark(rig)`, and stop whatever it started."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))
    with Rig() as rig:
        uvloop.run(benchmark(rig))


def cpu(*servers):
    """Seconds of user and system time, in all their threads."""
    folders = (Path(f"/proc/{server.process.pid}/task") for server in servers)
    stats = (each for folder in folders for each in folder.glob("*/schedstat"))
    return sum(int(each.read_text().split()[0]) for each in stats) / 1e9


def resident_mib(server):
    pages = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 2**20


async def many(count, make):
    """Await `make()` so many times, a few at once."""
    turns = asyncio.Semaphore(25)

    async def one():
        async with turns:
            return await make()

    return await asyncio.gather(*(one() for _ in range(count)))


@dataclass
class Case:
    """Some steps, each repeated as soon as it is over, and the servers that do the work."""

    name: str
    steps: list
    servers: tuple
    costs: list = field(default_factory=list)
    """Seconds of CPU for a step, in each turn."""
    made: int = 0

    async def turn(self, seconds):
        made, spent, end = self.made, cpu(*self.servers), time.monotonic() + seconds

        async def repeat(step):
            while time.monotonic() < end:
                await step()
                self.made += 1

        async with asyncio.timeout(seconds + 60):
            await asyncio.gather(*map(repeat, self.steps))
        return (cpu(*self.servers) - spent) / (self.made - made)

    def against(self, base, words=None):
        ratios = [ours / theirs for ours, theirs in zip(self.costs, base.costs, strict=True)]
        low, middle, high = quantiles(ratios, n=4)
        return f"{middle:.2f} ({low:.2f} to {high:.2f}) times {words or base.name}"

    def report(self, base=None):
        ratio = f", {self.against(base)}" if base else ""
        print(f"{self.name}: {median(self.costs) * 1e6:,.0f} µs{ratio}", flush=True)


async def in_turns(cases, rounds=15, seconds=0.3):
    """Short turns in shuffled order, so that other work on the machine falls on every case."""
    for case in cases:
        await case.turn(2 * seconds)
    for _ in range(rounds):
        for case in random.sample(cases, len(cases)):
            case.costs.append(await case.turn(seconds))
