"""Reads a file in a process of its own, which is given only so much time and memory.

A few hundred bytes of spreadsheet can ask for gigabytes, and a regular expression holds Python's
lock for as long as it runs. In a thread, either would stop every table on the gateway.
"""

import subprocess
import sys
from typing import Any, Literal

import msgspec

from rollbook.domain.errors import Invalid, TooLarge

Kind = Literal["table", "dungeon", "monsters"]

MOST_BYTES = 8 * 1024 * 1024
MOST_SECONDS = 30
MOST_MEMORY = 1024**3


class Upload(msgspec.Struct, frozen=True):
    name: str
    text: str | None = None
    data: bytes = b""
    kind: Kind | None = None
    preset: str | None = None
    """The game that house rules must suit. Without one, any will do."""


def preview(upload: Upload, most_bytes: int = MOST_BYTES) -> dict[str, Any]:
    """A `Reading`, as JSON would hold it."""
    if len(upload.data) + len((upload.text or "").encode()) > most_bytes:
        raise TooLarge(f"A file may be at most {most_bytes:,} bytes")
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "rollbook.server.importers"],
            input=msgspec.msgpack.encode(upload),
            capture_output=True,
            timeout=MOST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise TooLarge(f"Reading that takes over {MOST_SECONDS} seconds. Split it up") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()
        if "memory" in cause.lower():
            raise TooLarge(f"Reading that takes over {MOST_MEMORY // 2**20:,} MiB of memory")
        last = cause.rpartition("\n")[2][:200] or "it was stopped"
        raise Invalid(f"The reader failed on that: {last}")
    answer: dict[str, Any] = msgspec.json.decode(done.stdout)
    if "error" in answer:
        raise (TooLarge if answer["code"] == TooLarge.code else Invalid)(answer["error"])
    return answer
