"""How long a roll takes at a quiet table while a client at another one misbehaves.

One gateway with its default limits, on a store that syncs every write. The cases take turns, so
that other work on the machine falls on all of them. Run it as a script.
"""

import asyncio
import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.processes import DURABLE, Redis, Server
from support.wire import Game

ROUNDS, ROLLS, EVENTS = 2, 80, 5_000
NUISANCES = {
    "nobody": None,
    "stops reading": {"type": "query", "what": "events"},
    "floods with nonsense": {"type": "nonsense"},
    "floods with commands": {"type": "command", "move": "roll", "args": {"dice": "1000d6"}},
    "asks for odds": {"type": "query", "what": "moves"},
    "asks for replays": {"type": "query", "what": "view", "args": {"at": EVENTS - 1}},
    "searches the log": {"type": "query", "what": "chronicle", "args": {"text": "absent"}},
}


async def misbehave(wire, frame, *, reading):
    """Keep twenty requests on their way, so that the gateway never runs out of them."""
    room = asyncio.Semaphore(20 if reading else 1000)

    async def read():
        while True:
            await wire.socket.recv(decode=False)
            room.release()

    async with asyncio.TaskGroup() as group:
        if reading:
            group.create_task(read())
        else:
            wire.socket.transport.pause_reading()
        while await room.acquire():
            await wire.socket.send(json.dumps({**frame, "id": wire.new_id()}))


async def measure(server, unlimited):
    noisy, quiet = await Game(unlimited).start(), await Game(server).start()
    for wire in noisy.everyone[1:]:
        await wire.close()
    await noisy.referee.play("spawn", monster="Zombie (2)", count=4)
    for number in range(4):
        await noisy.referee.play("create_character", name=f"Hero {number}", playbook="knight")
    while noisy.referee.seq < EVENTS:
        await noisy.referee.command("roll", {"dice": "3d6"})
    await noisy.close()

    times = defaultdict(list)
    for _ in range(ROUNDS):
        for name, frame in NUISANCES.items():
            wire = await noisy.join("referee", server)  # A new seat, with a full share saved up.
            if frame:
                nuisance = asyncio.create_task(
                    misbehave(wire, frame, reading=name != "stops reading")
                )
            for _ in range(ROLLS):
                await asyncio.sleep(0.05)
                start = time.perf_counter()
                await quiet.mira.command("roll", {"dice": "d20"})
                times[name].append(1000 * (time.perf_counter() - start))
            if frame:
                nuisance.cancel()
                with suppress(asyncio.CancelledError, ExceptionGroup):
                    await nuisance
            await noisy.close()
    await quiet.close()
    return times


def main():
    with tempfile.TemporaryDirectory(prefix="rb-") as root, ExitStack() as stack:
        folders = [Path(tempfile.mkdtemp(dir=root)) for _ in range(3)]
        store = Redis(folders[0], *DURABLE)
        stack.callback(store.kill)
        server = Server(folders[1], "--redis", store.url)
        stack.callback(server.stop)
        unlimited = Server(folders[2], "--redis", store.url, "--rate-limit", 0)
        stack.callback(unlimited.stop)
        times = asyncio.run(measure(server, unlimited))
    print(f"{'At another table':24} median    95th   worst (ms, of {ROUNDS * ROLLS} rolls)")
    for name, taken in times.items():
        high = statistics.quantiles(taken, n=20)[-1]
        print(f"{name:24}{statistics.median(taken):7.1f} {high:7.1f} {max(taken):7.1f}")


if __name__ == "__main__":
    main()
