"""A command as its sender gave it."""

from typing import Any

from msgspec import Struct


class Declaration(Struct, frozen=True, kw_only=True):
    actor: str
    id: str
    move: str
    args: dict[str, Any] = {}
    faces: tuple[int, ...] | None = None
    roll_rest: bool = False
    commitment: str | None = None
    on_behalf_of: str | None = None
    override: str | None = None
    """The referee's reason for going ahead if a rule refuses."""
