"""The referee adds, changes and removes areas, at any point of the game."""

from collections.abc import Iterator

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Changes, remove, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Id, Offer, Title, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.material import AreaPlan, PassagePlan
from rollbook.domain.material.plans import PassageKind, Shape
from rollbook.domain.mechanics.maps import drafting, fog, lookup
from rollbook.domain.mechanics.maps.commands import LONG_TEXT, Preparation, for_an_area, settled
from rollbook.domain.mechanics.maps.passages import join, take_out
from rollbook.domain.mechanics.maps.zones import zone_called
from rollbook.domain.state import REFEREE_ONLY, Area, Ref, Seat, State, amid
from rollbook.domain.state import dungeon as held
from rollbook.domain.state.dungeon import AreaKind

_SHAPE = "Rectangles of squares, each [x, y, width, height]"


class AddArea(Preparation):
    """Prepare an area. Players learn of it when the party goes there."""

    name: Title = Field(examples=["The crypt"])
    description: str = Field("", description="Read by players on arrival", **LONG_TEXT)
    notes: str = Field("", description="For the referee only", **LONG_TEXT)
    kind: AreaKind = "room"
    beside: Id | None = Field(None, description="Join it to this area, in the same zone and level")
    passage: PassageKind = Field("open", description="What joins them")
    level: Title | None = None
    zone: Title | None = None
    shape: Shape = Field([], description=_SHAPE)


class OfArea(Preparation):
    area: Id


class EditArea(OfArea):
    """Change an area. What is left out stays as it is."""

    name: Title | None = None
    description: str | None = Field(None, **LONG_TEXT)
    notes: str | None = Field(None, **LONG_TEXT)
    trap: str | None = Field(None, description="Springs on arrival; empty for none")
    kind: AreaKind | None = None
    level: Title | None = None
    zone: Title | None = None
    shape: Shape | None = Field(None, description=_SHAPE)
    round: bool | None = None


class RemoveArea(OfArea):
    """Take an area off the map, with its passages."""


class AreaRedrawn(Event, tag="area_redrawn", frozen=True):
    """The referee changes how an area looks."""

    area: Ref
    description: str
    kind: AreaKind
    level: str
    shape: held.Shape
    round: bool

    def reduce(self, state: State) -> Changes:
        area = state.dungeon.areas[self.area.id]
        yield from update(area, name=self.area.name, description=self.description, kind=self.kind)
        yield from update(area, level=self.level, shape=self.shape, round=self.round)

    def sentence(self) -> str:
        return f"The referee redraws {self.area.name}. {self.description}".strip()


class AreaRemoved(Event, tag="area_removed", frozen=True):
    """The referee removes an area."""

    area: Ref

    def reduce(self, state: State) -> Changes:
        yield remove(state.dungeon.areas[self.area.id])

    def sentence(self) -> str:
        return f"The referee removes {self.area.name}."


def _add_area_offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"beside": choices(lookup.areas_at_hand(state))})


def vacant(state: State, area: Area) -> bool:
    return not lookup.groups_in(state, area)


@decides(
    "add_area", AddArea, TABLE, title="Add an area", referee_only=True, offers=_add_area_offers
)
def add_area(play: Play, command: AddArea) -> None:
    beside = lookup.find_area(play.state, command.beside) if command.beside else None
    written = command.model_dump(include={"name", "description", "notes", "kind", "shape"})
    zone = zone_called(play, command.zone).id if command.zone else beside and beside.zone
    level = command.level or (beside.level if beside else "")
    area = drafting.draw_area(play, AreaPlan.model_construct(**written), level, zone or None)
    if beside:
        join(play, PassagePlan(start=beside.id, end=area.id, kind=command.passage), beside, area)


@decides(
    "edit_area", EditArea, TABLE, title="Edit an area", referee_only=True, offers=for_an_area()
)
def edit_area(play: Play, command: EditArea) -> None:
    old = lookup.find_area(play.state, command.area)
    given = command.model_dump(exclude={"area"}, exclude_none=True)
    if command.shape is not None:
        given["shape"] = drafting.shape_of(command.shape)
    if command.zone:
        given["zone"] = zone_called(play, command.zone).id
    new = replace(old, **given)
    if _drawing(new) != _drawing(old):
        play.emit(_drawing(new))
    if drafting.keying(new) != drafting.keying(old):
        play.emit(drafting.keying(new))


def _drawing(area: Area) -> AreaRedrawn:
    drawn = (area.ref, area.description, area.kind, area.level, area.shape, area.round)
    return AreaRedrawn(*drawn, rule=TABLE, audience=None if area.known else REFEREE_ONLY)


@decides(
    "remove_area",
    RemoveArea,
    TABLE,
    title="Remove an area",
    referee_only=True,
    offers=for_an_area(vacant),
)
def remove_area(play: Play, command: RemoveArea) -> None:
    area = lookup.find_area(play.state, command.area)
    require_vacant(play, area)
    settled(play)
    for passage in lookup.passages_of(play.state, area):
        take_out(play, passage)
    if area.known:
        play.emit(fog.AreaHidden(area.ref, rule=TABLE))
    play.emit(AreaRemoved(area.ref, rule=TABLE, audience=REFEREE_ONLY))


def require_vacant(play: Play, area: Area) -> None:
    if groups := lookup.groups_in(play.state, area):
        raise Refused(TABLE, f"First move {amid(groups[0])} out of {area.name}")
