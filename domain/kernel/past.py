"""What a move may know of the log before it."""

from msgspec import Struct


class Past(Struct, frozen=True):
    pass
