"""Events. Each kind says how it changes the state, and how it reads in the chronicle."""

from typing import ClassVar, TypeVar

import msgspec

from rollbook.domain.kernel.changes import Changed, Changes, changing
from rollbook.domain.state import Audience, State


class Event(msgspec.Struct, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    """Something that happened.

    A stored event is for ever: its tag never changes, and a field added later needs a default.
    A field at its default is not stored, so a default never changes either.
    """

    inert: ClassVar[bool] = False
    """Whether it changes nothing. Most of a log is of such events, so folding skips them."""

    rule: str
    audience: Audience = None

    @property
    def public(self) -> bool:
        return self.audience is None

    @classmethod
    def tag(cls) -> str:
        """Its `type` in the log."""
        return str(cls.__struct_config__.tag)

    def reduce(self, state: State) -> Changes:
        """How it changes the state. A reducer never rolls, refuses or applies a rule."""
        return ()

    def sentence(self) -> str:
        """How it reads. It is made from the event alone, so it can say nothing more than that."""
        raise NotImplementedError

    def is_detail(self) -> bool:
        """Whether it is bookkeeping, which a short telling of the game leaves out."""
        return False


E = TypeVar("E", bound=Event)


def changes_nothing(kind: type[E]) -> type[E]:
    """Mark an event that is only for the chronicle, so that a forgotten reducer is an error."""
    kind.inert = True
    return kind


def reduce(state: State, event: Event) -> tuple[State, list[Changed]]:
    """The state after an event, and what the event changed."""
    changed: list[Changed] = []
    return changing(state, event.reduce(state), changed), changed


def fold(state: State, event: Event) -> State:
    """The state after an event."""
    return changing(state, event.reduce(state))
