"""Finds the tables in a text, whichever way each is laid out."""

import re
from itertools import pairwise

from rollbook.server.importers.tables.assembly import Draft
from rollbook.server.importers.tables.cells import NO_TITLE, Cells
from rollbook.server.importers.tables.delimited import markdown_cells, separated_cells
from rollbook.server.importers.tables.grids import drafts_in
from rollbook.server.importers.tables.pasted import numbered_drafts, unnumbered_drafts
from rollbook.server.importers.tables.respelling import with_plain_rolls
from rollbook.server.importers.tables.rolls import split_dice
from rollbook.server.importers.tables.variants import with_tabs
from rollbook.server.importers.text.markup import Line, plain, without_markdown

_HEADING = re.compile(r" {0,3}#{1,6} +(?![ |])(.*)")


def in_sections(lines: list[Line], warnings: list[str]) -> list[Draft]:
    """Find the tables under each Markdown heading, as each may be laid out differently."""
    cuts = [at for at, line in enumerate(lines) if at and _HEADING.match(line.text)]
    drafts: list[Draft] = []
    for start, end in pairwise([0, *cuts, len(lines)]):
        section = with_tabs(with_plain_rolls(lines[start:end]))
        heading = _HEADING.match(section[0].text)
        found = drafts_by_layout(section, warnings)
        if not found and (heading or cuts):
            found = unnumbered_drafts(section, warnings, bulleted=True)
        if found and heading and not NO_TITLE.search(heading[1].rstrip(".")):
            found[0].name = split_dice(plain(without_markdown(heading[1].strip(" #"))))[1]
        if not found and sum(bool(line.text.strip()) for line in section) > bool(heading):
            warnings.append(f"Line {section[0].number}: left out a part that holds no table")
        drafts += found
    return drafts


def drafts_by_layout(lines: list[Line], warnings: list[str]) -> list[Draft]:
    if grid := markdown_cells(lines):
        return _markdown_drafts(lines, grid, warnings)
    if grid := separated_cells(lines, from_csv=False):
        return drafts_in(grid, warnings)
    return numbered_drafts(lines, warnings)


def _markdown_drafts(lines: list[Line], grid: list[Cells], warnings: list[str]) -> list[Draft]:
    """Find the tables in a Markdown grid.

    Rolls that begin again show where a second table starts. With no rolls, only a gap does.
    """
    noted: list[str] = []
    drafts = drafts_in(grid, noted, headed=True)
    ends = [at + 1 for at, (a, b) in enumerate(pairwise(lines)) if "|" in a.text and not b.text]
    parts = [markdown_cells(lines[start:end]) for start, end in pairwise([0, *ends, len(lines)])]
    grids = list(filter(None, parts))
    if len(grids) > 1 and not any(draft.entries[0].roll for draft in drafts):
        return [draft for each in grids for draft in drafts_in(each, warnings, headed=True)]
    warnings += noted
    return drafts
