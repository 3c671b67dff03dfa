"""Makes printing safe, so that a closed pipe, a full disk or a paused terminal never stops play."""

import atexit
import io
import os
import queue
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

MOST_WAITING = 1_000
"""How many lines are kept for an output that has stalled. Later ones are lost."""
PATIENCE_SECONDS = 0.05
EXIT_PATIENCE_SECONDS = 1


class _Outlet(io.RawIOBase):
    """Writes to a file descriptor from a thread, and drops what cannot be written."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._waiting = queue.Queue[tuple[bytes, threading.Event]](MOST_WAITING)
        self._latest = threading.Event()
        """Set once the latest write is over."""
        self._latest.set()
        threading.Thread(target=self._pass_on, name="output", daemon=True).start()
        atexit.register(lambda: self._latest.wait(EXIT_PATIENCE_SECONDS))

    def write(self, data: "ReadableBuffer", /) -> int:
        text, over, stalled = bytes(data), threading.Event(), not self._latest.is_set()
        with suppress(queue.Full):
            self._waiting.put_nowait((text, over))
            self._latest = over
            # A working output is waited for, so that a crash loses no line.
            over.wait(0 if stalled else PATIENCE_SECONDS)
        return len(text)

    def _pass_on(self) -> None:
        while True:
            text, over = self._waiting.get()
            with suppress(OSError):
                while text:
                    text = text[os.write(self._descriptor, text) :]
            over.set()

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return os.isatty(self._descriptor)

    def fileno(self) -> int:
        return self._descriptor


def protect_standard_streams() -> None:
    """Replace standard output and error, for the log, libraries and plug-ins alike."""
    sys.stdout, sys.stderr = _protected(sys.stdout), _protected(sys.stderr)


def _protected(stream: TextIO | None) -> TextIO:
    # Python has no stream for a descriptor that was closed when it started.
    descriptor = stream.fileno() if stream else os.open(os.devnull, os.O_WRONLY)
    return io.TextIOWrapper(
        io.BufferedWriter(_Outlet(descriptor)),
        encoding=stream.encoding if stream else "utf-8",
        errors="backslashreplace",
        line_buffering=True,
    )
