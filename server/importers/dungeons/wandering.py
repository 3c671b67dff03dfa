"""Finds the tables of wandering monsters before, between or after the rooms of a key."""

import re
from typing import NamedTuple

from rollbook.domain.errors import Rejection
from rollbook.server.importers.dungeons.common import Plan
from rollbook.server.importers.dungeons.exits import ID, references
from rollbook.server.importers.dungeons.headings import LEVEL
from rollbook.server.importers.tables.assembly import Draft, read_tables
from rollbook.server.importers.tables.rolls import ROLL, RollRange, read_roll, split_dice
from rollbook.server.importers.tables.sections import drafts_by_layout
from rollbook.server.importers.text.markup import Line, one_line, without_markdown

_TITLE = re.compile(
    r"(?:#+ )?[^.]{0,30}\b(?:wandering monsters?|random encounters?)\b[^.]{0,40}", re.IGNORECASE
)
_ROW = re.compile(rf"\|? ?({ROLL})(?![\w-])")
_MOST_ABOVE = 4
"""Lines between a title and the first row."""


class Wandering(NamedTuple):
    level: str | None
    draft: Draft


def without_wandering(lines: list[Line], warnings: list[str]) -> tuple[list[Line], list[Wandering]]:
    texts = [without_markdown(one_line(line.text)) for line in lines]
    kept: list[Line] = []
    found: list[Wandering] = []
    level, at = None, 0
    while at < len(lines):
        if floor := LEVEL.fullmatch(texts[at]):
            level = floor[1].capitalize()
        end = (
            _table_end(texts, at)
            if _TITLE.fullmatch(texts[at]) and not _ROW.match(texts[at])
            else None
        )
        if end and (draft := _draft(lines[at:end], warnings)):
            draft.name = split_dice(texts[at].lstrip("# "))[1]
            own = re.search(r"(?i)\blevel \w+", texts[at])
            found.append(Wandering(own[0].capitalize() if own else level, draft))
            at = end
        else:
            kept.append(lines[at])
            at += 1
    return kept, found


def _table_end(texts: list[str], title: int) -> int | None:
    """Find the line after the last row. None if the rows may as well be the next rooms."""
    end, above, reach, most = None, 0, 0, None
    for at in range(title, len(texts)):
        row = _ROW.match(text := texts[at])
        roll = read_roll(row[1]) if row else None
        if isinstance(roll, RollRange) and roll.low == reach + 1 and reach != most:
            if any(references(text, ID)):
                return None
            reach, end = roll.high, at + 1
        elif end == at and text[:1].islower():
            end += 1
        elif text and (end or row or (above := above + 1) > _MOST_ABOVE):
            break
        elif die := re.fullmatch(r"(\d+)d(\d+)", split_dice(text)[0] or ""):
            reach, most = int(die[1]) - 1, int(die[1]) * int(die[2])
    bare = re.search(r"(?i)(?:monsters?|encounters?)(?: tables?)?:?$", texts[title])
    return end if (reach == most if most else bare and len(texts[title].split()) < 5) else None


def _draft(lines: list[Line], warnings: list[str]) -> Draft | None:
    try:
        drafts = drafts_by_layout(lines, warnings)
    except Rejection as error:
        warnings.append(f"Wandering monsters stay in the notes. {error.message}")
        return None
    return drafts[0] if len(drafts) == 1 else None


def add_encounters(plan: Plan, found: list[Wandering], warnings: list[str]) -> None:
    """Add the tables to the plan: the first for the whole dungeon, any later one for its level."""
    if not found:
        return
    material = read_tables([each.draft for each in found], "", "", warnings).material
    assert material
    levels = {area["level"] for area in plan["areas"]}
    named = list(zip(found, material.tables, strict=True))[1:]
    zones = {each.level: table.name for each, table in named if each.level and each.level in levels}
    plan["tables"], plan["encounters"] = material.tables, material.tables[0].name
    plan["zones"] = [{"name": level, "encounters": name} for level, name in zones.items()]
    for area in plan["areas"]:
        area["zone"] = area["level"] if area["level"] in zones else None
