"""Replays an export. It holds just what its reader may see, so its fold is that reader's view."""

from collections.abc import Iterator

import msgspec

from rollbook.domain import presets as presets  # Registers the events that are read here.
from rollbook.domain.errors import Rejection, excerpt
from rollbook.domain.kernel.events import Event, decode_event, event_kinds, reduce
from rollbook.domain.log.canonical import canonical
from rollbook.domain.state import State
from rollbook.projections.exports import BadLog, Export
from rollbook.projections.sentences import sentence
from rollbook.projections.verification import verify


class Replay(msgspec.Struct):
    view: State
    events: list[tuple[int, Event]]
    chronicle: list[tuple[int, str]]


def replay(export: Export, at: int | None = None) -> Replay:
    """Verify the whole export, and fold it up to row `at`."""
    verify(export)
    if at is not None and not 0 <= at <= export.header.seq:
        raise BadLog(f"There is no row {at}: this log ends at {export.header.seq}")
    played = Replay(State(), [], [])
    for seq, event in _events(export, at):
        try:
            played.view, _ = reduce(played.view, event)
            played.chronicle.append((seq, sentence(event)))
        except (LookupError, TypeError, ValueError, Rejection):
            # Anyone can write a sound chain of events that make no sense.
            raise BadLog("the event does not fit the game so far", seq=seq) from None
        played.events.append((seq, event))
    return played


def _events(export: Export, at: int | None) -> Iterator[tuple[int, Event]]:
    kinds = event_kinds()
    for row in export.rows[:at]:
        if row.event is None:
            continue
        if (kind := row.event["type"]) not in kinds:
            raise BadLog(f"the event {excerpt(kind)} needs a newer Rollbook", seq=row.seq)
        try:
            yield row.seq, decode_event(canonical(row.event))
        except msgspec.ValidationError as error:
            raise BadLog(f"a malformed {kind}. {error}", seq=row.seq) from None
