"""The files that players get. The log says how each is cut, and the server cuts it when asked."""

from collections.abc import Iterable

from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.log.canonical import canonical
from rollbook.domain.log.chain import digest
from rollbook.domain.mechanics.pictures.lookup import outlines_on
from rollbook.domain.mechanics.pictures.shapes import box_of, corners, encloses, touch
from rollbook.domain.state import REFEREE_ONLY, State
from rollbook.domain.state.pictures import Outline, Picture, Polygon, Stencil


@changes_nothing
class StencilMade(Event, tag="stencil_made", frozen=True):
    """How a picture is to be cut for players."""

    stencil: Stencil

    def sentence(self) -> str:
        return "A picture is made ready for players."

    def is_detail(self) -> bool:
        return True


def file_of(stencil: Stencil) -> str:
    """The name of the file that it cuts.

    Players never have the source's hash, so they cannot guess from the name where the paint is.
    """
    return digest("stencil", canonical(stencil)).hex()


def record(play: Play, stencil: Stencil) -> str:
    play.emit(StencilMade(stencil, rule=TABLE, audience=REFEREE_ONLY))
    return file_of(stencil)


def stencil_of(picture: Picture, outline: Polygon, hidden: Iterable[Polygon] = ()) -> Stencil:
    box, painted = box_of(outline), (*map(corners, picture.painted), *hidden)
    near = tuple(each for each in painted if touch(box, box_of(each)))
    return Stencil(picture.file, outline, near)


def area_stencil(state: State, outline: Outline) -> Stencil:
    """What players may have of an area: its outline, less any unknown area that reaches into it.

    An unknown area that lies all round it, as a region does round a landmark, takes nothing away.
    """
    box = box_of(outline.points)
    unknown = (
        other.points
        for other in outlines_on(state, outline.picture)
        if other.id != outline.id
        and not is_known(state, other)
        and touch(box, box_of(other.points))
        and not encloses(other.points, outline.points)
    )
    return stencil_of((state.dungeon.pictures or {})[outline.picture], outline.points, unknown)


def is_known(state: State, outline: Outline) -> bool:
    area = state.dungeon.areas.get(outline.id)
    return area is not None and area.known
