"""Finds a Valkey or Redis server to run, and installs one if there is none."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_cache_path

from rollbook.server.startup import CannotStart
from rollbook.server.store.versions import OLDEST, too_old

_OTHER_WAYS = """Install Valkey, or Redis 7 or newer, yourself, in any of these ways:
  sudo apt install redis-server
  brew install valkey
  docker run -d -p 127.0.0.1:6379:6379 -v rollbook:/data valkey/valkey \\
    --appendonly yes --appendfsync always
With Docker, then run: rollbook serve --redis redis://127.0.0.1:6379"""


def store_environment() -> dict[str, str]:
    """Redis exits under a locale that is not installed, and Lua would sort text by one that is."""
    return {**os.environ, "LC_ALL": "C"}


def store_program() -> Path:
    for program in _on_path():
        if not (fault := _fault_of(program)):
            return program
        print(f"Passing over {program}: {fault}.", file=sys.stderr)
    prefix = user_cache_path("rollbook", appauthor=False) / "valkey"
    # Written last, so that an install that was cut short is done again.
    finished = prefix / "installed"
    if not finished.exists():
        print(
            "Found no usable valkey-server or redis-server on PATH. Installing Valkey from "
            f"conda-forge into {prefix}, this once.",
            file=sys.stderr,
            flush=True,
        )
        # In a process of its own, so that the installer's memory and threads leave with it.
        done = subprocess.run(
            [sys.executable, "-m", __name__, prefix], capture_output=True, text=True, check=False
        )
        if done.returncode:
            reason = (done.stderr.strip().splitlines() or ["it was stopped"])[-1]
            raise CannotStart(f"Valkey could not be installed: {reason}\n{_OTHER_WAYS}")
        finished.touch()
    return prefix / "bin" / "valkey-server"


def _on_path() -> Iterator[Path]:
    for name in ("valkey-server", "redis-server"):
        found = (shutil.which(name, path=folder) for folder in os.get_exec_path())
        yield from dict.fromkeys(Path(each).absolute() for each in found if each)


def _fault_of(program: Path) -> str | None:
    try:
        said = subprocess.run(
            [program, "--version"], capture_output=True, env=store_environment(), timeout=30
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        said = b""
    if not (found := re.search(r"\bv=(\d+\.\S+)", said.decode(errors="replace"))):
        return "it does not run, or does not say its version"
    if too_old(found[1]):
        return f"it is version {found[1]}, and Rollbook needs {OLDEST} or newer"
    return None


async def _install(prefix: Path, extras: list[str]) -> None:
    import rattler

    cache = prefix.parent / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        ["valkey-server >=8", *extras],
        gateway=rattler.Gateway(cache_dir=cache),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache, show_progress=False)


if __name__ == "__main__":
    asyncio.run(_install(Path(sys.argv[1]), sys.argv[2:]))
