"""Turning changes back, and finding the later play that stands in the way.

Nothing here knows a move. It all follows from the changes that reducers reported in each fold.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import msgspec
from msgspec import UNSET, Struct

from rollbook.domain.audit.name_references import any_named, creations
from rollbook.domain.kernel.changes import Change, Changed, apply, child, value_at
from rollbook.domain.kernel.past import PastEntry
from rollbook.domain.state import (
    REFEREE_ONLY,
    Audience,
    Entity,
    Fight,
    Foe,
    Item,
    Path,
    State,
    Value,
)

_TABLE_KEEPS = (
    "id",
    "name",
    "session",
    "session_open",
    "commitment",
    "hidden_commitment",
    "invite_revocations",
    "seat_requests",
    "former_seats",
)
_NEVER_ROLLED_BACK = {("docket", "challenges"), *(("table", name) for name in _TABLE_KEEPS)}


def game_changes(entry: PastEntry, fold: Audience) -> list[Changed]:
    return [
        change
        for change in entry.changes(fold)
        if change.path[0] != "seats" and change.path[:2] not in _NEVER_ROLLED_BACK
    ]


def without(state: State, entries: Sequence[PastEntry], fold: Audience) -> State:
    """The state with these commands' changes turned back."""
    changes = [change for entry in entries for change in game_changes(entry, fold)]
    # Things that went together come back in their own order, because rules go by that order.
    for gone, run in groupby(reversed(changes), key=lambda c: c.new is UNSET and c.path[:-1]):
        for path, old, _ in reversed(list(run)) if gone else run:
            if value_at(state, path) is not old:
                state = apply(state, Change(path, old))
    return state


def differences(old: Any, new: Any, path: Path = ()) -> Iterator[Changed]:
    """The smallest changes that turn one state into another. None lies inside another."""
    if old is new:
        return
    keys: Iterable[str]
    if isinstance(old, dict) and isinstance(new, dict):
        keys = {**old, **new}
    elif type(old) is type(new) and isinstance(old, Struct) and not isinstance(old, Value):
        keys = old.__struct_fields__
    else:
        if old != new:
            yield Changed(path, old, new)
        return
    for key in keys:
        yield from differences(child(old, key), child(new, key), (*path, key))


def dependants(
    entry: PastEntry,
    standing: Sequence[PastEntry],
    later: Sequence[PastEntry],
    folds: Mapping[Audience, State],
) -> list[int]:
    """The commands that keep one from being retracted by itself.

    `later` is every command since, and `standing` those that are neither retracted nor undos.
    """
    footprints = {fold: _Footprint(entry, fold, now) for fold, now in folds.items()}
    found = {
        each.seq
        for each in standing
        for fold, footprint in footprints.items()
        if footprint.disturbed_by(game_changes(each, fold)) or footprint.named_by(each, fold)
    }
    if made := creations(game_changes(entry, REFEREE_ONLY)):
        found |= {each.seq for each in standing if any_named(made, _words(each.events))}
    if found:
        return sorted(found)
    # An undo that only took back later play is no obstacle. One that left something else is.
    for fold, now in folds.items():
        then = without(now, later, fold)
        for each in later:
            changes = game_changes(each, fold)
            lasting = [c for c in changes if value_at(now, c.path) != value_at(then, c.path)]
            if footprints[fold].disturbed_by(lasting):
                found.add(each.seq)
    return sorted(found)


class _Footprint:
    """What a command touched, made and would bring back, in one fold."""

    def __init__(self, entry: PastEntry, fold: Audience, now: State) -> None:
        changes = game_changes(entry, fold)
        # What it set in secret may have been revealed since, which copied it into this fold.
        copied = (
            path
            for path, _, new in game_changes(entry, REFEREE_ONLY)
            if new is not UNSET and value_at(now, path) == new
        )
        self._paths = {*(change.path for change in changes), *copied}
        self._refills = _filled(Changed(path, new, old) for path, old, new in changes)
        self._above = {path[:depth] for path in self._paths for depth in range(1, len(path))}
        self._made = {id for c in changes for id in _ids(c.new) - _ids(c.old)}
        self._needs = _words([(change.path, change.old) for change in changes])

    def disturbed_by(self, changes: Sequence[Changed]) -> bool:
        return bool(self._refills & _filled(changes)) or any(
            path in self._above
            or any(path[:depth] in self._paths for depth in range(1, len(path) + 1))
            or (_ids(old) - _ids(new)) & self._needs
            or (self._made and self._made & _words((path, new)))
            for path, old, new in changes
        )

    def named_by(self, entry: PastEntry, fold: Audience) -> bool:
        if not self._made:
            return False
        readable = [
            event
            for event in entry.events
            if event.audience is None
            or fold == REFEREE_ONLY
            or (fold and fold[0] in event.audience)
        ]
        return bool(self._made & _words(readable))


def _filled(changes: Iterable[Changed]) -> set[tuple[str, bool]]:
    """The characters whose hands, or with True whose armour, these changes filled.

    Each item has its own path, but they share those places.
    """
    filled = set()
    for path, *sides in changes:
        if path[0] == "characters" and path[2:3] == ("items",):
            old, new = (
                each.held if isinstance(each, Item) else each if path[4:] == ("held",) else None
                for each in sides
            )
            if new and new != old:
                filled.add((path[1], new == "worn"))
    return filled


def _ids(value: object) -> set[str]:
    """The ids of the things that a value is or lists."""
    things = value.values() if isinstance(value, dict) else [value]
    return {
        _fight_of(each.id) if isinstance(each, Fight) else each.id
        for each in things
        if isinstance(each, Entity)
    }


def _fight_of(group: str) -> str:
    """An id for a fight that differs from its group's, which much names that needs no fight."""
    return f"the fight of {group}"


def _words(value: object) -> set[str]:
    """Every string in a value, keys included."""
    words, pending = set(), [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            words.add(item)
        elif isinstance(item, dict):
            pending += [*item, *item.values()]
        elif isinstance(item, list | tuple | set | frozenset):
            pending += item
        elif isinstance(item, Struct):
            pending += msgspec.structs.astuple(item)
            if isinstance(item, Foe):
                words.add(_fight_of(item.group))
    return words
