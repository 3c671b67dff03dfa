"""The referee adds pictures, paints things out of them, and removes them."""

from pydantic import Field

from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.kernel.changes import Changes, remove, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.mechanics.maps.commands import Preparation
from rollbook.domain.mechanics.pictures import handouts, lookup, outlines
from rollbook.domain.mechanics.pictures.lookup import OfPicture, by_pointing, find_picture
from rollbook.domain.state import REFEREE_ONLY, Ref, State
from rollbook.domain.state.pictures import Box, Picture

LONGEST_SIDE = 8_000
MOST_PICTURES = 500
MOST_PAINTED = 200


class AddPicture(Preparation):
    """Keep a picture that has been uploaded. Players see none of it yet."""

    name: Title
    file: str = Field(pattern=r"^[0-9a-f]{64}$", description="From the upload's answer")
    width: int = Field(ge=1, le=LONGEST_SIDE)
    height: int = Field(ge=1, le=LONGEST_SIDE)


class Painting(OfPicture):
    box: list[int] = Field(min_length=4, max_length=4, description="[x, y, width, height]")


class PaintOut(Painting):
    """Hide part of a picture from players, such as a secret door or a label."""


class RemovePaint(Painting):
    """Let players see a part that was painted out."""


class RemovePicture(OfPicture):
    """Take a picture out of the game, with its outlines and handouts."""


class PictureAdded(Event, tag="picture_added", frozen=True):
    """The referee adds a picture."""

    picture: Picture

    def reduce(self, state: State) -> Changes:
        return lookup.put_in(state, self.picture)

    def sentence(self) -> str:
        return f"The referee adds a picture: {self.picture.name}."


class PicturePainted(Event, tag="picture_painted", frozen=True):
    """The referee changes what is painted out of a picture."""

    picture: Ref
    painted: tuple[Box, ...]

    def reduce(self, state: State) -> Changes:
        return update((state.dungeon.pictures or {})[self.picture.id], painted=self.painted)

    def sentence(self) -> str:
        return f"The referee changes what is painted out of {self.picture.name}."


class PictureRemoved(Event, tag="picture_removed", frozen=True):
    """The referee removes a picture."""

    picture: Ref

    def reduce(self, state: State) -> Changes:
        yield remove((state.dungeon.pictures or {})[self.picture.id])

    def sentence(self) -> str:
        return f"The referee removes a picture: {self.picture.name}."


@decides(
    "add_picture", AddPicture, TABLE, title="Add a picture", referee_only=True, offers=by_pointing
)
def add_picture(play: Play, command: AddPicture) -> None:
    if len(play.state.dungeon.pictures or {}) >= MOST_PICTURES:
        raise Refused(TABLE, f"A table may have at most {MOST_PICTURES} pictures")
    picture = Picture(id=play.new_id("picture", REFEREE_ONLY), **dict(command))
    play.emit(PictureAdded(picture, rule=TABLE, audience=REFEREE_ONLY))


@decides("paint_out", PaintOut, TABLE, referee_only=True, offers=by_pointing)
def paint_out(play: Play, command: PaintOut) -> None:
    picture = find_picture(play.state, command.picture)
    x, y, width, height = command.box
    if not (0 <= x < x + width <= picture.width and 0 <= y < y + height <= picture.height):
        raise Invalid(f"That is no part of {picture.name}")
    if len(picture.painted) >= MOST_PAINTED:
        raise Refused(TABLE, f"A picture may have at most {MOST_PAINTED} parts painted out")
    _repaint(play, picture, (*picture.painted, (x, y, width, height)))


@decides(
    "remove_paint", RemovePaint, TABLE, title="Remove paint", referee_only=True, offers=by_pointing
)
def remove_paint(play: Play, command: RemovePaint) -> None:
    picture = find_picture(play.state, command.picture)
    kept = tuple(box for box in picture.painted if list(box) != command.box)
    if kept == picture.painted:
        raise Refused(TABLE, f"That part of {picture.name} is not painted out")
    _repaint(play, picture, kept)


def _repaint(play: Play, picture: Picture, painted: tuple[Box, ...]) -> None:
    play.emit(PicturePainted(picture.ref, painted, rule=TABLE, audience=REFEREE_ONLY))
    handouts.show_again(play, find_picture(play.state, picture.id))


@decides(
    "remove_picture",
    RemovePicture,
    TABLE,
    title="Remove a picture",
    referee_only=True,
    offers=lookup.for_a_picture(lambda state, picture: True),
)
def remove_picture(play: Play, command: RemovePicture) -> None:
    picture = find_picture(play.state, command.picture)
    handouts.withdraw(play, picture)
    for outline in lookup.outlines_on(play.state, picture.id):
        outlines.erase(play, outline.id)
    play.emit(PictureRemoved(picture.ref, rule=TABLE, audience=REFEREE_ONLY))
