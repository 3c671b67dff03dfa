"""Keeps the results of work on a changing state, each until a value that it read has changed."""

from collections import defaultdict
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


class _Shelf(Struct):
    """Many results that seldom change, so that they can be passed over together."""

    results: dict[Hashable, _Result] = {}
    reads: set[Read] = set()
    values: dict[str, Any] | None = None
    """None once any of them is out of date."""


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
        self._shelves: defaultdict[Hashable, _Shelf] = defaultdict(_Shelf)
        self._states = 0

    def advance(self, state: State) -> bool:
        """Move on to the state after more rows. Returns whether it is another."""
        if state is self.state:
            return False
        changed = differences(self.state, state)
        doubtful = changed | self._lookups.advance(state, changed)
        self._outdate_among(self._results, changed, doubtful)
        for shelf in self._shelves.values():
            if shelf.values is None or not doubtful.isdisjoint(shelf.reads):
                self._outdate_among(shelf.results, changed, doubtful)
                if any(each.reads is None for each in shelf.results.values()):
                    shelf.values = None
        self.state = state
        self._states += 1
        return True

    def _outdate_among(
        self, results: dict[Hashable, _Result], changed: set[Read], doubtful: set[Read]
    ) -> None:
        for key, result in list(results.items()):
            if (reads := result.reads) is None:
                del results[key]  # Nobody has wanted it since the last change.
            elif not doubtful.isdisjoint(reads) and (
                not changed.isdisjoint(reads) or self._lookups.differ(reads & doubtful)
            ):
                self._outdate(result)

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

    def get_many(self, work: Callable[[State, str], object], ids: list[str]) -> dict[str, Any]:
        """What `work` makes of each id. It is for results that seldom change."""
        shelf = self._shelves[work]
        if shelf.values is None or [*shelf.values] != ids:
            shelf.values = None  # Until it is whole, as the work may be stopped.
            results = shelf.results = {id: shelf.results.get(id) or _Result() for id in ids}
            for id in ids:
                if results[id].reads is None:
                    self._renewed(results[id], work, (id,))
            shelf.reads = {read for each in results.values() for read in each.reads or ()}
            shelf.values = {id: results[id].value for id in ids}
        return shelf.values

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
