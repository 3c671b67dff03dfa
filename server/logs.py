"""The server's own log. It never holds a token, a secret, a face or anyone's text."""

import logging
import sys
import traceback

import structlog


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
    # It prints a traceback for every stray connection, and frames when debugging.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)


def log_fault(error: BaseException, **context: str) -> None:
    """Say where a fault happened but not its message, which may quote a secret."""
    frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
    structlog.get_logger().error(
        "internal fault",
        error=type(error).__name__,
        where=[f"{frame.filename}:{frame.lineno}" for frame in frames[-8:]],
        **context,
    )
