"""Reads the JSON of donjon's dungeon generators.

A third of its doors do not say where they lead, and its caves have none, so passages are traced
through the grid of `cells`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field

from rollbook.domain.errors import Invalid
from rollbook.server.importers.dungeons.common import Plan, Square, paragraphs, read_dungeon
from rollbook.server.importers.dungeons.donjon_key import Contents, area_contents, with_hit_dice
from rollbook.server.importers.dungeons.squares import around, rectangles, stretches
from rollbook.server.importers.result import Reading, validated
from rollbook.server.importers.tables.assembly import Draft, DraftRow, build_table
from rollbook.server.importers.tables.rolls import RollRange, read_roll
from rollbook.server.importers.text.markup import plain, title

_ROOM, _CORRIDOR, _ROOM_ID = 0x2, 0x4, 0xFFC0
_DOORS = {
    0x100000: ("secret", "door"),
    0x200000: ("stuck", "portcullis"),
    0x40000: ("locked", "door"),
    0x80000: ("closed", "door"),
    0x20000: ("closed", "door"),
    0x10000: ("open", "archway"),
}
_TRAPPED = 0x80000
_ANY_DOOR = sum(_DOORS)


class _Place(BaseModel):
    row: int
    col: int


class _Door(_Place):
    desc: str | None = None
    trap: str | None = None
    secret: str | None = None


class _Stairs(_Place):
    key: str = ""


class _Room(BaseModel):
    id: int
    shape: str | None = None
    contents: Contents | None = None
    doors: dict[str, list[_Door]] | None = None


class _Feature(BaseModel):
    detail: str | None = None
    summary: str | None = None
    marks: list[_Place] = []


class _Settings(BaseModel):
    name: str | None = None
    bleed: int | None = None


class _Dungeon(BaseModel):
    cells: list[list[int]]
    rooms: list[_Room | None]
    settings: _Settings = Field(default_factory=_Settings)
    details: dict[str, str | None] | None = None
    stairs: list[_Stairs] | None = None
    egress: list[_Place] | None = None
    corridor_features: dict[str, _Feature] | None = None
    wandering_monsters: dict[str, str] | None = None

    def square(self, place: _Place) -> Square:
        """Return a place's square, adding the grid's margin, which only marks' coordinates have."""
        bleed = self.settings.bleed or 0
        return place.col + bleed, place.row + bleed


def read_donjon(document: dict[str, Any], name: str) -> Reading:
    source = validated(_Dungeon, document, "the donjon dungeon")
    warnings: list[str] = []
    cells = {
        (x, y): bits
        for y, row in enumerate(source.cells)
        for x, bits in enumerate(row)
        if bits & (_ROOM | _CORRIDOR | _ANY_DOOR)
    }
    if not cells:
        raise Invalid("The donjon dungeon's cells hold no room or corridor")
    doors = {square: bits for square, bits in cells.items() if bits & _ANY_DOOR}
    areas, owners = _areas(source, {sq: bits for sq, bits in cells.items() if sq not in doors})
    _add_features(source, owners, warnings)
    ways_out = list(_ways_out(source, owners, warnings))
    name = title(plain(source.settings.name or "") or name) or "donjon dungeon"
    details = sorted((source.details or {}).items(), key=lambda detail: detail[0] != "history")
    plan: Plan = {
        "name": name,
        "notes": "\n".join(f"{plain(k).capitalize()}: {plain(v)}" for k, v in details if v),
        "start": ways_out[0]["from"] if ways_out else None,
        "areas": areas,
        "passages": [*_doorways(source, doors, owners, warnings), *_openings(owners), *ways_out],
    }
    if wandering := _wandering(source):
        table, _ = build_table(wandering, title(f"{name[:58]}: wandering monsters"), warnings)
        plan |= {"tables": [table], "encounters": table.name}
    return read_dungeon(plan, "donjon", warnings)


def _areas(source: _Dungeon, floor: dict[Square, int]) -> tuple[list[Plan], dict[Square, Plan]]:
    by_room = defaultdict(list)
    for square, bits in floor.items():
        by_room[(bits & _ROOM_ID) >> 6 if bits & _ROOM else 0].append(square)
    corridors = stretches(by_room.pop(0, []))
    keyed = {room.id: room for room in source.rooms if room}
    found: list[tuple[Plan, list[Square]]] = []
    for number in sorted({*by_room, *keyed}):
        room = keyed.get(number) or _Room(id=number)
        area = {"id": str(number), "name": f"Room {number}", "round": room.shape == "circle"}
        found.append((area | area_contents(room.contents), by_room[number]))
    for number, squares in enumerate(corridors, 1):
        found.append(
            ({"id": f"c{number}", "name": f"Corridor {number}", "kind": "corridor"}, squares)
        )
    for area, squares in found:
        area["shape"] = rectangles(squares)
    return [area for area, _ in found], {sq: area for area, squares in found for sq in squares}


def _owner(square: Square, owners: dict[Square, Plan]) -> Plan | None:
    return next((owners[near] for near in (square, *around(square)) if near in owners), None)


def _add_features(source: _Dungeon, owners: dict[Square, Plan], warnings: list[str]) -> None:
    for key, feature in sorted((source.corridor_features or {}).items()):
        text = plain(feature.detail or feature.summary or "")
        for mark in feature.marks:
            area = _owner((mark.col, mark.row), owners)
            if area is None:
                warnings.append(f"Left out the feature {plain(key)}, which is in no corridor")
            elif text not in area.get("notes", ""):
                area["notes"] = paragraphs(area.get("notes"), text)
                if "to disable" in text:
                    area["trap"] = paragraphs(area.get("trap"), text)


def _doorways(
    source: _Dungeon, doors: dict[Square, int], owners: dict[Square, Plan], warnings: list[str]
) -> Iterator[Plan]:
    # Each of a door's rooms lists it, and only one of them may have its trap or its secret.
    keyed = defaultdict(list)
    for room in filter(None, source.rooms):
        for _, wall in sorted((room.doors or {}).items()):
            for door in wall:
                keyed[source.square(door)].append(door)
    if astray := keyed.keys() - doors.keys():
        warnings.append(
            f"{len(astray)} of the key's doors are not on the map; check settings.bleed"
        )
    for square, bits in doors.items():
        west, east, north, south = (owners.get(near) for near in around(square))
        pairs = ([a["id"] for a in pair if a] for pair in ((west, east), (north, south)))
        ends = list(dict.fromkeys(max(pairs, key=lambda pair: len(set(pair)))))
        if not ends:
            warnings.append(f"Left out the door at {square[0]}, {square[1]}, which joins nothing")
            continue
        desc, trap, secret = (
            paragraphs(*dict.fromkeys(plain(getattr(door, part) or "") for door in keyed[square]))
            for part in ("desc", "trap", "secret")
        )
        kind, name = next(door for bit, door in _DOORS.items() if bits & bit)
        if kind == "closed" and (fast := re.search(r"\b(Locked|Stuck)\b", desc)):
            kind = fast[1].lower()
        yield {
            "from": ends[0],
            "to": ends[1] if len(ends) > 1 else None,
            "kind": kind,
            "name": name,
            "trap": trap or ("A trap" if bits & _TRAPPED else ""),
            "notes": paragraphs(desc, secret),
            "at": list(square),
        }


def _openings(owners: dict[Square, Plan]) -> Iterator[Plan]:
    """Yield one passage for each pair of areas that touch with no door between."""
    contacts = defaultdict(list)
    for square, area in owners.items():
        for near in around(square):
            if near in owners and area["id"] < owners[near]["id"]:
                contacts[area["id"], owners[near]["id"]].append(near)
    for (start, end), squares in contacts.items():
        yield {"from": start, "to": end, "at": list(squares[len(squares) // 2])}


def _ways_out(source: _Dungeon, owners: dict[Square, Plan], warnings: list[str]) -> Iterator[Plan]:
    """Yield the passages that leave the dungeon, with the likeliest way in first."""
    stairs = sorted(source.stairs or (), key=lambda stairs: stairs.key != "up")
    ways = [(place, "entrance") for place in source.egress or ()]
    ways += [(each, title(f"stairs {plain(each.key)}")) for each in stairs]
    for place, name in ways:
        square = source.square(place)
        if area := _owner(square, owners):
            yield {"from": area["id"], "name": name, "at": list(square)}
        else:
            warnings.append(f"Left out the {name} at {square[0]}, {square[1]}, in solid rock")


def _wandering(source: _Dungeon) -> Draft | None:
    entries = []
    for key, text in (source.wandering_monsters or {}).items():
        if not isinstance(roll := read_roll(key), RollRange):
            raise Invalid(f"wandering_monsters: {title(plain(key))} is not a roll")
        entries.append(DraftRow(f"Wandering monster {roll.low}", roll, with_hit_dice(plain(text))))
    return Draft(entries=entries) if entries else None
