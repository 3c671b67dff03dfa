"""Requests that come in parts. A gateway holds them in memory, so they outlive a lost socket."""

import asyncio
import time
from collections.abc import Hashable

import msgspec

from rollbook.domain.errors import Invalid, RateLimited, TooLarge
from rollbook.server.frames import Part

STALLED_SECONDS = 20
"""An upload that has had no part for this long gives up its room to one that needs it."""
FORGOTTEN_SECONDS = 300


def read_part(message: bytes) -> tuple[Part, bytes]:
    """Split a binary message into its header and its bytes."""
    header, _, data = message.partition(b"\n")
    try:
        return msgspec.json.decode(header, type=Part), data
    except (ValueError, RecursionError):
        raise Invalid("Send JSON in a text frame; a binary one is for an upload's part") from None


class _Upload:
    def __init__(self, size: int, expiry: asyncio.TimerHandle) -> None:
        self.size = size
        self.data = bytearray()
        self.expiry = expiry
        self.heard_at = time.monotonic()


class Uploads:
    """Puts uploads together. Each takes all its room at once, so one that is let in can finish."""

    def __init__(self, most_each: int, most_in_all: int, too_large: str) -> None:
        self._too_large = too_large
        self._most_each = most_each
        self._most_in_all = max(most_each, most_in_all)
        self._held: dict[tuple[Hashable, str], _Upload] = {}

    def add(self, sender: Hashable, part: Part, data: bytes) -> int:
        """Keep a part if it is the next one, and return how many bytes have come."""
        if part.offset + len(data) > part.size:
            raise Invalid("That part goes past the end of its upload")
        upload = self._held.get((sender, part.key))
        if upload is None:
            self._make_room(sender, part.size)
        elif upload.size != part.size:
            raise Invalid("That key was already used, for an upload of another size")
        else:
            upload.expiry.cancel()
        loop = asyncio.get_running_loop()
        expiry = loop.call_later(FORGOTTEN_SECONDS, self.forget, sender, part.key)
        upload = self._held.setdefault((sender, part.key), _Upload(part.size, expiry))
        upload.expiry, upload.heard_at = expiry, time.monotonic()
        if part.offset == len(upload.data):
            upload.data += data
        return len(upload.data)

    def contents(self, sender: Hashable, key: str) -> tuple[bytes, bytes | None]:
        """A finished upload's request, and the file that follows it, if one does."""
        request, newline, file = bytes(self._held[sender, key].data).partition(b"\n")
        return request, file if newline else None

    def forget(self, sender: Hashable, key: str) -> None:
        if upload := self._held.pop((sender, key), None):
            upload.expiry.cancel()

    def _make_room(self, sender: Hashable, size: int) -> None:
        if size > self._most_each:
            raise TooLarge(self._too_large)
        long_ago = time.monotonic() - STALLED_SECONDS
        stalled = [name for name, each in self._held.items() if each.heard_at < long_ago]
        while not self._has_room(sender, size):
            if not stalled:
                raise RateLimited("Other uploads must finish first", retry_after_ms=1000)
            self.forget(*stalled.pop(0))

    def _has_room(self, sender: Hashable, size: int) -> bool:
        own = sum(each.size for (whose, _), each in self._held.items() if whose == sender)
        in_all = sum(each.size for each in self._held.values())
        return own + size <= self._most_each and in_all + size <= self._most_in_all
