"""Rewrites rolls whose meaning shows only in the table as a whole."""

import re
from itertools import dropwhile, pairwise, product
from string import ascii_lowercase, digits

from rollbook.server.importers.tables.cells import Cells
from rollbook.server.importers.tables.rolls import RollRange, read_roll
from rollbook.server.importers.text.markup import DASHES, Line

_PAIR = re.compile(rf"(\W{{0,3}})([1-8]) ?[-./: {DASHES}] ?([1-8])(?!\w)")
_TENS = re.compile(rf"(\|? *)([1-6])[-{DASHES}]([1-6])(?=;[1-6](?:[-{DASHES}][1-6])? *[|\t])")
_LETTER = re.compile(r"^ *\(?([a-zA-Z])[.)] +")
_PERCENT = re.compile(rf"^(\W{{0,3}}\d{{1,3}})%?( ?[-{DASHES}] ?\d{{1,3}})? ?%")


def with_plain_rolls(lines: list[Line]) -> list[Line]:
    """Rewrite as plain numbers a d66 written `1-1`, a d100 written `01-25%`, or `a)` to `f)`."""
    lines = [each for line in lines for each in _by_tens(line)]
    letters = "".join(found[1].lower() for line in lines if (found := _LETTER.match(line.text)))
    numbered = any(re.match(r"\W*\d", line.text) for line in lines)
    if len(letters) > 2 and ascii_lowercase.startswith(letters) and not numbered:
        return [Line(n, _LETTER.sub(_letter_as_number, text)) for n, text in lines]
    pairs = [found.groups()[1:] for line in lines if (found := _PAIR.match(line.text))]
    if len(pairs) > 8 and pairs == _pairs_to(*pairs[-1]):
        return [Line(n, re.sub(f"^{_PAIR.pattern}", r"\1\2\3", text)) for n, text in lines]
    # With no range among them, percentages are chances and not rolls.
    if any((found := _PERCENT.match(line.text)) and found[2] for line in lines):
        return [Line(n, _PERCENT.sub(r"\1\2", text)) for n, text in lines]
    return lines


def _by_tens(line: Line) -> list[Line]:
    """Make a row for each first die of a d66's row such as `2-6;1-2`."""
    found = _TENS.match(line.text)
    if not found or found[2] >= found[3]:
        return [line]
    tens = range(int(found[2]), int(found[3]) + 1)
    return [Line(line.number, f"{found[1]}{ten}{line.text[found.end() :]}") for ten in tens]


def _faces(sides: int) -> list[str]:
    return list(digits[1 : sides + 1])


def _pairs_to(tens: str, units: str) -> list[tuple[str, str]]:
    return list(product(_faces(int(tens)), _faces(int(units))))


def _letter_as_number(letter: re.Match[str]) -> str:
    return f"{ascii_lowercase.index(letter[1].lower()) + 1}. "


def transposed_if_across(rows: list[Cells]) -> list[Cells]:
    """Swap rows and columns if the table runs across the page, with its rolls in the first row."""
    wide = list(dropwhile(lambda row: len(row.filled) < 4, rows))
    if not 2 <= len(wide) <= 8:
        return rows
    spans = [span for cell in wide[0].cells[1:] if isinstance(span := read_roll(cell), RollRange)]
    across = 2 < len(spans) == len(wide[0].cells) - 1
    if not (across and all(after.low == before.high + 1 for before, after in pairwise(spans))):
        return rows
    if any(read_roll(row.cells[0]) for row in wide):
        return rows
    blanks = [""] * (len(wide) - 1)
    titles = [Cells(row.where, [": ".join(row.filled), *blanks]) for row in rows[: -len(wide)]]
    columns = enumerate(zip(*(row.cells for row in wide), strict=True), 1)
    return titles + [Cells(f"{wide[0].where}, column {n}", list(cells)) for n, cells in columns]


def as_tens_and_units(rows: list[Cells]) -> list[Cells]:
    """Give one column of rolls to a d66 or the like that has a column a die, or is a square."""
    if not rows or len(rows[0].cells) < 3:
        return rows
    tens, units = rows[-1].cells[0], _faces(len(rows[0].cells) - 1)
    if re.fullmatch("[3468]", tens) and len(rows) > (sides := int(tens)):
        *above, header = rows[:-sides]
        firsts = [row.cells[0] for row in rows[-sides:]]
        if header.cells[1:] == units and firsts == _faces(sides):
            listed = [
                Cells(row.where, [row.cells[0] + face, text])
                for row in rows[-sides:]
                for face, text in zip(units, row.cells[1:], strict=True)
            ]
            return [*(Cells(row.where, [" ".join(row.filled), ""]) for row in above), *listed]
    # A merged cell holds the first die only once.
    last = next((row.cells[0] for row in rows[::-1] if row.cells[0]), ""), rows[-1].cells[1]
    pairs = _pairs_to(*last) if all(re.fullmatch("[3468]", each) for each in last) else []
    if 0 < len(pairs) <= len(rows):
        above, body = rows[: -len(pairs)], list(zip(rows[-len(pairs) :], pairs, strict=True))
        if all(row.cells[0] in (a, "") and row.cells[1] == b for row, (a, b) in body):
            heads = [("d" + "".join(last) if row.cells[1] else row.cells[0], row) for row in above]
            return [
                Cells(row.where, [first, *row.cells[2:]])
                for first, row in (*heads, *((a + b, row) for row, (a, b) in body))
            ]
    return rows
