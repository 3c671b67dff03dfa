"""Finds a random table in rows that have no rolls."""

import re

from rollbook.domain.errors import excerpt
from rollbook.server.importers.tables.assembly import USUAL_DICE, Draft, DraftRow
from rollbook.server.importers.tables.cells import RESULT, Cells, headed_draft, names_dice, row_text
from rollbook.server.importers.tables.rolls import RollRange, split_dice

_CHANCES = re.compile(r"weight|chance|probability", re.IGNORECASE)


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
    elif header and wide and _looks_like_header(header, rows[start + 1 :]):
        warnings.append(f"{header.where}: read {excerpt(', '.join(header.filled))} as a header")
        start += 1
    else:
        header = None
        start += bool(rows) and not wide and _is_title(rows[0].filled[0], rows[1:])
    draft = headed_draft([row for row in rows[:start] if row is not header])
    labels = header.cells if header else [""] * len(rows[0].cells if rows else ())
    draft.column = next((label for label in labels if label and not _CHANCES.fullmatch(label)), "")
    weights = _weight_column(labels, rows[start:])
    reach = 0
    for row in rows[start:]:
        cells = list(zip(labels, row.cells, strict=True))
        roll = None
        if weights is not None:
            roll = RollRange(reach + 1, reach := reach + int(cells.pop(weights)[1].rstrip("% ")))
        draft.entries.append(DraftRow(row.where, roll, row_text(cells)))
    if weights is not None:
        where, label = (header or rows[start]).where, labels[weights] or "the percentages"
        warnings.append(f"{where}: read {label} as each row's chances")
    return [draft] if len(draft.entries) > 1 else []


def _looks_like_header(first: Cells, rest: list[Cells]) -> bool:
    """Whether a row of short labels stands over figures, or is one too many for a die."""
    if any(re.search(r"\d", cell) or len(cell.split()) > 3 for cell in first.cells):
        return False
    columns = zip(*(row.cells for row in rest), strict=True)
    figures = any(all(re.search(r"\d", cell) for cell in column) for column in columns)
    return figures or (len(rest) in USUAL_DICE[2:] and len(rest) + 1 not in USUAL_DICE)


def _weight_column(labels: list[str], rows: list[Cells]) -> int | None:
    """Find a column that is headed as chances, or whose percentages come to 100."""
    for at, label in enumerate(labels):
        found = [re.fullmatch(r"([1-9]\d{0,3})( ?%)?", row.cells[at]) for row in rows]
        shares = [each for each in found if each]
        whole = all(each[2] for each in shares) and sum(int(each[1]) for each in shares) == 100
        if shares and len(shares) == len(rows) and (whole or _CHANCES.fullmatch(label)):
            return at
    return None


def _is_title(text: str, rows: list[Cells]) -> bool:
    """Whether a first line is a title: `d6 Omens` is, `1d6 wolves` only if six others follow."""
    dice, _ = split_dice(text)
    if text.endswith(":") or text.startswith("# ") or names_dice(text):
        return True
    if not dice:
        return False
    alike = text[0].isdigit() and any(re.match(r"\dd\d", row.filled[0]) for row in rows)
    return (dice == f"1d{len(rows)}" and not alike) or bool(
        re.search(r"(?i)^roll\b|\(\d?d\d+\)$|^d\d+ (?-i:[A-Z])", text)
    )
