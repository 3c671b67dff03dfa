"""Limits on how fast something may be spent."""

import math
import time
from collections.abc import Hashable

from rollbook.domain.errors import RateLimited


class RateLimiter:
    """A token bucket for each spender. A rate of 0 is no limit."""

    def __init__(self, rate: float, burst: float, limit: str = "") -> None:
        self._rate = rate
        self._burst = burst
        self._limit = limit
        self._buckets: dict[Hashable, tuple[float, float]] = {}
        self._tidy_at = 0

    def spend(self, spender: Hashable) -> None:
        if self._rate:
            self.check(spender)
            self.charge(spender, 1)

    def check(self, spender: Hashable) -> None:
        if wait := self.wait(spender, 1):
            raise RateLimited(self._limit, retry_after_ms=math.ceil(1000 * wait))

    def wait(self, spender: Hashable, amount: float = 0) -> float:
        """The seconds until the spender has this much."""
        if not self._rate:
            return 0
        return max(0, amount - self._held(spender, time.monotonic())) / self._rate

    def charge(self, spender: Hashable, amount: float) -> None:
        """Take what has been spent already, even if that leaves a debt."""
        if not self._rate:
            return
        now = time.monotonic()
        self._buckets[spender] = (self._held(spender, now) - amount, now)
        if len(self._buckets) > self._tidy_at:
            self._buckets = {
                each: bucket
                for each, bucket in self._buckets.items()
                if self._held(each, now) < self._burst
            }
            self._tidy_at = 2 * len(self._buckets) + 100

    def _held(self, spender: Hashable, now: float) -> float:
        held, then = self._buckets.get(spender, (self._burst, now))
        return min(self._burst, held + (now - then) * self._rate)
