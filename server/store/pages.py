"""A log's rows as the store gives them, before anything about them is checked."""

from collections.abc import Sequence

from msgspec import Struct

from rollbook.domain.log.chain import Pin

StreamItem = tuple[bytes, list[bytes]]
"""An item of a Redis stream: its id, and then names and values in turn."""

_FIELDS = [b"event", b"salt", b"head"]


class StoredRow(Struct, frozen=True, gc=False):
    pin: Pin
    salt: bytes
    data: bytes


class Page(Struct, frozen=True):
    """Some rows, column by column, which takes a replay far less time than row by row."""

    ids: Sequence[bytes] = ()
    data: Sequence[bytes] = ()
    salts: Sequence[bytes] = ()
    heads: Sequence[bytes] = ()

    @classmethod
    def of(cls, rows: Sequence[StreamItem]) -> "Page":
        """Make a page of a stream's items.

        A missing field is left empty, so its row fails its check.
        """
        if not rows:
            return cls()
        ids, fields = zip(*rows, strict=True)
        columns = list(zip(*fields, strict=False))
        if columns[::2] == [(name,) * len(rows) for name in _FIELDS]:
            return cls(ids, *columns[1::2])
        named = [dict(zip(each[::2], each[1::2], strict=True)) for each in fields]
        return cls(ids, *([each.get(name, b"") for each in named] for name in _FIELDS))

    def __len__(self) -> int:
        return len(self.ids)

    def pin(self, at: int) -> Pin:
        return Pin(int(self.ids[at].partition(b"-")[0]), self.heads[at])

    def numbered_from(self, first: int) -> bool:
        rows = tuple(range(first, first + len(self)))
        # The usual spelling is checked all at once, in a small part of the time.
        return b" ".join((*self.ids, b"")) == b"%d-0 " * len(rows) % rows or all(
            self.pin(at).seq == seq for at, seq in enumerate(rows)
        )

    def rest(self) -> "Page":
        """All but the first row."""
        return Page(self.ids[1:], self.data[1:], self.salts[1:], self.heads[1:])

    def rows(self) -> list[StoredRow]:
        return list(map(StoredRow, map(self.pin, range(len(self))), self.salts, self.data))
