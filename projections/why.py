"""Why a value is what it is: the commands that changed it, as one viewer may read them."""

from collections.abc import Iterable
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from rollbook.domain.errors import NotFound, excerpt
from rollbook.domain.kernel.changes import id_hint, path_of, value_at
from rollbook.domain.kernel.events import Event, reduce
from rollbook.domain.kernel.record import Declared
from rollbook.domain.state import State
from rollbook.projections.sentences import sentence


class Line(Struct):
    seq: int
    rule: str
    text: str


class Reason(Struct):
    seq: int
    old: Any | UnsetType
    new: Any | UnsetType
    lines: list[Line]
    """The command from its declaration up to the event that made the change."""


class Why:
    """Feed it a viewer's events from the start of the log."""

    def __init__(self, pointer: str) -> None:
        self._pointer = pointer
        self._path = path_of(pointer)
        self._state = State()
        self._command: list[tuple[int, Event]] = []
        self._last = 0
        self._reasons: list[Reason] = []

    def follow(self, events: Iterable[tuple[int, Event]]) -> None:
        for seq, event in events:
            if seq > self._last:
                self._command = []
                self._last = event.last if isinstance(event, Declared) else seq
            self._command.append((seq, event))
            old = value_at(self._state, self._path)
            self._state, _ = reduce(self._state, event)
            new = value_at(self._state, self._path)
            if new is not old and new != old:
                lines = [Line(at, each.rule, sentence(each)) for at, each in self._command]
                self._reasons.append(Reason(seq, old, new, lines))

    def reasons(self) -> list[Reason]:
        if not self._reasons and value_at(self._state, self._path) is UNSET:
            where, hint = excerpt(self._pointer, 80), id_hint(self._state, self._path)
            raise NotFound(f"This view has never had a value at {where}{hint}")
        return self._reasons
