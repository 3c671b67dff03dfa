"""Finds monsters in a table: a row for each, or a column for each as books print them."""

import re
from collections.abc import Iterable, Sequence

from rollbook.domain.errors import Invalid, excerpt
from rollbook.server.importers.tables.cells import ROLL_LABEL, Cells, names_dice
from rollbook.server.importers.tables.delimited import markdown_cells, separated_cells
from rollbook.server.importers.tables.rolls import DateForRange, read_roll
from rollbook.server.importers.text.markup import Line

_AC = re.compile(r"(?:a?ac|armou?r class):?", re.IGNORECASE)
_HD = re.compile(r"\b(?:hd|hit dice)\b:?", re.IGNORECASE)
_NAME = re.compile(r"name|monster|creature", re.IGNORECASE)
_PROSE = re.compile(r"notes?|description", re.IGNORECASE)
_TOP = 20


def stat_lines_in(lines: list[Line], *, separated: bool) -> list[Line]:
    """Rewrite a table of monsters as stat lines.

    Empty unless the table has both an AC and hit dice. With rolls, it is a random table.
    """
    if not any(_HD.search(line.text) for line in lines[:_TOP]):
        return []
    grid = markdown_cells(lines) or separated_cells(lines, from_csv=separated) or []
    rows = [row for row in grid if len(row.filled) > 1]
    for at, header in enumerate(rows[:_TOP]):
        if _are_labels(header.cells):
            return _monsters_by_row(header.cells, rows[at + 1 :])
    if _are_labels([row.cells[0] for row in rows[1:]]) and not re.search(r"\d", rows[0].cells[1]):
        (header, *body), width = rows, len(rows[0].cells)
        if all(len(row.cells) == width for row in body):
            return [
                line
                for at, name in enumerate(header.cells[1:], 1)
                if name
                for line in _entry(header, name, ((row.cells[0], row.cells[at]) for row in body))
            ]
    return []


def _are_labels(cells: Sequence[str]) -> bool:
    return any(map(_AC.fullmatch, cells)) and any(map(_HD.fullmatch, cells))


def _monsters_by_row(labels: list[str], body: list[Cells]) -> list[Line]:
    first = next(at for at, label in enumerate(labels) if label)
    name = next((at for at, label in enumerate(labels) if _NAME.fullmatch(label)), first)
    body = [row for row in body if len(row.cells) > name]
    rolled = any(map(names_dice, labels)) or ROLL_LABEL.fullmatch(labels[first])
    if rolled or any(read_roll(row.cells[name]) for row in body):
        return []
    return [
        line
        for row in body
        if row.cells[name].casefold() != "total"
        for pairs in [enumerate(zip(labels, row.cells, strict=False))]
        for line in _entry(row, row.cells[name], (pair for at, pair in pairs if at != name))
    ]


def _entry(row: Cells, name: str, figures: Iterable[tuple[str, str]]) -> list[Line]:
    given = [(label.strip(": "), _whole(figure)) for label, figure in figures if label and figure]
    if given and not any(_AC.fullmatch(label) for label, _ in given):
        # With no AC at all a stat line is unarmoured, but an empty cell should get a warning.
        given.append(("AC", "?"))
    for label, figure in given:
        if isinstance(read_roll(figure), DateForRange) and re.search(
            r"[^\W\d]{3}|\W\d{4}|\d{4}\W", figure
        ):
            raise Invalid(
                f"{row.where}: {excerpt(figure)}, under {excerpt(label)}, looks like a range "
                "turned into a date. Format the column as text, and type the range again"
            )
    # Whatever stands before the first known label would be taken for a part of the name.
    given.sort(key=lambda pair: not _HD.fullmatch(pair[0]))
    text = ", ".join(f"{label} {figure}" for label, figure in given if not _PROSE.fullmatch(label))
    prose = [words for label, words in given if _PROSE.fullmatch(label)]
    return [Line(int(row.where.split()[-1]), each) for each in (f"{name}: {text}", "", *prose, "")]


def _whole(cell: str) -> str:
    """A whole number without the point or exponent that a spreadsheet may give it."""
    number = re.fullmatch(r"-?\d{1,9}(?:\.\d{1,20})?(?:[eE][-+]?0?\d)?", cell)
    return str(int(float(cell))) if number and float(cell).is_integer() else cell
