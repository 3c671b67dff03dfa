"""Fuzzes with atheris: `make fuzz`, or ARGS="dice frames --seconds 600".

An input that fails is saved in the current folder, and `--again FILE` runs it once more.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))

NAMES = ("frames", "dice", "exports", "content", "house_rules", "workbooks", "pdfs")
LONGEST = 100_000


def fuzz(name, seconds):
    with atheris.instrument_imports(include=["rollbook"]):
        from support.fuzzing.mutation import mutated
        from support.fuzzing.targets import HANG_SECONDS, TARGETS

    def mutate(data, most, seed):
        if seed % 3 == 0:
            return atheris.Mutate(data, most)
        return mutated(data, random.Random(seed))[:most]

    with TARGETS[name]() as (seeds, check), tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        flags = [f"-max_total_time={seconds}", f"-timeout={HANG_SECONDS}", f"-max_len={LONGEST}"]
        flags += [f"-artifact_prefix=fuzz-{name}-", "-verbosity=0", "-print_final_stats=1"]
        atheris.Setup([name, corpus, *flags], check, custom_mutator=mutate)
        atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=NAMES, help=", ".join(NAMES))
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--again", type=Path, metavar="FILE")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.targets) - set(NAMES):
        parser.error(f"there is no target {unknown.pop()}")
    if options.again:
        from support.fuzzing.targets import TARGETS

        with TARGETS[options.again.name.split("-")[1]]() as (_, check):
            return check(options.again.read_bytes())
    if options.here:
        return fuzz(options.targets[0], options.seconds)
    failed = [name for name in options.targets if not apart(name, options.seconds)]
    print(f"Failed: {', '.join(failed)}" if failed else "No input crashed or hung.")
    return bool(failed)


def apart(name, seconds):
    """libFuzzer ends its process without tidying up, so its store and files are removed here."""
    print(f"Fuzzing {name} for {seconds} s", flush=True)
    command = [sys.executable, __file__, name, "--here", "--seconds", str(seconds)]
    with tempfile.TemporaryDirectory(prefix="rb-") as scratch:
        child = subprocess.Popen(command, env={**os.environ, "TMPDIR": scratch}, process_group=0)
        try:
            return child.wait() == 0
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(main())
