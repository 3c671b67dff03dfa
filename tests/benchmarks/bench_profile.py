"""Where a gateway's CPU time goes, at 50 tables of 6.

The gateway is this same script, which samples its own stack on a CPU timer between two signals.
"""

import asyncio
import json
import signal
import sys
from collections import Counter
from pathlib import Path

from bench_commands import furnished
from fights import Fights
from rig import Case, run

from rollbook.cli import main as rollbook

SECONDS = 8
# A sample goes to the first of these that is anywhere on its stack.
STAGES = {
    "Outbox.": "Writing to six sockets",
    "kernel/decide.py": "Deciding: arguments, dice and rules",
    "Folds.apply": "Folding, for every audience",
    "Ledger.prepare": "Sealing: canonical bytes, salts and the chain",
    "Subscribers.publish": "Updates: rows, sentences and patches",
    "server/tables/indexer.py": "Indexing",
    "prometheus_client/": "Metrics",
    "server/store/": "The store's client",
    "server/transport/validation.py": "Checking the frame",
    "Socket.": "Parsing the websocket",
    "rollbook/server/": "Locks, limits, snapshots and the ack",
    "": "The event loop, and reading sockets",
}


def serve_sampled():
    samples = Counter()

    def sample(number, frame):
        stack = ""
        while frame:
            if not frame.f_code.co_filename.endswith("serving.py"):
                stack += f" {frame.f_code.co_filename} {frame.f_code.co_qualname}"
            frame = frame.f_back
        samples[next(stage for mark, stage in STAGES.items() if mark in stack)] += 1

    def stop(number, frame):
        signal.setitimer(signal.ITIMER_PROF, 0)
        Path("samples.json").write_text(json.dumps(samples))

    signal.signal(signal.SIGPROF, sample)
    signal.signal(signal.SIGUSR1, lambda *_: signal.setitimer(signal.ITIMER_PROF, 0.004, 0.004))
    signal.signal(signal.SIGUSR2, stop)
    rollbook()


async def profile(rig, fighting):
    gateway = rig.server(rig.store(), (sys.executable, __file__))
    tables = await furnished(gateway)
    steps = [(await Fights.at(table)).step if fighting else table.roll for table in tables]
    gateway.process.send_signal(signal.SIGUSR1)
    await Case("", steps, (gateway,)).turn(SECONDS)
    gateway.process.send_signal(signal.SIGUSR2)
    await tables[0].roll()
    await asyncio.to_thread(gateway.stop)
    return Counter(json.loads((gateway.folder / "samples.json").read_text()))


async def main(rig):
    profiles = [await profile(rig, fighting) for fighting in (False, True)]
    print(f"{'':48}{'a roll':>8}{'a fight':>8}")
    for stage, _ in sum(profiles, Counter()).most_common():
        print(f"{stage:48}" + "".join(f"{each[stage] / each.total():8.0%}" for each in profiles))
    print(f"{'Samples':48}" + "".join(f"{each.total():8,}" for each in profiles))


if __name__ == "__main__":
    serve_sampled() if "serve" in sys.argv else run(main)
