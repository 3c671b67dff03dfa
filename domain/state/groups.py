"""A group of characters, and its turn."""

from typing import Literal

from msgspec import UNSET, UnsetType

from rollbook.domain.state.basics import Condition, Count, Fixed, Named, Secret, Value
from rollbook.domain.state.plugins import PluginValues
from rollbook.domain.state.tracks import Tracks


class Turn(Value, frozen=True):
    kind: str
    free: bool = False
    hazard: str | None = None
    face: int | None = None
    owed: bool = False
    """Whether this face was waived the last time that it came up."""
    pending: tuple[str, ...] = ()
    """The prompts that are all that the hazard result has done so far."""
    meals_asked: bool | UnsetType = UNSET
    """Whether each player is asked before a ration is eaten."""


class Group(Named, frozen=True, kw_only=True):
    """Characters who travel together. Place, light, time and fights all belong to a group."""

    collection = ("dungeon", "groups")
    area: Fixed[str | None] = None
    turn: Fixed[Turn | None] = None
    turns: dict[str, Count] = {}
    free_turn: Fixed[str | None] = None
    moved: Fixed[dict[str, bool]] = {}
    """The characters and foes that have had their move this turn; the group's own id means all.

    False marks a pass outside a fight, which leaves the group free to move together.
    """
    recovered: Fixed[dict[str, bool]] = {}
    """The characters who have had this turn's recovery."""
    conditions: dict[str, Condition] = {}
    waived: dict[str, bool] = {}
    """The hazard faces, such as `dungeon_1`, that must be played the next time they come up."""
    omen: Secret[str] = UNSET
    """The disaster that has been foretold."""
    unrested: Fixed[dict[str, Count] | UnsetType] = UNSET
    """The turns of each kind that have begun since it rested, where that is counted."""
    darkness: Fixed[Literal["told", "asked"] | UnsetType] = UNSET
    """While it is in the dark: whether everyone has been told so, or the referee asked as well."""
    tracks: Tracks | UnsetType = UNSET
    plugins: PluginValues | UnsetType = UNSET
