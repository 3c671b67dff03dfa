"""The server's own log. It never holds a token, a secret, a face or anyone's text."""

import logging
import sys
import time
import traceback

import structlog

QUIET_SECONDS = 10

_last_told: dict[str, float] = {}


def configure_logs() -> None:
    renderer: structlog.typing.Processor = (
        structlog.dev.ConsoleRenderer()
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            renderer,
        ],
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
    # They print for every stray or lost connection, and quote data when debugging.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    logging.getLogger("redis").setLevel(logging.CRITICAL)


def log_store_fault(trouble: str, error: Exception) -> None:
    """Log a store fault, once in a while: every request fails while the store is away."""
    now = time.monotonic()
    if trouble not in _last_told or now > _last_told[trouble] + QUIET_SECONDS:
        _last_told[trouble] = now
        structlog.get_logger().warning(trouble, error=type(error).__name__)


def log_fault(error: BaseException, **context: str) -> None:
    """Say where a fault happened but not its message, which may quote a secret."""
    frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
    structlog.get_logger().error(
        "internal fault",
        error=type(error).__name__,
        where=[f"{frame.filename}:{frame.lineno}" for frame in frames[-8:]],
        **context,
    )
