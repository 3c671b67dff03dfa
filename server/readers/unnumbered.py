"""Finds a random table in rows that have no rolls."""

import re

from rollbook.server.readers.cells import RESULT, Cells, headed_draft, joined, names_dice
from rollbook.server.readers.rolls import Span, split_dice
from rollbook.server.readers.tables import Draft, Entry


def unnumbered(rows: list[Cells], headed: bool, warnings: list[str]) -> list[Draft]:
    wide = sum(len(row.filled) > 1 for row in rows) * 2 > len(rows)
    header = next((row for row in rows[:5] if len(row.filled) > 1), None) if wide else None
    start = rows.index(header) if header else 0
    if not wide:
        known = (at for at, row in enumerate(rows[:4]) if RESULT.fullmatch(row.filled[0]))
        start = next(known, 0)
        header = rows[start] if rows else None
    if header and (headed or any(map(RESULT.fullmatch, header.cells))):
        start += 1
    else:
        header = None
        start += bool(rows) and not wide and _is_title(rows[0].filled[0], len(rows) - 1)
    draft = headed_draft([row for row in rows[:start] if row is not header])
    labels = header.cells if header else [""] * len(rows[0].cells if rows else ())
    draft.column = next((label for label in labels if label.lower() not in ("", "weight")), "")
    weights = next((at for at, label in enumerate(labels) if label.lower() == "weight"), None)
    if weights is not None and not all(
        re.fullmatch(r"[1-9]\d{0,3}", row.cells[weights]) for row in rows[start:]
    ):
        weights = None
    reach = 0
    for row in rows[start:]:
        cells = list(zip(labels, row.cells, strict=True))
        roll = None
        if weights is not None:
            roll = Span(reach + 1, reach := reach + int(cells.pop(weights)[1]))
        draft.entries.append(Entry(row.where, roll, joined(cells)))
    if weights is not None:
        warnings.append(f"{rows[start - 1].where}: read {labels[weights]} as each row's chances")
    return [draft] if len(draft.entries) > 1 else []


def _is_title(text: str, rows: int) -> bool:
    """`d6 Omens` is a title, but `1d6 wolves` is a row unless six more follow it."""
    dice, _ = split_dice(text)
    if text.endswith(":") or text.startswith("# ") or names_dice(text):
        return True
    if not dice:
        return False
    return dice == f"1d{rows}" or bool(
        re.search(r"(?i)^roll\b|\(\d?d\d+\)$|^d\d+ (?-i:[A-Z])", text)
    )
