"""Keeps the results of work on a changing state, each until a value that it read has changed."""

from collections.abc import Callable, Hashable
from typing import Any

from msgspec import to_builtins

from rollbook.domain.state import State
from rollbook.projections.live.lookups import Lookups
from rollbook.projections.live.reads import Read, differences

_ANYTHING: Read = ()
"""Stands for the reads of work that could not be watched. It changes with every row."""


class Memo:
    """The results for one viewer's state, as plain JSON values that must not be changed."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.before_work: Callable[[], None] | None = None
        """It may raise, to stop between two pieces of work. Nothing that is done is lost."""
        self._lookups = Lookups(state)
        self._results: dict[Hashable, Any] = {}
        self._reads: dict[Hashable, set[Read]] = {}
        self._outdated: dict[Hashable, Any] = {}

    def advance(self, state: State) -> bool:
        """Move on to the state after more rows. Returns whether any result may have changed."""
        changed = differences(self.state, state) | {_ANYTHING}
        doubtful = changed | self._lookups.advance(state, changed)
        stale = [
            key
            for key, reads in self._reads.items()
            if not doubtful.isdisjoint(reads)
            and (not changed.isdisjoint(reads) or self._lookups.differ(reads & doubtful))
        ]
        self._outdated = {key: self._results.pop(key) for key in stale}
        for key in stale:
            del self._reads[key]
        moved, self.state = state is not self.state, state
        return moved or bool(stale)

    def get(self, key: Hashable, work: Callable[..., object], *args: object) -> Any:
        """What `work` makes of the state and `args`, for which `key` stands."""
        if key in self._results:
            return self._results[key]
        if self.before_work:
            self.before_work()
        reads = self._lookups.reads = set()
        try:
            result = to_builtins(work(self._lookups.watched, *args))
        except Exception:
            # It needs the real state. If the fault is its own, it will raise that again.
            result = to_builtins(work(self.state, *args))
            reads = {_ANYTHING}
        if key in self._outdated and self._outdated[key] == result:
            result = self._outdated[key]  # A patch passes quickly over what is the very same.
        self._results[key], self._reads[key] = result, reads
        return result
