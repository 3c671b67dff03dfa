"""Rollbook's Python SDK. The names in `__all__` are the public API; every module is private."""

import importlib as _importlib
import typing as _typing
from importlib.machinery import PathFinder as _PathFinder

if not _PathFinder.find_spec("rollbook.domain", __path__):
    raise SystemExit(
        "This copy of Rollbook lacks its symbolic links in src/rollbook. Clone it with\n"
        "  git clone -c core.symlinks=true\n"
        "(on Windows, inside WSL and not under /mnt), or install it without links: pip install ."
    )

if _typing.TYPE_CHECKING:
    from rollbook.clients.sdk.connecting import connect, create_table
    from rollbook.clients.sdk.errors import RollbookError
    from rollbook.clients.sdk.links import Invites
    from rollbook.clients.sdk.shapes import (
        Change,
        Entry,
        MoveOffer,
        Odds,
        Outcome,
        ParsedLine,
        Projections,
        Row,
        Sheet,
        Update,
        View,
    )
    from rollbook.clients.sdk.table import Table

__all__ = [
    "Change",
    "Entry",
    "Invites",
    "MoveOffer",
    "Odds",
    "Outcome",
    "ParsedLine",
    "Projections",
    "RollbookError",
    "Row",
    "Sheet",
    "Table",
    "Update",
    "View",
    "connect",
    "create_table",
]


__version__: str


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> _typing.Any:
    # Imported on first use, so that `rollbook roll` does not wait for the websocket library.
    if name == "__version__":
        return _importlib.import_module("importlib.metadata").version("rollbook")
    if name in __all__:
        for part in ("errors", "links", "shapes", "table", "connecting"):
            module = _importlib.import_module(f"rollbook.clients.sdk.{part}")
            if found := getattr(module, name, None):
                return found
    raise AttributeError(f"module 'rollbook' has no attribute {name!r}")
