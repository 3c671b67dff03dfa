"""Shares runs out among the processor's cores."""

import multiprocessing
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor

from rollbook.domain.errors import Invalid, Rejection
from rollbook.projections.progress import Progress
from rollbook.simulation.scenario import Scenario
from rollbook.simulation.tally import Tally

RUNS_IN_A_BATCH = 25
WORTH_SHARING_SECONDS = 2
"""Less work than this is done sooner than other processes could start."""

_Batch = tuple[int, range]
"""The index of a scenario, and some of its runs."""


def tally_all(
    scenarios: Sequence[Scenario],
    seed: int,
    runs: int,
    *,
    cores: int,
    prepare: Callable[[], None],
    progress: Progress,
) -> list[Tally]:
    """Play runs 1 to `runs` of each scenario. Every other process calls `prepare` first."""
    tallies, total = [Tally() for _ in scenarios], runs * len(scenarios)
    batches = (
        (index, range(first, min(first + RUNS_IN_A_BATCH, runs + 1)))
        for first in range(1, runs + 1, RUNS_IN_A_BATCH)
        for index in range(len(scenarios))
    )

    def add(index: int, tally: Tally) -> None:
        tallies[index].add(tally)
        progress("Fighting", sum(each.runs for each in tallies), total)

    for index, some in batches:
        began = time.process_time()
        add(index, scenarios[index].tally(seed, some))
        left = total - sum(each.runs for each in tallies)
        seconds_left = (time.process_time() - began) * left / len(some)
        # A scenario's first batch also loads its game, so it says little of the rest.
        if cores > 1 and some.start > 1 and seconds_left > WORTH_SHARING_SECONDS:
            break
    else:
        return tallies
    for index, tally in _shared_out(scenarios, seed, batches, cores, prepare):
        add(index, tally)
    return tallies


def _shared_out(
    scenarios: Sequence[Scenario],
    seed: int,
    batches: Iterator[_Batch],
    cores: int,
    prepare: Callable[[], None],
) -> Iterator[tuple[int, Tally]]:
    """Yield tallies in the order of their batches, with only a few waiting at any time."""
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _start, (prepare,))
    pending: deque[tuple[int, Future[Tally]]] = deque()
    try:
        for index, some in batches:
            pending.append((index, pool.submit(_tally, scenarios[index], seed, some)))
            if len(pending) > 4 * cores:
                oldest, future = pending.popleft()
                yield oldest, future.result()
        yield from ((index, future.result()) for index, future in pending)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(prepare: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    prepare()


def _tally(scenario: Scenario, seed: int, runs: range) -> Tally:
    try:
        return scenario.tally(seed, runs)
    except Rejection as error:
        # Not every kind of rejection can be pickled.
        raise Invalid(error.message) from None
