"""How long `rollbook serve` takes to be ready, and `rollbook roll` to answer, by the clock."""

import subprocess
import sys
import time
from statistics import median

from rig import run

from support.processes import ROLLBOOK, environment

RUNS = 9


def until_it_says(words, *command):
    started = time.perf_counter()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        said = any(words in line for line in process.stdout)
        taken = time.perf_counter() - started
        process.terminate()
    assert said, f"{command} ended without saying {words}"
    return taken


async def main(rig):
    serve = (b"ready at", ROLLBOOK, "serve", "--port", "0")
    commands = {
        "Python itself": (b"1", sys.executable, "-c", "print(1)"),
        "rollbook roll": (b"=", ROLLBOOK, "roll", "1d20+3"),
        "rollbook serve, with its own store": (*serve, "--data", rig.folder()),
        "rollbook serve --redis": (*serve, "--redis", rig.store().url),
    }
    for name, command in commands.items():
        taken = median(until_it_says(*command) for _ in range(RUNS))
        print(f"{name}: {1000 * taken:.0f} ms")


if __name__ == "__main__":
    run(main)
