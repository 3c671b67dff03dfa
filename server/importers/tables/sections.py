"""Finds the tables in a text, whichever way each is laid out."""

import re
from dataclasses import replace
from itertools import pairwise

from rollbook.server.importers.result import kept_as_text
from rollbook.server.importers.tables.assembly import Draft
from rollbook.server.importers.tables.cells import NO_TITLE, Cells
from rollbook.server.importers.tables.delimited import markdown_cells, separated_cells
from rollbook.server.importers.tables.grids import drafts_in
from rollbook.server.importers.tables.lists import is_rolled
from rollbook.server.importers.tables.pasted import numbered_drafts, unnumbered_drafts
from rollbook.server.importers.tables.respelling import with_plain_rolls
from rollbook.server.importers.tables.rolls import read_roll, split_dice
from rollbook.server.importers.tables.variants import with_tabs
from rollbook.server.importers.text.markdown import tables_in, without_markdown
from rollbook.server.importers.text.markup import Line, plain

_HEADING = re.compile(r" {0,3}#{1,6} +(?![ |])(.*)")
_BLOCK_ID = re.compile(r" *\^([\w-]{1,78}) *")


def in_sections(lines: list[Line], warnings: list[str]) -> tuple[list[Draft], list[Line]]:
    """Find the tables under each Markdown heading, and the lines of the parts that hold none."""
    cuts = [at for at, line in enumerate(lines) if at and _HEADING.match(line.text)]
    drafts: list[Draft] = []
    unread: list[Line] = []
    for start, end in pairwise([0, *cuts, len(lines)]):
        section = with_tabs(with_plain_rolls(lines[start:end]))
        heading = _HEADING.match(section[0].text)
        found = list(filter(is_rolled, drafts_by_layout(section, warnings)))
        if not found and (heading or cuts):
            found = unnumbered_drafts(section, warnings, bulleted=True)
        if found and heading and not NO_TITLE.search(heading[1].rstrip(".")):
            found[0].name = split_dice(plain(without_markdown(heading[1].strip(" #"))))[1]
        if not found and sum(bool(line.text.strip()) for line in section) > bool(heading):
            warnings.append(kept_as_text(lines[start:end]))
            unread += lines[start:end]
        drafts += found
    return drafts, unread


def drafts_by_layout(lines: list[Line], warnings: list[str]) -> list[Draft]:
    if grid := markdown_cells(lines):
        return _markdown_drafts(lines, grid, warnings)
    if grid := separated_cells(lines, from_csv=False):
        return drafts_in(grid, warnings)
    return numbered_drafts(lines, warnings)


def _markdown_drafts(lines: list[Line], grid: list[Cells], warnings: list[str]) -> list[Draft]:
    """Find the tables that are drawn with bars.

    A table with rolls may go on after a gap. One with none, or with a block's id, ends there.
    """
    blocks = tables_in(lines)
    parts: list[tuple[list[Line], str]] = []
    goes_on = False
    for block, start, end in zip(
        blocks,
        [0, *(each.end for each in blocks)],
        [*(each.start for each in blocks[1:]), len(lines)],
        strict=False,
    ):
        ids = (_BLOCK_ID.fullmatch(line.text) for line in lines[block.start : end])
        anchor = next((found[1] for found in ids if found), "")
        rows = markdown_cells(lines[block.start : block.end]) or []
        rolled = any(read_roll(cell) for row in rows for cell in row.filled[:2])
        above = parts.pop()[0] if goes_on and rolled else []
        parts.append((above + lines[start : block.end], anchor))
        goes_on = rolled and not anchor
    if len(parts) < 2:
        drafts = drafts_in(grid, warnings, headed=True)
        return _anchored(drafts, parts[0][1]) if parts else drafts
    return [
        draft
        for part, anchor in parts
        for draft in _anchored(drafts_in(markdown_cells(part) or [], warnings, headed=True), anchor)
    ]


def _anchored(drafts: list[Draft], anchor: str) -> list[Draft]:
    return [*drafts[:-1], *(replace(draft, anchor=anchor) for draft in drafts[-1:])]
