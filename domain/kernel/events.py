"""Events and their reducers. Giving an event a reducer is what registers it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar, Union

import msgspec

from rollbook.domain.kernel.changes import Change, Changed, changing
from rollbook.domain.state import Audience, State


class Event(msgspec.Struct, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    """Something that happened.

    A stored event is for ever: its tag never changes, and a field added later needs a default.
    A field at its default is not stored, so a default never changes either.
    """

    rule: str
    audience: Audience = None

    @property
    def public(self) -> bool:
        return self.audience is None


E = TypeVar("E", bound=Event)
Reducer = Callable[[E, State], Iterable[Change]]

_reducers: dict[type[Event], Reducer[Any]] = {}
INERT: set[type[Event]] = set()
"""The kinds that change nothing. Most of a log is of these, so folding skips them."""


def reduces(kind: type[E]) -> Callable[[Reducer[E]], Reducer[E]]:
    """Register how an event changes the state. A reducer never rolls, refuses or applies a rule."""

    def register(reducer: Reducer[E]) -> Reducer[E]:
        _reducers[kind] = reducer
        _decoder.cache_clear()
        return reducer

    return register


def changes_nothing(kind: type[E]) -> type[E]:
    """Mark an event that is only for the chronicle, so that a forgotten reducer is an error."""
    reduces(kind)(lambda event, state: ())
    INERT.add(kind)
    return kind


def event_kinds() -> dict[str, type[Event]]:
    return {str(kind.__struct_config__.tag): kind for kind in _reducers}


def reduce(state: State, event: Event) -> tuple[State, list[Changed]]:
    changed = []
    for change in _reducers[type(event)](event, state):
        before = state
        state, old = changing(state, change.path, change.value)
        if state is not before:
            changed.append(Changed(change.path, old, change.value))
    return state, changed


@cache
def _decoder() -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(Union[tuple(_reducers)])  # noqa: UP007


def decode_event(data: bytes) -> Event:
    event: Event = _decoder().decode(data)
    return event
