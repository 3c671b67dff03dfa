"""Writes a file whole or not at all."""

import shutil
from contextlib import suppress
from pathlib import Path
from secrets import token_hex


def write_whole(target: Path, data: bytes, *, private: bool) -> None:
    """Write a file atomically.

    A file that is replaced keeps its permissions. A new, private one is its owner's alone.
    """
    if target.exists() and not target.is_file():
        target.write_bytes(data)  # A pipe or a device must be written to, not replaced.
        return
    target = target.resolve()
    scratch = target.with_name(f".{target.name}.{token_hex(4)}")
    try:
        scratch.touch(0o600 if private or target.exists() else 0o666, exist_ok=False)
        scratch.write_bytes(data)
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        with suppress(OSError):
            scratch.unlink()
