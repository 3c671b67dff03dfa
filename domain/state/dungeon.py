"""The places of a game."""

from msgspec import UNSET, Struct

from rollbook.domain.state.basics import Fixed, Named, Secret
from rollbook.domain.state.groups import Group


class Area(Named, frozen=True, kw_only=True):
    collection = ("dungeon", "areas")
    description: str = ""
    explored: Fixed[bool] = False
    notes: Secret[str] = UNSET


class Dungeon(Struct, frozen=True):
    areas: dict[str, Area] = {}
    groups: dict[str, Group] = {}
