"""Reads a numbered room key, as an adventure prints it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rollbook.domain.errors import Invalid, Rejection, excerpt
from rollbook.domain.material.stat_lines import NUMBER_WORDS, read_stat_line
from rollbook.server.importers.dungeons.common import Plan, paragraphs, read_dungeon
from rollbook.server.importers.dungeons.exits import (
    PLACE,
    WAY,
    add_way,
    references,
    with_room_numbers,
)
from rollbook.server.importers.dungeons.headings import LEVEL, headings_in, numbers_of
from rollbook.server.importers.dungeons.wandering import add_encounters, without_wandering
from rollbook.server.importers.monsters.stat_blocks import has_stats
from rollbook.server.importers.result import Reading
from rollbook.server.importers.tables.rolls import split_dice
from rollbook.server.importers.text.markup import (
    DASHES,
    Line,
    one_line,
    title,
    unwrapped,
    without_markdown,
)


@dataclass
class _Room:
    id: str
    line: int
    heading: str
    called: bool
    """Whether it is headed `Room 3`, and not just `3`."""
    level: str | None
    style: str
    """The pattern of its key's room numbers."""
    body: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.numbers = numbers_of(self.id, self.style)
        """What other rooms call it. Its id may be changed, to be unlike any other."""


def is_room_key(lines: list[Line]) -> bool:
    """Whether a numbered list is a key and not a table: it has no dice, and speaks of ways on."""
    above, rooms = _rooms(without_wandering(lines, [])[0])
    if len(rooms) < 2:
        return False
    if 2 * sum(room.called for room in rooms) > len(rooms):
        return True
    if any(split_dice(text)[0] for text in [each for each in above if each][-2:] if len(text) < 60):
        return False
    ids = {number for room in rooms for number in room.numbers}
    texts = [" ".join([room.heading, *room.body]) for room in rooms]
    linked = sum(any(to in ids for to, _ in references(text, rooms[0].style)) for text in texts)
    named = sum(bool(_split_name(room)[0]) for room in rooms)
    roomy = sum(bool(WAY.search(t) or re.search(rf"(?i)\b{PLACE}\b|ceiling", t)) for t in texts)
    return 3 * linked >= len(rooms) or (4 * named >= 3 * len(rooms) and 2 * roomy >= len(rooms))


def read_room_key(lines: list[Line], name: str) -> Reading:
    warnings: list[str] = []
    lines, wandering = without_wandering(lines, warnings)
    above, rooms = _rooms(lines)
    if not rooms:
        raise Invalid("Found no rooms. Begin each with its number, as in 1. Gatehouse")
    levels: dict[str, set[str | None]] = {}
    for room in rooms:
        taken = levels.setdefault(room.numbers[0], set())
        if room.level in taken:
            warnings.append(f"Line {room.line}: a second room {room.id}; passages go to the first")
            room.id = f"{room.id} (line {room.line})"
        elif taken:
            room.id = f"{room.id} ({room.level})"
        taken.add(room.level)
    areas = [_area(room, warnings) for room in rooms]
    intro = [text.lstrip("# ") for text in above if text]
    named = bool(intro) and len(intro[0]) <= 80 and not intro[0].endswith(".")
    plan: Plan = {
        "name": title(intro[0] if named else name) or "Room key",
        "notes": " ".join(intro[named:]),
        "areas": areas,
        "passages": _passages(rooms, areas, warnings),
    }
    add_encounters(plan, wandering, warnings)
    return read_dungeon(plan, "Room key", warnings)


def _rooms(lines: list[Line]) -> tuple[list[str], list[_Room]]:
    """Split a key into the lines before the first room, and the rooms."""
    texts = [without_markdown(one_line(line.text)) for line in lines]
    style, headings = headings_in(texts)
    above: list[str] = []
    rooms: list[_Room] = []
    level = None
    listed = 0
    """How far a room's own numbered list has come."""
    die = 0
    for at, text in enumerate(texts):
        found = headings.get(at)
        if found and rooms and rooms[-1].level == level and found["id"] == str(listed + 1):
            plainly = not (found["hashes"] or found["word"])
            later = (headings[each]["id"] for each in range(at + 1, at + 60) if each in headings)
            comes_next = rooms[-1].id == str(listed) and found["id"] not in later
            if plainly and (not listed or listed < die or not (die or comes_next)):
                if not listed:
                    dice, _ = split_dice(" ".join(texts[max(at - 2, 0) : at])[-60:])
                    die = int(dice[2:]) if dice and re.fullmatch(r"1d\d+", dice) else 0
                listed += 1
                rooms[-1].body += ["", text]
                continue
        if found:
            listed = 0
            called = bool(found["word"])
            rooms.append(_Room(found["id"], lines[at].number, found["text"], called, level, style))
        elif (floor := LEVEL.fullmatch(text)) and (rooms or any(above)):
            level = floor[1].capitalize()
        else:
            (rooms[-1].body if rooms else above).append(text)
    return above, rooms


def _split_name(room: _Room) -> tuple[str, str]:
    """Split a room's first line into its name, if it has one, and the rest."""
    found = re.match(rf"(.{{2,60}}?)(?:[.:!](?: |$)| [-{DASHES}] |—|(?= \())(.*)", room.heading)
    name, rest = (found[1], found[2].strip()) if found else (room.heading, "")
    following = next(filter(None, [rest, *room.body]), "")
    sentence = re.match(r"(?i)(?:an?|this|there|you|two|three|\d+) ", name) and not name.istitle()
    if len(name.split()) > 6 or sentence or not following or (not found and following[0].islower()):
        return "", room.heading
    return (name.capitalize() if name.isupper() else name), rest


def _area(room: _Room, warnings: list[str]) -> Plan:
    name, rest = _split_name(room)
    if not name and len(rest.split()) <= 4 and not any(room.body):
        name, rest = rest.rstrip("."), ""
    notes, aloud = [rest], [""]
    for text in room.body:
        boxed = re.match(r"(?i)>|read[- ]aloud:", text)
        into = aloud if boxed else notes
        text = text[boxed.end() :].strip() if boxed else text
        if not text or re.match(r"[-*•▶] |[A-Z][a-z]+:", text):
            into.append(text)
        else:
            into[-1] = unwrapped(into[-1], text)
    if re.search(r"(?i)\b(?:trap|trapped|mimic|ambush|illusion|illusory|false|fake)\b", name):
        warnings.append(f"Line {room.line}: players will see the name {excerpt(name)} on entering")
    text = paragraphs(*notes)
    if len(text) > 10_000:
        raise Invalid(f"Line {room.line}: room {room.id} has over 10,000 characters")
    return {
        "id": room.id,
        "name": title(name) or f"Room {room.id}",
        "level": room.level,
        "description": paragraphs(*aloud),
        "notes": text,
        "foes": list(_foes(text, room, warnings))[:20],
    }


def _foes(notes: str, room: _Room, warnings: list[str]) -> Iterator[Plan]:
    """Find monsters whose figures follow them: `6 kobolds (AC 7, HD 1/2)`, `Ogre: AC 5, HD 4`."""
    count = rf"\d+d\d+|\d+(?:-\d+)?|(?i:{'|'.join(NUMBER_WORDS)})"
    name = rf"(?:(?:{count}) (?:[^\W\d][\w'’-]* ){{0,2}}|(?:[A-Z][\w'’-]* ){{0,2}})"
    name += r"[^\W\d][\w'’-]*(?: \([\dd-]{1,7}\))?"
    figures = (
        r" ?\((?=[A-Z#]{2})(?:[^()]|\([^()]*\)){1,900}\)|: (?=[A-Z#]{2})[^\n]{1,900}?(?:\. |\.?$)"
    )
    for found in re.finditer(rf"\b{name}(?:{figures})", notes, re.MULTILINE):
        line = re.sub(r"^(?:An?|The) ", "", found[0].strip())[:1_000]
        try:
            stats = read_stat_line(line) if has_stats(line) else None
        except Rejection as error:
            warnings.append(f"Line {room.line}: a monster stays in the notes. {error.message}")
            continue
        if stats:
            yield {"monster": line, "count": stats.appearing or "1"}


def _passages(rooms: list[_Room], areas: list[Plan], warnings: list[str]) -> list[Plan]:
    # Each level may number its rooms from 1, so the first of a number on each level is kept too.
    first = {number: room for room in reversed(rooms) for number in room.numbers}
    on_level = {(room.level, number): room for room in rooms[::-1] for number in room.numbers}
    names = Counter(area["name"].casefold() for area in areas)
    numbers = {
        area["name"].casefold(): room.id
        for room, area in zip(rooms, areas, strict=True)
        if names[area["name"].casefold()] == 1 and first.get(room.id.lower()) is room
    }
    between: dict[frozenset[str], list[Plan]] = {}
    for room, area in zip(rooms, areas, strict=True):
        text = with_room_numbers(paragraphs(area["description"], area["notes"]), numbers)
        for to, words in references(text, room.style):
            floor = re.search(r"(?i)\blevel \w+", words)
            level = floor[0].capitalize() if floor else room.level
            there = on_level.get((level, to)) or on_level.get((room.level, to)) or first.get(to)
            if there is None:
                warnings.append(f"Line {room.line}: room {room.id} leads to {to}, not in this key")
            elif there is not room:
                known = between.setdefault(frozenset((room.id, there.id)), [])
                add_way(known, room.id, there.id, words)
    return [passage for passages in between.values() for passage in passages]
