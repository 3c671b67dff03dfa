"""Snapshots of every viewer's state. They are a cache: one that looks wrong is ignored."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec

from rollbook import domain
from rollbook.domain.log.chain import Pin
from rollbook.projections import visibility
from rollbook.projections.history import index
from rollbook.projections.visibility import Folds
from rollbook.server.store import stored_index


class Snapshot(msgspec.Struct):
    pin: Pin
    folds: Folds

    def encode(self) -> bytes:
        body = msgspec.json.encode(self)
        return _seal(body) + body

    @staticmethod
    def decode(data: bytes) -> "Snapshot | None":
        seal, body = data[:32], data[32:]
        try:
            return msgspec.json.decode(body, type=Snapshot) if seal == _seal(body) else None
        except msgspec.DecodeError:
            return None


def _seal(body: bytes) -> bytes:
    return sha256(code_version() + body).digest()


@cache
def code_version() -> bytes:
    """A hash of the code that folds and indexes, so that nobody need remember to raise a number."""
    sources = sorted(Path(domain.__file__).parent.rglob("*.py"))
    sources += (Path(module.__file__ or "") for module in (visibility, index, stored_index))
    return sha256(b"".join(source.read_bytes() for source in sources)).digest()
