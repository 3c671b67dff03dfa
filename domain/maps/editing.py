"""The referee builds, changes, reveals and hides the map, at any point of the game."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.core.lookup import find
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.kernel.changes import Change, Changes, remove, update
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.moves import Choices, Id, Offer, Title, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.maps import atlas, drafting, fog
from rollbook.domain.maps.commands import Preparation, for_an_area, settled
from rollbook.domain.maps.doors import set_passage
from rollbook.domain.maps.zones import zone_called
from rollbook.domain.material import AreaPlan, PassagePlan
from rollbook.domain.material.plans import PassageKind, Shape, Square
from rollbook.domain.state import REFEREE_ONLY, Area, Ref, Seat, State
from rollbook.domain.state import dungeon as held
from rollbook.domain.state.dungeon import AreaKind, Passage

_LONG: dict[str, Any] = {"json_schema_extra": {"format": "textarea"}}
_SHAPE = "Rectangles of squares, each [x, y, width, height]"


class AddArea(Preparation):
    """Prepare an area. Players learn of it when the party goes there."""

    name: Title = Field(examples=["The crypt"])
    description: str = Field("", description="Read by players on arrival", **_LONG)
    notes: str = Field("", description="For the referee only", **_LONG)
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
    description: str | None = Field(None, **_LONG)
    notes: str | None = Field(None, **_LONG)
    trap: str | None = Field(None, description="Springs on arrival; empty for none")
    kind: AreaKind | None = None
    level: Title | None = None
    zone: Title | None = None
    shape: Shape | None = Field(None, description=_SHAPE)
    round: bool | None = None


class RemoveArea(OfArea):
    """Take an area off the map, with its passages."""


class AddPassage(Preparation):
    """Join two areas, or give one a way off the map."""

    start: Id
    end: Id | None = None
    kind: PassageKind = "open"
    name: Title | None = Field(None, examples=["iron gate"])
    back: Title | None = Field(None, description="Its name from the other side, if that differs")
    one_way: bool = False
    trap: str = ""
    notes: str = Field("", **_LONG)
    at: Square | None = Field(None, description="The square [x, y] that it lies on")


class OfPassage(Preparation):
    passage: Id


class EditPassage(OfPassage):
    """Change a passage. Players learn that a door is stuck or locked when they try it."""

    kind: PassageKind | None = None
    name: Title | None = None
    one_way: bool | None = None
    trap: str | None = Field(None, description="Springs on going through; empty for none")
    notes: str | None = Field(None, **_LONG)
    at: Square | None = Field(None, description="The square [x, y] that it lies on")


class RemovePassage(OfPassage):
    """Take a passage off the map."""


class Reveal(Preparation):
    """Put an area or a passage on the players' map."""

    place: Id


class Hide(Preparation):
    """Take an area or a passage off the players' map. The log still shows that they knew it."""

    place: Id


class AreaRedrawn(Event, tag="area_redrawn", frozen=True):
    area: Ref
    description: str
    kind: AreaKind
    level: str
    shape: held.Shape
    round: bool


class AreaKeyed(Event, tag="area_keyed", frozen=True):
    area: Ref
    notes: str
    trap: str
    zone: str | None


class AreaRemoved(Event, tag="area_removed", frozen=True):
    area: Ref


class PassageRemoved(Event, tag="passage_removed", frozen=True):
    passage: Ref


def _passages_at_hand(state: State) -> list[Passage]:
    near = [each for area in atlas.areas_at_hand(state) for each in atlas.passages_of(state, area)]
    newest = islice(reversed(state.dungeon.passages.values()), 1)
    return list({each.id: each for each in (*near[: 3 * atlas.LATEST], *newest)}.values())


def _named(state: State, passages: list[Passage]) -> Choices:
    return {
        each.id: f"{each.name}: {' to '.join(area.name for area in atlas.ends(state, each))}"
        for each in passages
    }


def _add_area_offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"beside": choices(atlas.areas_at_hand(state))})


def _add_passage_offers(state: State, seat: Seat) -> Iterator[Offer]:
    if areas := atlas.areas_at_hand(state):
        start, *others = areas
        label = f"Add a passage from {start.name}"
        yield Offer(label, {"start": start.id}, {"end": choices(others)})


def _passage_offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"passage": _named(state, _passages_at_hand(state))})


def _reveal_offers(state: State, seat: Seat) -> Iterator[Offer]:
    areas = (area for area in atlas.areas_at_hand(state) if not area.known)
    passages = [each for each in _passages_at_hand(state) if _blind_sides(state, each)]
    yield Offer(choices={"place": {**choices(areas), **_named(state, passages)}})


def _hide_offers(state: State, seat: Seat) -> Iterator[Offer]:
    areas = (area for area in atlas.areas_at_hand(state) if area.known and _vacant(state, area))
    passages = [each for each in _passages_at_hand(state) if each.known]
    yield Offer(choices={"place": {**choices(areas), **_named(state, passages)}})


def _vacant(state: State, area: Area) -> bool:
    return not atlas.groups_in(state, area)


def _blind_sides(state: State, passage: Passage) -> list[Area]:
    ends = atlas.ends(state, passage)
    return [area for area in ends if area.known and area.id not in passage.seen_from]


@decides("add_area", AddArea, TABLE, referee_only=True, offers=_add_area_offers)
def add_area(play: Play, command: AddArea) -> None:
    beside = atlas.find_area(play.state, command.beside) if command.beside else None
    written = command.model_dump(include={"name", "description", "notes", "kind", "shape"})
    zone = zone_called(play, command.zone).id if command.zone else beside and beside.zone
    level = command.level or (beside.level if beside else "")
    area = drafting.draw_area(play, AreaPlan.model_construct(**written), level, zone or None)
    if beside:
        _join(play, PassagePlan(start=beside.id, end=area.id, kind=command.passage), beside, area)


@decides("edit_area", EditArea, TABLE, referee_only=True, offers=for_an_area())
def edit_area(play: Play, command: EditArea) -> None:
    old = atlas.find_area(play.state, command.area)
    given = command.model_dump(exclude={"area"}, exclude_none=True)
    if command.shape is not None:
        given["shape"] = drafting.shape_of(command.shape)
    if command.zone:
        given["zone"] = zone_called(play, command.zone).id
    new = replace(old, **given)
    if _drawing(new) != _drawing(old):
        play.emit(_drawing(new))
    if _keying(new) != _keying(old):
        play.emit(_keying(new))


def _drawing(area: Area) -> AreaRedrawn:
    drawn = (area.ref, area.description, area.kind, area.level, area.shape, area.round)
    return AreaRedrawn(*drawn, rule=TABLE, audience=None if area.known else REFEREE_ONLY)


def _keying(area: Area) -> AreaKeyed:
    keyed = (area.ref, area.notes or "", area.trap or "", area.zone or None)
    return AreaKeyed(*keyed, rule=TABLE, audience=REFEREE_ONLY)


@decides("remove_area", RemoveArea, TABLE, referee_only=True, offers=for_an_area(_vacant))
def remove_area(play: Play, command: RemoveArea) -> None:
    area = atlas.find_area(play.state, command.area)
    _require_vacant(play, area)
    settled(play)
    for passage in atlas.passages_of(play.state, area):
        _remove_passage(play, passage)
    if area.known:
        play.emit(fog.AreaHidden(area.ref, rule=TABLE))
    play.emit(AreaRemoved(area.ref, rule=TABLE, audience=REFEREE_ONLY))


def _require_vacant(play: Play, area: Area) -> None:
    if groups := atlas.groups_in(play.state, area):
        raise Refused(TABLE, f"{groups[0].name} is in {area.name}; place it elsewhere first")


@decides("add_passage", AddPassage, TABLE, referee_only=True, offers=_add_passage_offers)
def add_passage(play: Play, command: AddPassage) -> None:
    start = atlas.find_area(play.state, command.start)
    end = atlas.find_area(play.state, command.end) if command.end else None
    if start is end:
        raise Invalid("A passage must lead to another area; leave end out for a way off the map")
    settled(play)
    _join(play, PassagePlan.model_construct(**dict(command)), start, end)


def _join(play: Play, plan: PassagePlan, start: Area, end: Area | None) -> None:
    _show_if_plain(play, drafting.draw_passage(play, plan, start, end))


def _show_if_plain(play: Play, passage: Passage) -> None:
    for area in atlas.ends(play.state, passage):
        if area.explored:
            plain = [each for each in fog.plain_exits(play.state, area) if each.id == passage.id]
            fog.show_exits(play, area, plain, TABLE)


@decides("edit_passage", EditPassage, TABLE, referee_only=True, offers=_passage_offers)
def edit_passage(play: Play, command: EditPassage) -> None:
    old = find(play.state.dungeon.passages, "passage", command.passage)
    if command.kind == "secret" and old.known:
        play.emit(fog.PassageHidden(old.ref, rule=TABLE))
        old = play.state.dungeon.passages[old.id]
    given = command.model_dump(exclude={"passage", "kind"}, exclude_none=True)
    if command.at:
        given["at"] = drafting.square_of(command.at)
    # What the party has found out about a door stands, unless the door really changes.
    if command.kind and command.kind != (old.fastening or old.state):
        given["state"], given["fastening"] = drafting.looks(command.kind)
    if command.kind:
        given["secret"] = command.kind == "secret"
    new, sides = replace(old, **given), atlas.ends(play.state, old)
    labels = drafting.labels_of(new, sides) if (new.name, new.at) != (old.name, old.at) else ()
    before = {area.id: fog.exit_of(area, old) for area in sides if area.id in old.seen_from}
    if new.state != old.state and old.known:
        set_passage(play, old, old.name, new.state, TABLE)
    drafting.redraw_passage(play, new, labels)
    for id, seen in before.items():
        area = play.state.dungeon.areas[id]
        if fog.exit_of(area, new) != replace(seen, state=new.state):
            fog.show_exits(play, area, [new], TABLE)
    _show_if_plain(play, new)


@decides("remove_passage", RemovePassage, TABLE, referee_only=True, offers=_passage_offers)
def remove_passage(play: Play, command: RemovePassage) -> None:
    passage = find(play.state.dungeon.passages, "passage", command.passage)
    settled(play)
    _remove_passage(play, passage)


def _remove_passage(play: Play, passage: Passage) -> None:
    if passage.known:
        play.emit(fog.PassageHidden(passage.ref, rule=TABLE))
    play.emit(PassageRemoved(passage.ref, rule=TABLE, audience=REFEREE_ONLY))


@decides("reveal", Reveal, TABLE, referee_only=True, offers=_reveal_offers)
def reveal(play: Play, command: Reveal) -> None:
    if passage := play.state.dungeon.passages.get(command.place):
        if not (sides := _blind_sides(play.state, passage)):
            why = "Players know it already" if passage.known else "Reveal an area at one end first"
            raise Refused(TABLE, why)
        settled(play)
        # A secret door in the party's room does not give away where it comes out.
        near = [area for area in sides if atlas.groups_in(play.state, area)]
        for area in near or sides:
            fog.show_exits(play, area, [passage], TABLE, were_secret=bool(passage.secret))
        return
    area = atlas.find_area(play.state, command.place)
    if area.known:
        raise Refused(TABLE, f"Players know {area.name} already")
    settled(play)
    fog.show_area(play, area, TABLE)
    fog.show_exits(play, area, fog.plain_exits(play.state, area), TABLE)


@decides("hide", Hide, TABLE, referee_only=True, offers=_hide_offers)
def hide(play: Play, command: Hide) -> None:
    state = play.state
    place = state.dungeon.passages.get(command.place) or atlas.find_area(state, command.place)
    if not place.known:
        raise Refused(TABLE, f"Players do not know {place.name}")
    if isinstance(place, Area):
        _require_vacant(play, place)
    settled(play)
    hidden = fog.AreaHidden if isinstance(place, Area) else fog.PassageHidden
    play.emit(hidden(place.ref, rule=TABLE))


@reduces(AreaRedrawn)
def _area_redrawn(event: AreaRedrawn, state: State) -> Changes:
    area = state.dungeon.areas[event.area.id]
    yield from update(area, name=event.area.name, description=event.description, kind=event.kind)
    yield from update(area, level=event.level, shape=event.shape, round=event.round)


@reduces(AreaKeyed)
def _area_keyed(event: AreaKeyed, state: State) -> Changes:
    area = state.dungeon.areas[event.area.id]
    yield from update(area, notes=event.notes, trap=event.trap, zone=event.zone)


@reduces(AreaRemoved)
def _area_removed(event: AreaRemoved, state: State) -> Changes:
    yield remove(state.dungeon.areas[event.area.id])


@reduces(PassageRemoved)
def _passage_removed(event: PassageRemoved, state: State) -> Changes:
    passage = state.dungeon.passages[event.passage.id]
    for area in atlas.ends(state, passage):
        yield Change((*area.path, "exits", passage.id), UNSET)
    yield remove(passage)
