"""The hash chain of log format 1. docs/log.md gives the definitions."""

import struct
from hashlib import sha256

from msgspec import Struct

SALT_BYTES = 16

u64 = struct.Struct(">Q").pack


def enc(tag: str, *parts: bytes) -> bytes:
    """Join parts so that no two different lists of them give the same bytes."""
    joined = b""
    for part in (b"fair1/" + tag.encode(), *parts):
        joined += u64(len(part)) + part
    return joined


def digest(tag: str, *parts: bytes) -> bytes:
    return sha256(enc(tag, *parts)).digest()


# Every row that is written or read is hashed twice, so these two digests are spelled out.
_LEAF, _LINK, _SEQ = enc("leaf"), enc("link"), u64(8)
_RESTRICTED, _PUBLIC = u64(1) + b"\0", u64(1) + b"\1"


def leaf_of(salt: bytes, event: bytes) -> bytes:
    return sha256(b"".join((_LEAF, u64(len(salt)), salt, u64(len(event)), event))).digest()


class Pin(Struct, frozen=True):
    """A point in a log. Its head vouches for every row up to it."""

    seq: int
    head: bytes

    def then(self, public: bool, leaf: bytes) -> "Pin":
        seq, head, flag = self.seq + 1, self.head, _PUBLIC if public else _RESTRICTED
        link = (_LINK, u64(len(head)), head, _SEQ, u64(seq), flag, u64(len(leaf)), leaf)
        return Pin(seq, sha256(b"".join(link)).digest())

    def __str__(self) -> str:
        return f"{self.seq}:{self.head.hex()}"

    @classmethod
    def parse(cls, text: str) -> "Pin":
        seq, _, head = text.strip().partition(":")
        try:
            pin = cls(int(seq), bytes.fromhex(head))
            if pin.seq >= 0 and len(pin.head) == 32:
                return pin
        except ValueError:
            pass
        raise ValueError("A pin is SEQ:HEAD, a sequence number and 64 hex digits")


def genesis(origin: str) -> Pin:
    return Pin(0, digest("genesis", origin.encode()))
