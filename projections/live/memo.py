"""Keeps the results of work on a changing state, each until a value that it read has changed."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any

from msgspec import UNSET, Struct, to_builtins

from rollbook.domain.kernel.stand_ins import share_lookups_on
from rollbook.domain.state import State
from rollbook.projections.live.lookups import Lookups
from rollbook.projections.live.reads import WHOLE, Read, differences

_EVERYTHING: set[Read] = {(WHOLE,)}
"""The reads of work that was not watched."""
MOST_UNWATCHED = 32


class _Result(Struct):
    value: Any = None
    reads: set[Read] | None = None
    """None once the value is out of date."""
    state: int = 0
    """How many states the memo had seen when the value was worked out."""
    setbacks: int = 0
    """How often in a row watching has been in vain, as the very next change outdated the value."""
    unwatched: int = 0
    """For how many more times the work is to be done without watching."""


class Memo:
    """The results for one viewer's state, as plain JSON values that must not be changed.

    Watching doubles the cost of work. So what nearly every move outdates, such as whose move it
    is, goes unwatched for longer and longer, and is done again after any change.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.before_work: Callable[[], None] | None = None
        """It may raise, to stop between two pieces of work. Nothing that is done is lost."""
        self._lookups = Lookups(state)
        self._results: dict[Hashable, _Result] = {}
        self._states = 0

    def advance(self, state: State) -> bool:
        """Move on to the state after more rows. Returns whether it is another."""
        if state is self.state:
            return False
        changed = differences(self.state, state)
        doubtful = changed | self._lookups.advance(state, changed)
        for key, result in list(self._results.items()):
            if (reads := result.reads) is None:
                del self._results[key]  # Nobody has wanted it since the last change.
            elif not doubtful.isdisjoint(reads) and (
                not changed.isdisjoint(reads) or self._lookups.differ(reads & doubtful)
            ):
                self._outdate(result)
        self.state = state
        self._states += 1
        return True

    def _outdate(self, result: _Result) -> None:
        if result.reads is not _EVERYTHING:
            result.setbacks = result.setbacks + 1 if result.state == self._states else 0
            result.unwatched = min(2**result.setbacks // 4, MOST_UNWATCHED)
        result.reads = None

    def get(self, key: Hashable, work: Callable[..., object], *args: object) -> Any:
        """What `work` makes of the state and `args`, for which `key` stands."""
        result = self._results.get(key)
        if result is None or result.reads is None:
            result = self._results[key] = self._renewed(result or _Result(), work, args)
        return result.value

    def _renewed(self, result: _Result, work: Callable[..., object], args: Any) -> _Result:
        if self.before_work:
            self.before_work()
        value, reads = UNSET, _EVERYTHING
        if result.unwatched:
            result.unwatched -= 1
        else:
            # Some work needs the real state. If a fault is the work's own, it will come again.
            with suppress(Exception):
                self._lookups.reads = set()
                value, reads = to_builtins(work(self._lookups.watched, *args)), self._lookups.reads
        if value is UNSET:
            share_lookups_on(self.state)
            value = to_builtins(work(self.state, *args))
        if value != result.value:  # Otherwise keep the very same, which a patch passes over.
            result.value = value
        result.reads, result.state = reads, self._states
        return result
