"""Finds a Valkey or Redis server to run, and installs one if there is none."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from rollbook.server.startup import CannotStart

_OTHER_WAYS = """Install one yourself, in any of these ways:
  sudo apt install redis-server
  brew install valkey
  docker run -d -p 127.0.0.1:6379:6379 -v rollbook:/data valkey/valkey \\
    --appendonly yes --appendfsync always
With Docker, then run: rollbook serve --redis redis://127.0.0.1:6379"""


def store_program() -> Path:
    for name in ("valkey-server", "redis-server"):
        if found := shutil.which(name):
            return Path(found)
    prefix = user_cache_path("rollbook", appauthor=False) / "valkey"
    # Written last, so that an install that was cut short is done again.
    finished = prefix / "installed"
    if not finished.exists():
        print(
            f"Found no valkey-server or redis-server on PATH. Installing Valkey from conda-forge "
            f"into {prefix}, this once.",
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
