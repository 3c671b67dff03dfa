"""The referee's pictures, and what players have been shown of them. Lengths are in pixels."""

from rollbook.domain.state.basics import Audience, Entity, Fixed, Named, Value

Point = tuple[int, int]
Polygon = tuple[Point, ...]
Box = tuple[int, int, int, int]
"""x, y, width and height."""


class Picture(Named, frozen=True, kw_only=True):
    collection = ("dungeon", "pictures")
    file: Fixed[str]
    """The SHA-256 of its bytes, which are stored beside the log."""
    width: Fixed[int]
    height: Fixed[int]
    painted: Fixed[tuple[Box, ...]] = ()
    """What is painted out of all that players get."""


class Outline(Entity, frozen=True, kw_only=True):
    """Where an area lies on a picture. It has the area's id."""

    collection = ("dungeon", "outlines")
    picture: Fixed[str]
    points: Fixed[Polygon]


class Cutout(Entity, frozen=True, kw_only=True):
    """The part of a picture that shows a known area. It has the area's id."""

    collection = ("dungeon", "cutouts")
    picture: Fixed[str]
    box: Fixed[Box]
    file: Fixed[str]


class Handout(Named, frozen=True, kw_only=True):
    collection = ("dungeon", "handouts")
    picture: Fixed[str]
    file: Fixed[str]
    portrait_of: Fixed[str | None] = None
    audience: Fixed[Audience] = None


class Stencil(Value, frozen=True):
    """How the file that players get is made from the referee's."""

    source: str
    outline: Polygon
    painted: tuple[Polygon, ...]
