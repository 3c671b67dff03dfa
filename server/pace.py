"""The limit on how fast a seat may send commands."""

import math
import time

from rollbook.domain.errors import RateLimited


class Pace:
    """A token bucket for each seat."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._buckets: dict[str, tuple[float, float]] = {}

    def spend(self, seat: str) -> None:
        if not self._rate:
            return
        now = time.monotonic()
        held, then = self._buckets.get(seat, (self._burst, now))
        held = min(self._burst, held + (now - then) * self._rate)
        if held < 1:
            raise RateLimited(
                f"A seat may send {self._rate:g} commands a second, in bursts of {self._burst:g}",
                retry_after_ms=math.ceil(1000 * (1 - held) / self._rate),
            )
        self._buckets[seat] = (held - 1, now)
