"""Reads the JSON of Watabou's One Page Dungeon.

Rooms, corridors and doors are all rectangles there. A door is one square, and joins the squares
before and behind it.
"""

from itertools import count, product
from math import floor
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from rollbook.domain.errors import TooLarge, excerpt
from rollbook.server.importers.dungeons.common import Plan, Square, paragraphs, read_dungeon
from rollbook.server.importers.result import Reading, validated
from rollbook.server.importers.text.markup import plain, title

_MOST_SQUARES = 1_000_000
_ENTRANCE, _DOUBLE_DOOR = 3, 5
_DOORS = {
    0: ("open", "opening"),
    1: ("closed", "door"),
    2: ("open", "narrow opening"),
    _ENTRANCE: ("open", "entrance"),
    4: ("stuck", "portcullis"),
    _DOUBLE_DOOR: ("closed", "double door"),
    6: ("secret", "door"),
    7: ("closed", "steel door"),
    8: ("open", "stairs down"),
    9: ("open", "steps"),
}


class _Point(BaseModel):
    x: FiniteFloat
    y: FiniteFloat

    @property
    def square(self) -> Square:
        return floor(self.x), floor(self.y)


class _Rect(BaseModel):
    x: int
    y: int
    w: int = Field(ge=1)
    h: int = Field(ge=1)
    rotunda: bool | None = None


class _Door(_Point):
    dir: _Point
    type: int = 1

    @property
    def sides(self) -> list[Square]:
        (x, y), (dx, dy) = self.square, self.dir.square
        return [(x - dx, y - dy), (x + dx, y + dy)]


class _Note(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str
    ref: str | None = None
    pos: _Point


class _Dungeon(BaseModel):
    title: str | None = None
    story: str | None = None
    rects: list[_Rect] = Field(min_length=1)
    doors: list[_Door] = []
    notes: list[_Note] = []


def read_watabou(document: dict[str, Any], name: str) -> Reading:
    source = validated(_Dungeon, document, "the One Page Dungeon")
    if sum(rect.w * rect.h for rect in source.rects) > _MOST_SQUARES:
        raise TooLarge(f"A dungeon may cover at most {_MOST_SQUARES:,} squares")
    warnings: list[str] = []
    doors = _doors(source)
    areas, owners = _areas(source, doors)
    loose = _add_notes(source, doors, owners, warnings)
    _number_areas(areas)
    passages = [
        passage for door in doors.values() if (passage := _passage(door, doors, owners, warnings))
    ]
    entrances = [passage for passage in passages if passage["name"] == "entrance"]
    entrances.sort(key=lambda passage: passage.get("at") != [0, 0])
    plan = {
        "name": title(plain(source.title or "") or name) or "One Page Dungeon",
        "notes": paragraphs(plain(source.story or ""), *loose),
        "start": entrances[0]["from"] if entrances else None,
        "areas": areas,
        "passages": passages,
    }
    return read_dungeon(plan, "One Page Dungeon", warnings)


def _doors(source: _Dungeon) -> dict[Square, _Door]:
    """Map squares to their doors. Of two on one square, a door is preferred to an opening."""
    doors: dict[Square, _Door] = {}
    for door in source.doors:
        if door.square not in doors or not doors[door.square].type:
            doors[door.square] = door
    return doors


def _areas(source: _Dungeon, doors: dict[Square, _Door]) -> tuple[list[Plan], dict[Square, Plan]]:
    areas: list[Plan] = []
    owners: dict[Square, Plan] = {}
    for rect in source.rects:
        corner = (rect.x, rect.y)
        if rect.w == rect.h == 1:
            # Two doors in a row need somewhere to stand between them.
            between = corner in doors and doors[corner].sides[1] in doors
            if corner in owners or (corner in doors and not between):
                continue
        area = {
            "kind": "corridor" if 1 in (rect.w, rect.h) else "room",
            "shape": [[rect.x, rect.y, rect.w, rect.h]],
            "round": bool(rect.rotunda),
        }
        areas.append(area)
        for square in product(range(rect.x, rect.x + rect.w), range(rect.y, rect.y + rect.h)):
            owners[square] = area
    return areas, owners


def _add_notes(
    source: _Dungeon, doors: dict[Square, _Door], owners: dict[Square, Plan], warnings: list[str]
) -> list[str]:
    """Give each note to its area, and return those that have none."""
    loose = []
    taken = set()
    for note in source.notes:
        text, square, ref = plain(note.text), note.pos.square, title(plain(note.ref or ""))[:20]
        near = [square, *(doors[square].sides if square in doors else ())]
        area = next((owners[each] for each in near if each in owners), None)
        if area is None:
            warnings.append(f"The note {excerpt(text)} is in no room, so it goes with the story")
            loose.append(text)
            continue
        area["notes"] = paragraphs(area.get("notes"), text)
        if ref and "id" not in area and ref not in taken:
            area["id"] = ref
            taken.add(ref)
    return loose


def _number_areas(areas: list[Plan]) -> None:
    """Number, name and sort the areas. One with a note keeps its number on the printed map."""
    taken = {area.get("id") for area in areas}
    numbers = (str(number) for number in count(1) if str(number) not in taken)
    for area in sorted(areas, key=lambda area: area["kind"] != "room"):
        area["id"] = area.get("id") or next(numbers)
        area["name"] = f"{area['kind'].capitalize()} {area['id']}"
    areas.sort(key=lambda area: area["id"].zfill(6))


def _passage(
    door: _Door, doors: dict[Square, _Door], owners: dict[Square, Plan], warnings: list[str]
) -> Plan | None:
    x, y = door.square
    behind, ahead = door.sides
    if door.square in owners and ahead in doors:
        ahead = door.square
    ends = [owners[side] for side in (behind, ahead) if side in owners]
    if not ends or (len(ends) == 2 and ends[0] is ends[1]):
        warnings.append(f"Left out the door at {x}, {y}, which does not join two places")
        return None
    if door.type not in _DOORS:
        warnings.append(f"The door at {x}, {y} has the unknown type {door.type}; read as a door")
    kind, name = _DOORS.get(door.type, _DOORS[1])
    if door.type == _DOUBLE_DOOR and "keyhole" in ends[0].get("notes", ""):
        kind = "locked"
    end = ends[1]["id"] if len(ends) == 2 else None
    return {"from": ends[0]["id"], "to": end, "kind": kind, "name": name, "at": [x, y]}
