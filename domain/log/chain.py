"""The hash chain of log format 1. docs/log.md gives the definitions."""

from hashlib import sha256

from msgspec import Struct

SALT_BYTES = 16


def u64(number: int) -> bytes:
    return number.to_bytes(8, "big")


def enc(tag: str, *parts: bytes) -> bytes:
    """Join parts so that no two different lists of them give the same bytes."""
    return b"".join([u64(len(part)) + part for part in (b"fair1/" + tag.encode(), *parts)])


def digest(tag: str, *parts: bytes) -> bytes:
    return sha256(enc(tag, *parts)).digest()


def leaf_of(salt: bytes, event: bytes) -> bytes:
    return digest("leaf", salt, event)


class Pin(Struct, frozen=True):
    """A point in a log. Its head vouches for every row up to it."""

    seq: int
    head: bytes

    def then(self, public: bool, leaf: bytes) -> "Pin":
        seq = self.seq + 1
        return Pin(seq, digest("link", self.head, u64(seq), b"\1" if public else b"\0", leaf))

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
