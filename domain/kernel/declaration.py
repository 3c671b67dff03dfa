"""A command as its sender gave it."""

from typing import Any

from msgspec import Struct


class NamedFaces(Struct, frozen=True, forbid_unknown_fields=True):
    """The faces of real dice, with what they were rolled for."""

    purpose: str
    sides: int
    faces: tuple[int, ...]


class Declaration(Struct, frozen=True, kw_only=True):
    actor: str
    id: str
    move: str
    args: dict[str, Any] = {}
    faces: tuple[int, ...] | None = None
    throws: tuple[NamedFaces, ...] | None = None
    """In place of `faces`. The log has those that were used, as its `faces`."""
    roll_rest: bool = False
    commitment: str | None = None
    on_behalf_of: str | None = None
    override: str | None = None
    """The referee's reason for going ahead if a rule refuses."""
