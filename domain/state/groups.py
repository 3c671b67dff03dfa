"""A group of characters, and its turn."""

from rollbook.domain.state.basics import Condition, Count, Fixed, Named, Value


class Turn(Value, frozen=True):
    kind: str
    free: bool = False
    hazard: str | None = None


class Group(Named, frozen=True, kw_only=True):
    """Characters who travel together. Place, light, time and fights all belong to a group."""

    collection = ("dungeon", "groups")
    area: Fixed[str | None] = None
    turn: Fixed[Turn | None] = None
    turns: dict[str, Count] = {}
    free_turn: Fixed[str | None] = None
    moved: Fixed[dict[str, bool]] = {}
    """The characters and foes that have had their move this turn; the group's own id means all."""
    conditions: dict[str, Condition] = {}
