"""What the table has put on record about its own play."""

from msgspec import Struct


class Docket(Struct, frozen=True):
    pass
