"""Rewrites rolls whose meaning shows only in the table as a whole."""

import re
from itertools import product

from rollbook.server.readers.cells import Cells
from rollbook.server.readers.text import DASHES, Line

_FACES = list("123456")
_PAIRS = list(product(_FACES, repeat=2))
_PAIR = re.compile(rf"(\W{{0,3}})([1-6]) ?[-./: {DASHES}] ?([1-6])(?!\w)")
_PERCENT = re.compile(rf"^(\W{{0,3}}\d{{1,3}})%?( ?[-{DASHES}] ?\d{{1,3}})? ?%")


def respelt(lines: list[Line]) -> list[Line]:
    """A d66 written `1-1` to `6-6`, and a d100 written `01-25%`."""
    pairs = [found.groups()[1:] for line in lines if (found := _PAIR.match(line.text))]
    if pairs == _PAIRS:
        return [Line(n, re.sub(f"^{_PAIR.pattern}", r"\1\2\3", text)) for n, text in lines]
    # With no range among them, percentages are chances and not rolls.
    if any((found := _PERCENT.match(line.text)) and found[2] for line in lines):
        return [Line(n, _PERCENT.sub(r"\1\2", text)) for n, text in lines]
    return lines


def as_d66(rows: list[Cells]) -> list[Cells]:
    """A d66 whose two dice have a column each, or head the rows and columns of a square."""
    if len(rows) >= 7 and len(rows[0].cells) == 7:
        *above, header = rows[:-6]
        if header.cells[1:] == [row.cells[0] for row in rows[-6:]] == _FACES:
            listed = [
                Cells(row.where, [row.cells[0] + face, text])
                for row in rows[-6:]
                for face, text in zip(_FACES, row.cells[1:], strict=True)
            ]
            return [*(Cells(row.where, [" ".join(row.filled), ""]) for row in above), *listed]
    if len(rows) >= 36 and len(rows[0].cells) > 2:
        above, body = rows[:-36], list(zip(rows[-36:], _PAIRS, strict=True))
        # A merged cell holds the first die only once.
        if all(row.cells[0] in (a, "") and row.cells[1] == b for row, (a, b) in body):
            heads = [("d66" if row.cells[1] else row.cells[0], row) for row in above]
            return [
                Cells(row.where, [first, *row.cells[2:]])
                for first, row in (*heads, *((a + b, row) for row, (a, b) in body))
            ]
    return rows
