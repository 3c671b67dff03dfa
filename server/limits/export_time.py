"""Limits the processor time for folding an export that a stranger sent.

Honest rows cost about the same for each byte. But a sound chain can hold rows whose cost grows with
the square of their size, and a thread cannot be stopped from outside.
"""

import sys
from inspect import CO_GENERATOR
from time import thread_time
from types import FrameType

from rollbook.domain.errors import TooLarge
from rollbook.projections.exports import read_export
from rollbook.projections.history.archive import Archive
from rollbook.projections.logged import Entry
from rollbook.projections.visibility import Folds

LEAST_SECONDS = 5.0
SECONDS_A_MIB = 2.0
PLAIN_ROW_BYTES = 2_000


def archive_in_time(data: bytes) -> Archive:
    seconds = LEAST_SECONDS + SECONDS_A_MIB * len(data) / 2**20
    deadline, usual = thread_time() + seconds, sys.gettrace()

    def check() -> None:
        if thread_time() > deadline:
            raise TooLarge(f"Opening that takes over {seconds:.0f} seconds; use rollbook replay")

    def on_call(frame: FrameType, event: str, arg: object) -> None:
        # Python ignores an error in a generator that is being closed, or in any other finalizer.
        ours = frame.f_globals.get("__name__", "").startswith("rollbook.domain.")
        if ours and not frame.f_code.co_flags & CO_GENERATOR:
            check()

    def heed(entry: Entry, folds: Folds) -> None:
        check()
        # A check at every call is too slow for all rows, so it is for those that could run long.
        folded = 1 + len(entry.event.audience or folds.seats)
        sys.settrace(on_call if len(entry.data) * folded > PLAIN_ROW_BYTES else usual)

    try:
        return Archive(read_export(data), heed=heed)
    finally:
        sys.settrace(usual)
