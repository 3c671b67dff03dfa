"""What the moves about the past have in common."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rollbook.domain.errors import NotFound
from rollbook.domain.kernel.past import Past, StoredEvent
from rollbook.domain.kernel.play import Play, Unknown
from rollbook.domain.state import Audience

RowNumber = Annotated[int, Field(ge=1)]


def past_of(play: Play) -> Past:
    if play.past is None:
        raise Unknown  # A move is being tried on a view, which has no log behind it.
    return play.past


def check_row(play: Play, seq: int) -> None:
    if seq > play.seq:
        raise NotFound(f"There is no entry {seq}: the log ends at {play.seq}")


def row_at(play: Play, seq: int) -> StoredEvent:
    check_row(play, seq)
    return past_of(play).row(seq)


def entry_around(play: Play, seq: int) -> range:
    """The rows of the entry that a row is in."""
    for entry in past_of(play).backwards():
        if entry.seq <= seq:
            if seq <= entry.declared.last:
                return range(entry.seq, entry.declared.last + 1)
            break
    return range(seq, seq + 1)


def narrowest(audiences: Iterable[Audience]) -> Audience:
    """Those who are in every one of the audiences."""
    limits = [set(each) for each in audiences if each is not None]
    return tuple(sorted(set.intersection(*limits))) if limits else None


def widest(audiences: Iterable[Audience]) -> Audience:
    """Those who are in any of the audiences."""
    seats: set[str] = set()
    for each in audiences:
        if each is None:
            return None
        seats.update(each)
    return tuple(sorted(seats))
