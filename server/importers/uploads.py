"""Previews a user's file, by running the readers on it in the sandbox."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal

import msgspec

from rollbook.domain.errors import TooLarge
from rollbook.server.limits import sandbox

Kind = Literal["table", "dungeon", "monsters"]

MOST_BYTES = 8 * 1024 * 1024
PDF_ALLOWANCE = 4
"""A PDF may be this many times as large as another file, since most of it is pictures."""
LIMITS = sandbox.Limits(cpu_seconds=30, clock_seconds=30, memory_bytes=1024**3)
READERS = ThreadPoolExecutor(2, "reader")
"""Each thread only waits for a reader's process, so this is how many of those run at once."""

_TRY = sandbox.Job(
    "rollbook.server.importers.job:try_house_rules", "Reading those house rules", "Shorten them"
)
_READ = sandbox.Job("rollbook.server.importers.job:read_upload", "Reading that", "Split it up")


class Upload(msgspec.Struct, frozen=True):
    name: str
    text: str | None = None
    data: bytes = b""
    kind: Kind | None = None
    preset: str | None = None
    """The game that house rules must suit. Without one, any will do."""
    encoding: str | None = None
    """The encoding of `data`. Without one, it is guessed."""
    pages: str | None = None
    """Which pages of a PDF to read, as in `3-9, 12`. Without them, all are."""


def preview(upload: Upload, most_bytes: int = MOST_BYTES) -> dict[str, Any]:
    """Read the upload, and return its `Reading` as JSON would hold it."""
    if upload.data.startswith(b"%PDF"):
        most_bytes *= PDF_ALLOWANCE
    if len(upload.data) + len((upload.text or "").encode()) > most_bytes:
        raise TooLarge(f"A file may be at most {most_bytes:,} bytes")
    reading: dict[str, Any] = sandbox.run(_READ, upload, LIMITS)
    return reading


def try_house_rules(upload: Upload) -> None:
    """Raise what the move would raise for this text, without parsing it in this process."""
    sandbox.run(_TRY, upload, LIMITS)
