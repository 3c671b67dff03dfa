"""How work on a whole log says how far it has got."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""Is told what is being done, in words for people, how much of it is done, and its total."""

STEP = 500


def unwatched(doing: str, done: int, total: int) -> None:
    """The progress of work that nobody is watching."""


def counted(items: Sequence[T], doing: str, progress: Progress) -> Iterator[T]:
    """Yield the items, and report every so often how many have been dealt with."""
    for start in range(0, len(items), STEP):
        progress(doing, start, len(items))
        yield from items[start : start + STEP]
    progress(doing, len(items), len(items))
