"""Splits a stat block that gives several kinds of one monster, in a column each."""

import re
from collections.abc import Sequence

from rollbook.domain.material.stat_lines.blocks import Block, block_at, tidied
from rollbook.domain.material.stat_lines.names import LONGEST_NAME, Heading


def variants(
    texts: Sequence[str], start: int, heading: Heading, block: Block
) -> list[tuple[Heading, Block]]:
    """A name and figures for each column. A value that is given once holds for them all."""
    rows = [cells for text in texts[block.start : block.end] if (cells := _cells(text))]
    width = max(map(len, rows), default=0) - 1
    header = next(filter(None, map(_cells, reversed(texts[start : block.start]))), [])[-width:]
    if width < 2 or len(header) != width or any(len(row) not in (2, width + 1) for row in rows):
        return [(heading, block)]
    columns = [
        block_at(tidied(f"{row[0]}\t{row[min(at, len(row) - 1)]}" for row in rows), 0)
        for at in range(1, width + 1)
    ]
    family = "" if _cells(texts[start])[-width:] == header else heading.name
    named = [
        (Heading(_name(family, title)), column)
        for title, column in zip(header, columns, strict=True)
        if column
    ]
    return named if len(named) == width else [(heading, block)]


def _cells(line: str) -> list[str]:
    return [cell.strip(" *_") for cell in re.split(r"[\t|]", line) if re.search(r"[^\W_]", cell)]


def _name(family: str, title: str) -> str:
    return (title if family.casefold() in title.casefold() else f"{family}, {title}")[:LONGEST_NAME]
