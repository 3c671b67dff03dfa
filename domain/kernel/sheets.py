"""The parts that a sheet is drawn from."""

from typing import Literal

from msgspec import Struct

from rollbook.domain.kernel.changes import pointer
from rollbook.domain.state import Body

VITALS, SCORES = "Vitals", "Scores"
"""The titles of the sections that every sheet has."""


class SheetLine(Struct):
    label: str
    value: str = ""
    note: str = ""
    path: str | None = None
    """Of the value in the view that it comes from, for `why` and rulings."""
    rule: str | None = None
    boxes: int | None = None
    marked: int | None = None


class Section(Struct):
    title: str
    kind: Literal["stats", "tracks", "list"]
    lines: list[SheetLine]


class Sheet(Struct):
    title: str
    sections: list[Section]


def at(body: Body, *keys: str) -> str:
    return pointer((*body.path, *keys))


def listed(*notes: object) -> str:
    return ", ".join(str(note) for note in notes if note)
