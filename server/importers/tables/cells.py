"""Rows of cells, and what their headings and further columns mean."""

import re
from typing import NamedTuple

from rollbook.server.importers.tables.assembly import Draft
from rollbook.server.importers.tables.rolls import split_dice
from rollbook.server.importers.text.markup import DASHES

ROLL_LABEL = re.compile(r"(?:dic?e[ _])?(?:roll|range)s?|dic?e|#|no\.?|nr\.?|n|num(?:ber)?|%", re.I)
HOW_MANY = re.compile(
    r"(?:(?:number|no\.?|#) ?)?(?:app(?:earing|\.)?)?|count|qty|quantity|na", re.I
)
NO_TITLE = re.compile(
    r"^(?:source|exported|author|credit|by|date|version|notes?|licen[cs]e): |\.$|.{100}|^\W*$",
    re.IGNORECASE,
)
"""A remark such as `Source: my notebook`, or a sentence."""
RESULT = re.compile(
    r"(?:result|text|description|entry|entrie|outcome|effect|name|item|encounter|monster|event"
    r"|creature|rumou?r|detail|note)s?",
    re.IGNORECASE,
)
"""What the column of results is usually headed."""


class Cells(NamedTuple):
    where: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def is_blank(cell: str) -> bool:
    """Whether a cell is empty or only a dash, as books print for nothing."""
    return not cell.strip(f"-{DASHES}")


def names_dice(cell: str) -> bool:
    dice, words = split_dice(cell)
    return bool(dice) and (
        not words or bool(ROLL_LABEL.fullmatch(words) or RESULT.fullmatch(words))
    )


def headed_draft(above: list[Cells]) -> Draft:
    """Start a draft with the name and dice found in the lines above a table's header."""
    draft = Draft()
    for row in above:
        if len(row.filled) == 1 and not NO_TITLE.search(text := row.filled[0].lstrip("# ")):
            dice, words = split_dice(re.sub(r"(?i)^(?:name|title): ", "", text))
            if dice and not draft.dice:
                draft.dice, draft.dice_where = dice, row.where
            draft.name = draft.name or words
    return draft


def row_text(cells: list[tuple[str, str]]) -> str:
    """Join several columns as one text. A bare figure keeps its label, to mean something."""
    filled = [(label, cell) for label, cell in cells if cell]
    filled = [each for each in filled if not is_blank(each[1])] or filled[:1]
    count, parts, figures = "", [], []
    for label, cell in filled:
        figure = len(filled) > 1 and label and not re.search(r"[^\W\d]{2}", cell)
        if figure and not count and HOW_MANY.fullmatch(label):
            count = f"{cell} "
        elif figure:
            figures.append(f"{label}: {cell}")
        else:
            parts.append(cell)
    return count + " — ".join(parts + figures)
