"""A picture as a map. The referee outlines areas on it, and players get those that they know."""

from typing import Annotated

from msgspec import UNSET
from pydantic import Field

from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Id, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.mechanics.maps.areas import OfArea
from rollbook.domain.mechanics.maps.lookup import find_area
from rollbook.domain.mechanics.pictures import stencils
from rollbook.domain.mechanics.pictures.lookup import by_pointing, find_picture, outlines_on, put_in
from rollbook.domain.mechanics.pictures.shapes import box_of, touch
from rollbook.domain.state import REFEREE_ONLY, Ref, State, amid
from rollbook.domain.state.pictures import Box, Cutout, Outline

MOST_OUTLINES = 500
MOST_POINTS = 100


class OutlineArea(OfArea):
    """Say where an area lies on a picture. Players get that part once they know the area."""

    picture: Id
    points: list[Annotated[list[int], Field(min_length=2, max_length=2)]] = Field(
        min_length=3, max_length=MOST_POINTS, description="Its corners in pixels, each [x, y]"
    )


class EraseOutline(OfArea):
    """Take an area off its picture. It stays on the map."""


class AreaOutlined(Event, tag="area_outlined", frozen=True):
    """The referee marks an area on a picture."""

    area: Ref
    outline: Outline

    def reduce(self, state: State) -> Changes:
        return put_in(state, self.outline)

    def sentence(self) -> str:
        return f"The referee outlines {amid(self.area)} on a picture."


class OutlineErased(Event, tag="outline_erased", frozen=True):
    """The referee erases an area's outline."""

    area: str

    def reduce(self, state: State) -> Changes:
        yield Change((*Outline.collection, self.area), UNSET)

    def sentence(self) -> str:
        return "The referee erases an outline from a picture."


class CutoutShown(Event, tag="cutout_shown", frozen=True):
    """The players' map gains a picture of an area."""

    area: Ref
    cutout: Cutout

    def reduce(self, state: State) -> Changes:
        return put_in(state, self.cutout)

    def sentence(self) -> str:
        return f"The map has a picture of {amid(self.area)}."

    def is_detail(self) -> bool:
        return True


class CutoutHidden(Event, tag="cutout_hidden", frozen=True):
    """A picture of an area comes off the players' map."""

    area: str

    def reduce(self, state: State) -> Changes:
        yield Change((*Cutout.collection, self.area), UNSET)

    def sentence(self) -> str:
        return "A picture comes off the players' map."

    def is_detail(self) -> bool:
        return True


@decides(
    "outline_area",
    OutlineArea,
    TABLE,
    title="Outline an area",
    referee_only=True,
    offers=by_pointing,
)
def outline_area(play: Play, command: OutlineArea) -> None:
    area, picture = find_area(play.state, command.area), find_picture(play.state, command.picture)
    points = tuple((x, y) for x, y in command.points)
    if not all(0 <= x <= picture.width and 0 <= y <= picture.height for x, y in points):
        size = f"{picture.width:,} by {picture.height:,} pixels"
        raise Invalid(f"That outline goes off {amid(picture)}, which is {size}")
    if 0 in box_of(points)[2:]:
        raise Invalid("That outline is only a line; draw it round the area")
    if sum(each.id != area.id for each in outlines_on(play.state, picture.id)) >= MOST_OUTLINES:
        raise Refused(TABLE, f"A picture may have at most {MOST_OUTLINES} areas outlined on it")
    outline = Outline(id=area.id, picture=picture.id, points=points)
    play.emit(AreaOutlined(area.ref, outline, rule=TABLE, audience=REFEREE_ONLY))


@decides(
    "erase_outline",
    EraseOutline,
    TABLE,
    title="Erase an outline",
    referee_only=True,
    offers=by_pointing,
)
def erase_outline(play: Play, command: EraseOutline) -> None:
    area = find_area(play.state, command.area)
    if area.id not in (play.state.dungeon.outlines or {}):
        raise Refused(TABLE, f"There is no outline of {amid(area)}")
    erase(play, area.id)


def erase(play: Play, area: str) -> None:
    play.emit(OutlineErased(area, rule=TABLE, audience=REFEREE_ONLY))


def keep_cutouts_true(play: Play, before: State) -> None:
    """After any move, give players a cutout of each outlined area that they know, and no other."""
    if play.state.dungeon.outlines is UNSET:
        return
    for id in [id for id in play.state.dungeon.outlines if id not in play.state.dungeon.areas]:
        erase(play, id)
    state = play.state
    outlines, cutouts = state.dungeon.outlines or {}, state.dungeon.cutouts or {}
    known = {id: each for id, each in outlines.items() if stencils.is_known(state, each)}
    for id in [id for id in cutouts if id not in known]:
        play.emit(CutoutHidden(id, rule=TABLE))
    disturbed = _disturbed(before, state)
    for id, outline in known.items():
        if id not in cutouts or any(touch(box_of(outline.points), box) for box in disturbed):
            _cut(play, outline, cutouts.get(id))


def _disturbed(before: State, after: State) -> list[Box]:
    """The parts of any picture where an outline, the fog or the paint has changed."""

    def fogs(state: State) -> set[tuple[Outline, bool]]:
        outlines = (state.dungeon.outlines or {}).values()
        return {(each, stencils.is_known(state, each)) for each in outlines}

    def paint(state: State) -> set[tuple[str, Box]]:
        pictures = (state.dungeon.pictures or {}).values()
        return {(each.id, box) for each in pictures for box in each.painted}

    repainted = [box for _, box in paint(before) ^ paint(after)]
    old, new = before.dungeon, after.dungeon
    if old.areas is new.areas and old.outlines is new.outlines:
        return repainted
    return [*repainted, *(box_of(outline.points) for outline, _ in fogs(before) ^ fogs(after))]


def _cut(play: Play, outline: Outline, old: Cutout | None) -> None:
    stencil = stencils.area_stencil(play.state, outline)
    if old and (old.picture, old.file) == (outline.picture, stencils.file_of(stencil)):
        return
    file = stencils.record(play, stencil)
    cutout = Cutout(id=outline.id, picture=outline.picture, box=box_of(outline.points), file=file)
    play.emit(CutoutShown(play.state.dungeon.areas[outline.id].ref, cutout, rule=TABLE))
