"""Takes in the tables that Redis 6 wrote in a data folder.

Redis 6 keeps everything in `appendonly.aof`, and ignores the `appendonlydir` of later versions.
Those convert the file if they have no folder yet, but otherwise ignore it in turn.
"""

import shlex
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from rollbook.server.store.connection import Store

_FILE = "appendonly.aof"
_PREFIX = "redis-6-"
_DONE = "taken-in"


def set_aside(folder: Path) -> list[Path]:
    """Move an ignored file to a data folder of its own. Returns those not yet taken in."""
    if (file := folder / _FILE).exists() and file.stat().st_size:
        file.rename(Path(tempfile.mkdtemp(prefix=_PREFIX, dir=folder), _FILE))
    return [each for each in sorted(folder.glob(f"{_PREFIX}*")) if not (each / _DONE).exists()]


async def take_in(aside: Path, old_url: str, url: str) -> None:
    """Copy each table that is missing here, or that went on there. The old folder is kept."""
    taken = 0
    async with AsyncExitStack() as stack:
        old, ours = Store(old_url), Store(url)
        for store in (old, ours):
            stack.push_async_callback(store.close)
        for events in await old.scan("rollbook:{*}:events"):
            if await _contains(ours.redis, old.redis, events):
                continue
            if await _contains(old.redis, ours.redis, events):
                await _copy(old, ours, events.removesuffix("events"))
                taken += 1
            else:
                table = events.removeprefix("rollbook:{").removesuffix("}:events")
                print(
                    f"Table {table} was also played under Redis 6, and went another way. To open "
                    f"that copy, run: rollbook serve --data {shlex.quote(str(aside))}",
                    file=sys.stderr,
                )
    (aside / _DONE).touch()
    if taken:
        tables = "table" if taken == 1 else "tables"
        print(f"Took in {taken} {tables} that Redis 6 had stored apart.", file=sys.stderr)


async def _contains(longer: Any, shorter: Any, events: str) -> bool:
    """Whether one log begins with all of the other. A row's head stands for all before it."""
    seq = await shorter.xlen(events)
    last_row = ("XRANGE", events, seq, seq)
    return not seq or await longer.execute_command(*last_row) == await shorter.execute_command(
        *last_row
    )


async def _copy(old: Store, ours: Store, prefix: str) -> None:
    transaction = ours.redis.pipeline(transaction=True)
    for key in await ours.scan(f"{prefix}*"):
        transaction.unlink(key)
    for key in await old.scan(f"{prefix}*"):
        if ":arriving:" not in key:
            transaction.restore(key, 0, await old.redis.dump(key), replace=True)
    await transaction.execute()
