"""An event in its place in the log, and the row that a viewer gets for it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

from msgspec import Raw, Struct

from rollbook.domain.core.combat.fights import RoundOptionUsed
from rollbook.domain.core.items.inventory import ItemGained
from rollbook.domain.core.items.loot import DROPPED, PileLeft
from rollbook.domain.kernel.command_events import Declared
from rollbook.domain.kernel.events import Event, event_decoder, event_kinds
from rollbook.domain.kernel.prompts import PromptClosed
from rollbook.domain.log.chain import Pin, chained
from rollbook.domain.mechanics.maps.encounters import ROLLS_FOR_IT, EncounterSet
from rollbook.domain.mechanics.maps.fog import AreaShown
from rollbook.domain.mechanics.rows.fighting import RowsShifted
from rollbook.projections.sentences import sentence
from rollbook.projections.visibility import Viewer

DETAIL = {
    # An open question is shown as a prompt, and told once, with its answer.
    "asked",
    "dice_rolled",
    "secret_revealed",
    "restored",
    "move_spent",
    "engaged",
    "area_stocked",
    "hazard_pending",
    "initiative_taken",
    "remains_noted",
    "pile_gone",
}
_DETAIL_KINDS = {event_kinds()[tag] for tag in DETAIL}
_DETAIL_WHEN: dict[type[Event], Callable[[Any], bool]] = {
    AreaShown: lambda event: event.entered,
    Declared: lambda event: event.on_behalf_of is None,
    EncounterSet: lambda event: event.encounter is None,
    ItemGained: lambda event: event.holder.name == DROPPED,
    PileLeft: lambda event: event.pile.name == DROPPED,
    # After the referee has rolled for it, the same question is asked again.
    PromptClosed: lambda event: event.how == "lapsed" or event.answer == ROLLS_FOR_IT,
    RoundOptionUsed: lambda event: event.option != "skirmish",
    RowsShifted: lambda event: not event.rows,
}


def is_detail(event: Event) -> bool:
    """Whether it is bookkeeping, which a short telling of the game leaves out."""
    sometimes = _DETAIL_WHEN.get(type(event))
    return sometimes(event) if sometimes else type(event) in _DETAIL_KINDS


class Entry(Struct, frozen=True, gc=False):
    pin: Pin
    salt: bytes
    data: bytes
    leaf: bytes
    event: Event

    @classmethod
    def after(cls, previous: Pin, salt: bytes, data: bytes) -> "Entry":
        return entries_after(previous, [salt], [data])[0]

    def row(self, viewer: Viewer) -> dict[str, object]:
        event = self.event
        public = event.audience is None
        if not (public or viewer.may_read(event)):
            return {"seq": self.pin.seq, "public": False, "leaf": self.leaf.hex()}
        row: dict[str, object] = {
            "seq": self.pin.seq,
            "public": public,
            "salt": self.salt.hex(),
            "event": Raw(self.data),
            "text": sentence(event),
        }
        if is_detail(event):
            row["detail"] = True
        return row


def entries_after(previous: Pin, salts: Sequence[bytes], data: Sequence[bytes]) -> list[Entry]:
    """Everything is folded from its stored bytes, so live play and replay cannot differ."""
    events = list(map(event_decoder(), data))
    leaves, heads = chained(previous, salts, data, [event.audience is None for event in events])
    pins = map(Pin, count(previous.seq + 1), heads)
    return list(map(Entry, pins, salts, data, leaves, events))


def by_command(entries: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    """Cut entries into commands. An event that the server made itself stands alone."""
    start = 0
    while start < len(entries):
        first = entries[start]
        length = first.event.last - first.pin.seq + 1 if isinstance(first.event, Declared) else 1
        yield entries[start : start + max(1, length)]
        start += max(1, length)
