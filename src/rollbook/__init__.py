"""Rollbook's Python SDK. The names in `__all__` are the public API; every module is private."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rollbook.clients.sdk.errors import RollbookError
    from rollbook.clients.sdk.links import Invites
    from rollbook.clients.sdk.opening import connect, create_table
    from rollbook.clients.sdk.shapes import (
        Change,
        Entry,
        MoveOffer,
        Odds,
        Outcome,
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
    "RollbookError",
    "Row",
    "Sheet",
    "Table",
    "Update",
    "View",
    "connect",
    "create_table",
]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `rollbook roll` does not wait for the websocket library.
    if name in __all__:
        for module in ("errors", "links", "shapes", "table", "opening"):
            if found := getattr(import_module(f"rollbook.clients.sdk.{module}"), name, None):
                return found
    raise AttributeError(f"module 'rollbook' has no attribute {name!r}")
