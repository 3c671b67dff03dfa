"""Events and their reducers. Giving an event a reducer is what registers it."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, Union

import msgspec

from rollbook.domain.kernel.changes import Changed, Changes, changing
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
Reducer = Callable[[E, State], Changes]

_reducers: dict[type[Event], Reducer[Any]] = {}
INERT: set[type[Event]] = set()
"""The kinds that change nothing. Most of a log is of these, so folding skips them."""


def reduces(kind: type[E]) -> Callable[[Reducer[E]], Reducer[E]]:
    """Register how an event changes the state. A reducer never rolls, refuses or applies a rule."""

    def register(reducer: Reducer[E]) -> Reducer[E]:
        _reducers[kind] = reducer
        event_decoder.cache_clear()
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
    changed: list[Changed] = []
    return changing(state, _reducers[type(event)](event, state), changed), changed


def fold(state: State, event: Event) -> State:
    """As `reduce`, for a caller that need not know what changed."""
    return changing(state, _reducers[type(event)](event, state))


@cache
def event_decoder() -> Callable[[bytes], Event]:
    return msgspec.json.Decoder(Union[tuple(_reducers)]).decode  # noqa: UP007


def decode_event(data: bytes) -> Event:
    return event_decoder()(data)
