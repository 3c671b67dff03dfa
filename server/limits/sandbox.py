"""Runs a job in a child process that has limits on time and memory.

It is for work whose cost a user's input decides. A few hundred bytes of spreadsheet can ask for
gigabytes, and a thread can be neither stopped nor kept from holding Python's lock. The child
limits cost only: it has the server's rights and environment, so a job must be our own code.
"""

import math
import pkgutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any, NamedTuple, get_type_hints

import msgspec
from msgspec import Raw, Struct

from rollbook.domain.errors import Invalid, Rejection, TooLarge


class Job(NamedTuple):
    function: str
    """As `module:name`, so that only the child need import it. It takes one annotated argument."""
    doing: str
    """How an error begins, such as `Reading that`."""
    advice: str
    """What to do about an input that costs too much."""


class Limits(NamedTuple):
    cpu_seconds: float
    """Counted once the job's module is imported. Windows does not keep this limit."""
    clock_seconds: float
    memory_bytes: int
    """Only Linux keeps this limit."""


class _Outcome(Struct):
    result: Raw = Raw(b"null")
    error: str | None = None
    too_large: bool = False


def run(job: Job, argument: object, limits: Limits, result_type: Any = Any) -> Any:
    """Wait for the job's result, which travels as JSON and is decoded as `result_type`.

    Raises TooLarge at a limit or if the job does, and Invalid for its other rejections or a crash.
    """

    def over(amount: str) -> TooLarge:
        return TooLarge(f"{job.doing} takes over {amount}. {job.advice}")

    words = [job.function, str(limits.cpu_seconds), str(limits.memory_bytes)]
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__, *words],
            input=msgspec.msgpack.encode(argument),
            capture_output=True,
            timeout=limits.clock_seconds,
        )
    except subprocess.TimeoutExpired:
        raise over(f"{limits.clock_seconds:.0f} seconds") from None
    if sys.platform != "win32" and child.returncode == -signal.SIGXCPU:
        raise over(f"{limits.cpu_seconds:.0f} seconds")
    if child.returncode:
        cause = child.stderr.decode(errors="replace").strip()
        # A native library aborts with words of its own, where Python raises MemoryError.
        if "memory" in cause.lower():
            raise over(f"{limits.memory_bytes // 2**20:,} MiB of memory")
        last = cause.rpartition("\n")[2][:200] or "it was stopped"
        raise Invalid(f"{job.doing} failed: {last}")
    outcome = msgspec.json.decode(child.stdout, type=_Outcome)
    if outcome.error is not None:
        raise (TooLarge if outcome.too_large else Invalid)(outcome.error)
    return msgspec.json.decode(outcome.result, type=result_type)


def _child(function: str, cpu_seconds: float, memory_bytes: int) -> None:
    """Read the argument from standard input, and write the outcome to standard output."""
    # Whatever the job or a plug-in prints must not mix with the outcome.
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    work = pkgutil.resolve_name(function)
    argument_type = next(iter(get_type_hints(work).values()))
    _limit_this_process(cpu_seconds, memory_bytes)
    try:
        result = work(msgspec.msgpack.decode(sys.stdin.buffer.read(), type=argument_type))
        outcome = _Outcome(Raw(msgspec.json.encode(result)))
    except Rejection as rejection:
        outcome = _Outcome(error=rejection.message, too_large=isinstance(rejection, TooLarge))
    output.write(msgspec.json.encode(outcome))
    output.flush()


def _limit_this_process(cpu_seconds: float, memory_bytes: int) -> None:
    if sys.platform != "win32":
        import resource

        # The limit on CPU also ends a child whose gateway was killed.
        seconds = math.ceil(time.process_time() + cpu_seconds)
        for limit, soft, hard in (
            (resource.RLIMIT_CORE, 0, 0),
            (resource.RLIMIT_CPU, seconds, seconds + 1),
            (resource.RLIMIT_AS, memory_bytes, memory_bytes),
        ):
            with suppress(ValueError):  # It is already lower, or macOS does not keep it.
                resource.setrlimit(limit, (soft, hard))


if __name__ == "__main__":
    _child(sys.argv[1], float(sys.argv[2]), int(sys.argv[3]))
