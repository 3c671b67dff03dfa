"""How an honest log of an earlier release may differ from what today's rules would write."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from rollbook.domain.audit.path_types import respelled
from rollbook.domain.audit.rulings import Ruled
from rollbook.domain.audit.undoing import Restored
from rollbook.domain.core.turns import FOES_NEARBY, PARTY, TurnBegan
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.prompts import Asked
from rollbook.domain.mechanics.hazard.haven import TroublesEnd

_WORDING = {
    "asked": ("prompt.question", "prompt.options.label"),
    "dice_entered": ("purposes",),
    "dice_rolled": ("purposes",),
    "overruled": ("refusal",),
    "ruled": ("what",),
    "sheet_queried": ("warning",),
}
"""Fields that are for people, and that any release may put otherwise. So is every `purpose`."""
_ADDED = {
    "foe_statted": ("uses_ac",),
    "item_lost": ("plus",),
    "item_readied": ("plus",),
    "party_merged": ("name",),
    "party_split": ("followers",),
    "round_ended": ("passed_over",),
    "turn_began": ("round",),
}
"""Fields that 0.1.0 did not write. Where a log has one, it must be right."""


def same_outcome(recorded: Event | None, decided: Event | None) -> bool:
    if recorded is None or decided is None:
        return recorded is decided
    was, now = (msgspec.to_builtins(each) for each in (_as_written_today(recorded), decided))
    unwritten = (name for name in _ADDED.get(was["type"], ()) if name not in was)
    for field in (*_WORDING.get(was["type"], ()), "purpose", *unwritten):
        was, now = (_without(each, field.split(".")) for each in (was, now))
    return bool(
        msgspec.json.encode(was, order="sorted") == msgspec.json.encode(now, order="sorted")
    )


def under_a_corrected_rule(recorded: Sequence[Event], outcome: Sequence[Event] | Exception) -> bool:
    """Whether a command has the very difference that a correction of a rule would make."""
    if isinstance(outcome, Refused) and outcome.message == FOES_NEARBY:
        # In 0.1.0, a group could loot or rest beside the foes of another.
        return True
    if isinstance(outcome, Exception):
        # In 0.1.0, whose turns have no `round`, a player could begin a round before all had moved.
        begun = (each for each in recorded if isinstance(each, TurnBegan))
        early = isinstance(outcome, Refused) and outcome.rule == PARTY
        return early and any(each.round is None for each in begun)
    # 0.1.0 asked which conditions end in a haven, although there were none.
    return _asks_which_troubles_end(recorded) and not _asks_which_troubles_end(outcome)


def _asks_which_troubles_end(events: Sequence[Event]) -> bool:
    return any(isinstance(each, Asked) and each.prompt.step == TroublesEnd.name for each in events)


def _without(node: Any, keys: list[str]) -> Any:
    if isinstance(node, list | tuple):
        return [_without(each, keys) for each in node]
    key, *inner = keys
    if not inner or key not in node:
        return {name: value for name, value in node.items() if name != key}
    return {**node, key: _without(node[key], inner)}


def _as_written_today(event: Event) -> Event:
    """Add today's default fields to the JSON text inside an event, which decoding leaves alone."""
    with suppress(msgspec.DecodeError, KeyError):
        if isinstance(event, Ruled):
            old, new = (respelled(event.path, text) for text in (event.old, event.new))
            return replace(event, old=old, new=new)
        if isinstance(event, Restored):
            values = tuple((path, respelled(path, text)) for path, text in event.values)
            return replace(event, values=values)
    return event
