"""Limits the time and memory for folding an export that a stranger sent.

Honest rows cost about the same for each byte, but a sound chain can hold rows whose cost grows with
the square of their size. So the export is first folded in the sandbox, as a trial. A fold is
deterministic: one that kept within the limits there costs the gateway no more.
"""

from msgspec import Struct

from rollbook.projections.exports import BadLog, read_export
from rollbook.projections.history.archive import Archive
from rollbook.server.limits import sandbox

LEAST_SECONDS = 5.0
SECONDS_A_MIB = 2.0
LEAST_MEMORY = 1024**3
MEMORY_A_BYTE = 64

_TRIAL = sandbox.Job(f"{__name__}:trial_fold", "Opening that", "Use rollbook replay")


class Fault(Struct):
    """A BadLog, as it leaves the sandbox."""

    reason: str
    seq: int | None
    line: int | None


def archive_in_time(data: bytes) -> Archive:
    """Verify and fold an export. Raises BadLog if it is unsound, and TooLarge if it is costly."""
    export = read_export(data)  # First, so that what is no export starts no process.
    seconds = LEAST_SECONDS + SECONDS_A_MIB * len(data) / 2**20
    limits = sandbox.Limits(
        cpu_seconds=seconds,
        clock_seconds=10 + 3 * seconds,  # A busy host should not refuse an honest export.
        memory_bytes=max(LEAST_MEMORY, MEMORY_A_BYTE * len(data)),
    )
    if fault := sandbox.run(_TRIAL, data, limits, Fault | None):
        raise BadLog(fault.reason, seq=fault.seq, line=fault.line)
    return Archive(export)


def trial_fold(data: bytes) -> Fault | None:
    """The sandbox's job: fold the export, and keep only what is wrong with it."""
    try:
        Archive(read_export(data))
    except BadLog as bad:
        return Fault(bad.reason, bad.seq, bad.line)
    return None
