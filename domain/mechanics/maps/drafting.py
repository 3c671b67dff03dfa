"""Turning plans into the areas and passages of the referee's map, which no player sees."""

from collections.abc import Iterable

from rollbook.domain.kernel.changes import Change, Changes, put, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.kernel.wording import aside
from rollbook.domain.material import AreaPlan, FeaturePlan, FoesPlan, PassagePlan, TreasurePlan
from rollbook.domain.material.plans import PassageKind
from rollbook.domain.mechanics.maps.lookup import ends
from rollbook.domain.state import REFEREE_ONLY, Area, Ref, State, amid
from rollbook.domain.state.dungeon import (
    Band,
    Fastening,
    Feature,
    Passage,
    PassageState,
    Shape,
    Square,
    Treasure,
)

_LOOKS: dict[PassageKind, tuple[str, PassageState, Fastening | None]] = {
    "open": ("opening", "open", None),
    "closed": ("door", "closed", None),
    "stuck": ("door", "closed", "stuck"),
    "locked": ("door", "closed", "locked"),
    "secret": ("secret door", "closed", None),
    "climb": ("climb", "climb", None),
    "blocked": ("way", "blocked", None),
}
"""What each kind is called, how it seems, and what trying it shows."""
_COMPASS = ("north", "south", "east", "west")


class AreaAdded(Event, tag="area_added", frozen=True):
    """The referee prepares an area."""

    area: Area

    def reduce(self, state: State) -> Changes:
        yield put(self.area)

    def sentence(self) -> str:
        return f"The referee prepares {self.area.name}."


class AreaKeyed(Event, tag="area_keyed", frozen=True):
    """The referee changes an area's notes, trap or zone."""

    area: Ref
    notes: str
    trap: str
    zone: str | None

    def reduce(self, state: State) -> Changes:
        area = state.dungeon.areas[self.area.id]
        yield from update(area, notes=self.notes, trap=self.trap, zone=self.zone)

    def sentence(self) -> str:
        return f"The referee changes the key to {amid(self.area)}."


class PassageDrawn(Event, tag="passage_drawn", frozen=True):
    """A new passage, or a new drawing of an old one."""

    passage: Passage
    labels: tuple[tuple[Ref, str], ...]
    """Each end, and what the passage is called from there."""

    def reduce(self, state: State) -> Changes:
        passage = self.passage
        if passage.id in state.dungeon.passages:
            fields = {name: getattr(passage, name) for name in passage.__struct_fields__}
            yield from update(passage, **fields)
        else:
            yield put(passage)
        for area, label in self.labels:
            yield Change((*state.dungeon.areas[area.id].path, "exits", passage.id), label)

    def sentence(self) -> str:
        ends = " to ".join(area.name for area, _ in self.labels)
        return f"The referee draws the {self.passage.name}{aside(ends)}."


class AreaStocked(Event, tag="area_stocked", frozen=True):
    """The foes, treasure or features in an area's key change."""

    area: Ref
    foes: tuple[Band, ...] | None = None
    treasure: tuple[Treasure, ...] | None = None
    features: tuple[Feature, ...] | None = None
    """Each is None if it stays as it was."""

    def reduce(self, state: State) -> Changes:
        stock = {"foes": self.foes, "treasure": self.treasure, "features": self.features}
        changed = {name: things for name, things in stock.items() if things is not None}
        yield from update(state.dungeon.areas[self.area.id], **changed)

    def sentence(self) -> str:
        stock = {"foes": self.foes, "treasure": self.treasure, "features": self.features}
        changed = " and ".join(what for what, placed in stock.items() if placed is not None)
        return f"The key to {amid(self.area)} is brought up to date: {changed}."

    def is_detail(self) -> bool:
        return True


def shape_of(rectangles: Iterable[list[int]]) -> Shape:
    return tuple((x, y, width, height) for x, y, width, height in rectangles)


def square_of(at: list[int] | None) -> Square | None:
    return (at[0], at[1]) if at else None


def band_of(plan: FoesPlan) -> Band:
    return Band(plan.monster, plan.count)


def treasure_of(plan: TreasurePlan) -> Treasure:
    return Treasure(plan.name, plan.coins, tuple(plan.items), plan.hidden)


def feature_of(plan: FeaturePlan) -> Feature:
    return Feature(plan.name, tuple(plan.states), plan.countdown, plan.then)


def draft_area(id: str, plan: AreaPlan, *, key: str, level: str, zone: str | None) -> Area:
    return Area(
        id=id,
        name=plan.name,
        description=plan.description,
        kind=plan.kind,
        level=level,
        shape=shape_of(plan.shape),
        round=plan.round,
        key=key,
        notes=plan.notes,
        zone=zone,
        trap=plan.trap,
        foes=tuple(map(band_of, plan.foes)),
        treasure=tuple(map(treasure_of, plan.treasure)),
        features=tuple(map(feature_of, plan.features)),
    )


def looks(kind: PassageKind) -> tuple[PassageState, Fastening | None]:
    return _LOOKS[kind][1:]


def draft_passage(id: str, plan: PassagePlan, start: Area, end: Area | None) -> Passage:
    name, state, fastening = _LOOKS[plan.kind]
    if plan.secret and state == "closed":
        name = _LOOKS["secret"][0]
    outdoors = plan.kind == "open" and start.kind not in ("room", "corridor")
    return Passage(
        id=id,
        name=plan.name or ("path" if outdoors else name),
        state=state,
        at=square_of(plan.at),
        start=start.id,
        end=end.id if end else None,
        one_way=plan.one_way,
        secret=plan.secret or plan.kind == "secret",
        fastening=fastening,
        trap=plan.trap,
        notes=plan.notes,
    )


def labels_of(
    passage: Passage, sides: Iterable[Area], back: str | None = None
) -> tuple[tuple[Ref, str], ...]:
    """What a passage is called from each side.

    `sides` are its start and then its end, if it has one.
    """
    names = (passage.name, back or passage.name)
    return tuple(
        (area.ref, _with_bearing(name, area, passage.at))
        for area, name in zip(sides, names, strict=False)
    )


def back_name(passage: Passage, sides: list[Area]) -> str | None:
    """What it is called from its end, less the bearing, if that is not its name."""
    label = sides[-1].exits[passage.id]
    bare = label.partition(" ")[2]
    name = bare if label == _with_bearing(bare, sides[-1], passage.at) else label
    return None if name == passage.name else name


def _with_bearing(name: str, area: Area, at: Square | None) -> str:
    if at is None or any(point in name.casefold() for point in _COMPASS):
        return name
    x, y = at
    for left, top, width, height in area.shape:
        across, down = left <= x < left + width, top <= y < top + height
        walls = (
            across and y == top - 1,
            across and y == top + height,
            down and x == left + width,
            down and x == left - 1,
        )
        if any(walls):
            return f"{_COMPASS[walls.index(True)]} {name}"
    return name


def keying(area: Area) -> AreaKeyed:
    keyed = (area.ref, area.notes or "", area.trap or "", area.zone or None)
    return AreaKeyed(*keyed, rule=TABLE, audience=REFEREE_ONLY)


def draw_area(play: Play, plan: AreaPlan, level: str, zone: str | None) -> Area:
    area = draft_area(play.new_id("area", REFEREE_ONLY), plan, key="", level=level, zone=zone)
    play.emit(AreaAdded(area, rule=TABLE, audience=REFEREE_ONLY))
    return area


def draw_passage(play: Play, plan: PassagePlan, start: Area, end: Area | None) -> Passage:
    passage = draft_passage(play.new_id("passage", REFEREE_ONLY), plan, start, end)
    redraw_passage(play, passage, labels_of(passage, ends(play.state, passage), plan.back))
    return passage


def redraw_passage(play: Play, passage: Passage, labels: tuple[tuple[Ref, str], ...]) -> None:
    play.emit(PassageDrawn(passage, labels, rule=TABLE, audience=REFEREE_ONLY))
