"""The signals that stop the server."""

import asyncio
import signal
import time

# Wrappers such as `uv run` pass on a Ctrl-C that the server has had from the terminal as well.
ECHO_SECONDS = 1


def stop_on_signals() -> asyncio.Event:
    """Make an event that Ctrl-C, SIGTERM or a hang-up sets. A second Ctrl-C exits at once."""
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    first: float | None = None

    def on_signal(number: int, _: object) -> None:
        nonlocal first
        if first is None:
            first = time.monotonic()
            loop.call_soon_threadsafe(stopping.set)
        elif number == signal.SIGINT and time.monotonic() > first + ECHO_SECONDS:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    numbers = [signal.SIGINT, signal.SIGTERM]
    # nohup asks for a hang-up to be ignored, and Windows has none.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, on_signal)
    return stopping
