"""The places of a game: dungeons, wildernesses and havens alike."""

from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType

from rollbook.domain.state.basics import (
    Condition,
    Count,
    FieldMark,
    Fixed,
    Name,
    Named,
    Secret,
    Value,
)
from rollbook.domain.state.groups import Group
from rollbook.domain.state.pictures import Cutout, Handout, Outline, Picture

AreaKind = Literal["room", "corridor", "region", "landmark", "haven"]
PassageState = Literal["open", "closed", "stuck", "locked", "climb", "blocked"]
Fastening = Literal["stuck", "locked"]
Season = Literal["spring", "summer", "autumn", "winter"]
Square = tuple[int, int]
Shape = tuple[tuple[int, int, int, int], ...]
"""Rectangles of squares, as x, y, width and height. South is the way that y grows."""


class Band(Value, frozen=True):
    """Foes that have not been brought on yet."""

    monster: str
    count: str = "1"
    """A number, or dice."""


class Treasure(Value, frozen=True):
    name: Name
    coins: Count = 0
    items: tuple[Name, ...] = ()
    hidden: bool = False


class Feature(Value, frozen=True):
    """A switch, whose present state is the first of `states`, or a countdown."""

    name: Name
    states: tuple[Name, ...] = ()
    countdown: Count | None = None
    then: str = ""


class Area(Named, frozen=True, kw_only=True):
    collection = ("dungeon", "areas")
    description: str = ""
    kind: AreaKind = "room"
    level: str = ""
    shape: Fixed[Shape] = ()
    round: bool = False
    known: Fixed[bool] = False
    """Whether players have it in their view."""
    shown_at: Fixed[int | UnsetType] = UNSET
    """How long the log was when they were shown it, so that all lay out the map in one order."""
    explored: Fixed[bool] = False
    """Whether a group has been in it."""
    exits: Fixed[dict[str, str]] = {}
    """Its passages, with what each is called from here, so that a step need not search the map."""
    conditions: dict[str, Condition] = {}
    key: Secret[str] = UNSET
    """Its number in the referee's own key."""
    notes: Secret[str] = UNSET
    zone: Fixed[Secret[str | None]] = UNSET
    trap: Secret[str] = UNSET
    foes: Fixed[Secret[tuple[Band, ...]]] = UNSET
    treasure: Fixed[Secret[tuple[Treasure, ...]]] = UNSET
    features: Fixed[Secret[tuple[Feature, ...]]] = UNSET


class Passage(Named, frozen=True, kw_only=True):
    collection = ("dungeon", "passages")
    state: Fixed[PassageState] = "open"
    """How it seems. A door is only `closed` until someone has tried it."""
    at: Fixed[Square | None] = None
    seen_from: Fixed[tuple[str, ...]] = ()
    """The areas in which the party has seen it. Until there are two, it leads into the fog."""
    no_way_from: Fixed[str | None] = None
    """The far end of a one-way passage, once the party has seen it from there."""
    start: Fixed[Secret[str]] = UNSET
    end: Fixed[Secret[str | None]] = UNSET
    """None for a way out of the map."""
    one_way: Fixed[Secret[bool]] = UNSET
    secret: Secret[bool] = UNSET
    fastening: Secret[Fastening | None] = UNSET
    """What someone who tries a closed door will find."""
    trap: Secret[str] = UNSET
    notes: Secret[str] = UNSET

    @property
    def known(self) -> bool:
        return bool(self.seen_from)


class Zone(Named, frozen=True, kw_only=True):
    collection = ("dungeon", "zones")
    encounters: Fixed[str | None] = None
    """The id of a table."""
    entrance: Fixed[str | None] = None
    """Where a party starts in the material that this zone was loaded with."""


class TableRow(Value, frozen=True, omit_defaults=True):
    low: int
    high: int
    text: str
    sign: str = ""


class RandomTable(Named, frozen=True, kw_only=True):
    collection = ("dungeon", "tables")
    dice: Fixed[str]
    rows: Fixed[tuple[TableRow, ...]]


class Encounter(Value, frozen=True):
    text: str
    sign: str = ""
    due: bool = False
    """Whether a setback has called for it. Until then it is only foretold."""


class Dungeon(Struct, frozen=True):
    areas: dict[str, Area] = {}
    passages: dict[str, Passage] = {}
    groups: dict[str, Group] = {}
    zones: Annotated[dict[str, Zone], FieldMark.SECRET] = {}
    tables: Annotated[dict[str, RandomTable], FieldMark.SECRET] = {}
    encounters: Annotated[dict[str, Encounter], FieldMark.SECRET, FieldMark.FIXED] = {}
    """What each group is to meet next."""
    season: Season | UnsetType = UNSET
    weather: Name | UnsetType = UNSET
    pictures: Fixed[Secret[dict[str, Picture]]] = UNSET
    handouts: Fixed[dict[str, Handout] | UnsetType] = UNSET
    outlines: Fixed[Secret[dict[str, Outline]]] = UNSET
    cutouts: Fixed[dict[str, Cutout] | UnsetType] = UNSET
