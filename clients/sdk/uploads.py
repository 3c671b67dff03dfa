"""Cuts a large request into parts, so that a slow line stays up and a lost one loses little."""

from collections.abc import Callable
from secrets import token_hex

from rollbook.clients.sdk.wire import encoded
from rollbook.server.frames import PART_BYTES, Part

Progress = Callable[[int, int], object]
"""Is told how many bytes of an upload the server has, and how many there are in all."""


class Upload:
    def __init__(self, request_id: str, request: bytes, file: bytes | None) -> None:
        self._id, self._key = request_id, token_hex(16)
        self._whole = request if file is None else request + b"\n" + file
        self.size = len(self._whole)
        self.offset = 0

    def next_part(self) -> bytes:
        header = Part(id=self._id, key=self._key, size=self.size, offset=self.offset)
        return encoded(header) + b"\n" + self._whole[self.offset : self.offset + PART_BYTES]
