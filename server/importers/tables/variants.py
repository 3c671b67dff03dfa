"""Finds tables that share their rolls or results: by day and night, by terrain, by level."""

import re

from rollbook.server.importers.tables.cells import HOW_MANY, RESULT, Cells, is_blank
from rollbook.server.importers.tables.rolls import read_roll, split_dice
from rollbook.server.importers.text.markup import DASHES, Line

_CIRCUMSTANCE = re.compile(
    r"(?:(?:by|at|in|the) )*"
    r"(?:(?:day|night)(?: ?time)?|dawn|dusk|twilight|morning|noon|afternoon|evening"
    r"|spring|summer|autumn|fall|winter|(?:wet|dry) season"
    r"|arctic|tundra|barren|wasteland|desert|clear|plain|grass(?:land)?|steppe|farmland|field"
    r"|forest|wood(?:land)?|jungle|hill|mountain|moor|swamp|marsh|bog|fen|river|lake|coast(?:al)?"
    r"|sea|ocean|road|trail|wild(?:erness)?|settled|inhabited|city|town|village|urban|rural"
    r"|dungeon|cave(?:rn)?|ruin|underground|underdark|indoor|outdoor"
    r"|(?:dungeon )?(?:level|lvl\.?|floor|depth|tier|zone)s? ?\d[\d+ -]*|\d(?:st|nd|rd|th) level)s?"
    r"(?: (?:encounter|result|monster|roll)s?)?",
    re.IGNORECASE,
)
_ASIDES = (HOW_MANY, RESULT, re.compile(r"(?i)comments?|remarks?|page|source|ref\.?|a?ac|hd|hp|ml"))


def circumstance(label: str) -> str | None:
    """What a column's heading says of when it applies, such as `Night` for `Night (d6)`."""
    words = split_dice(label)[1] if len(label) < 60 else ""
    parts = re.split(r" ?[/,&] ?| or | and ", re.sub(f"[{DASHES}]", "-", words))
    return words if all(map(_CIRCUMSTANCE.fullmatch, parts)) else None


def _heads_variants(cells: list[str]) -> bool:
    return sum(bool(circumstance(cell)) for cell in cells) > 1


def variants_by_results(labels: list[str], texts: list[int]) -> list[tuple[str, list[int]]]:
    """List each variant's name and columns. A count or note goes with the variant to its left."""
    if not _heads_variants([labels[at] for at in texts]):
        return [("", texts)]
    # Among forests and swamps, any other word is a terrain too.
    starts = [at for at in texts if not any(each.fullmatch(labels[at]) for each in _ASIDES)]
    shared = [at for at in texts if at < starts[0]]
    return [
        (split_dice(labels[start])[1], [at for at in texts if start <= at < end] + shared)
        for start, end in zip(starts, [*starts[1:], len(labels)], strict=True)
    ]


def with_rolls(rows: list[Cells]) -> list[Cells]:
    """Add a column of rolls to variants that have none, with a face of one die for each row."""
    top = next((at for at, row in enumerate(rows[:10]) if _heads_variants(row.cells)), None)
    if top is None or any(read_roll(cell) for row in rows[top:] for cell in row.cells):
        return rows
    firsts = [""] * top + ["Roll", *map(str, range(1, len(rows) - top))]
    return [Cells(row.where, [n, *row.cells]) for n, row in zip(firsts, rows, strict=True)]


def variants_by_rolls(rows: list[Cells]) -> list[tuple[str, list[Cells]]]:
    """List each variant's name and rows, where each has its own column of rolls."""
    header = next((row for row in rows[:10] if _heads_variants(row.cells)), None)
    if header is None:
        return []
    above, body = rows[: rows.index(header)], rows[rows.index(header) + 1 :]
    columns = [at for at, label in enumerate(header.cells) if circumstance(label)]
    texts = [at for at in range(len(header.cells)) if at not in columns]
    cells = [row.cells[at] for row in body for at in columns if not is_blank(row.cells[at])]
    rolls = sum(bool(read_roll(cell)) for cell in cells)
    # With rolls of their own beside them, the columns hold figures, such as how many appear.
    own = any(read_roll(row.cells[at]) for row in body[:1] for at in texts[:1])
    if own or not (texts and rolls) or 5 * rolls < 4 * len(cells):
        return []
    found = []
    for at in columns:
        heading = split_dice(header.cells[at])[0] or "Roll"
        grid = [Cells(row.where, [" ".join(row.filled), *[""] * len(texts)]) for row in above]
        grid.append(Cells(header.where, [heading, *(header.cells[each] for each in texts)]))
        grid += (
            Cells(row.where, [row.cells[each] for each in (at, *texts)])
            for row in body
            if not is_blank(row.cells[at])
        )
        found.append((circumstance(header.cells[at]) or "", grid))
    return found


def with_tabs(lines: list[Line]) -> list[Line]:
    """Put tabs between variants that are lined up with spaces, so that they stay apart."""
    cut = [re.split(r" {2,}", line.text.strip(" ")) for line in lines]
    if not (any(map(_heads_variants, cut[:10])) and any(read_roll(each[0]) for each in cut)):
        return lines
    return [Line(line.number, "\t".join(cells)) for line, cells in zip(lines, cut, strict=True)]
