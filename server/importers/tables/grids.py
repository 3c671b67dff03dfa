"""Finds random tables in rows of cells, from CSV, a workbook, Markdown or a web page."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from rollbook.domain.errors import Invalid, TooLarge, excerpt
from rollbook.server.importers.tables.assembly import Draft, DraftRow
from rollbook.server.importers.tables.cells import (
    HOW_MANY,
    RESULT,
    ROLL_LABEL,
    Cells,
    headed_draft,
    is_blank,
    names_dice,
    row_text,
)
from rollbook.server.importers.tables.respelling import as_tens_and_units, transposed_if_across
from rollbook.server.importers.tables.rolls import (
    DateForRange,
    Roll,
    RollRange,
    read_roll,
    split_dice,
)
from rollbook.server.importers.tables.unnumbered import unnumbered
from rollbook.server.importers.tables.variants import (
    variants_by_results,
    variants_by_rolls,
    with_rolls,
)
from rollbook.server.importers.text.markup import unwrapped

_MOST_COLUMNS = 200
_LOW = re.compile(r"(?:\w+[ _])?(?:low|min(?:imum)?|from|start)(?:[ _]\w+)?", re.IGNORECASE)
_NO_ROLLS = re.compile(r"weight|a?ac|hd|hp|ml|morale|xp|cost|price", re.IGNORECASE)
_HIGH = re.compile(r"(?:\w+[ _])?(?:high|max(?:imum)?|to|end)(?:[ _]\w+)?", re.IGNORECASE)


def drafts_in(grid: list[Cells], warnings: list[str], *, headed: bool = False) -> list[Draft]:
    """Find the tables in a grid of cells.

    `headed` says that the first row of several cells is known to be a header.
    """
    rows = [row for row in grid if row.filled]
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    if len(used) > _MOST_COLUMNS:
        raise TooLarge(f"A table may have at most {_MOST_COLUMNS} columns")
    rows = [
        Cells(row.where, [row.cells[at] if at < len(row.cells) else "" for at in used])
        for row in rows
    ]
    rows = with_rolls(as_tens_and_units(transposed_if_across(rows)))
    if variants := variants_by_rolls(rows):
        return [
            replace(draft, variant=variant)
            for variant, grid in variants
            for draft in drafts_in(grid, warnings, headed=True)
        ]
    column = _roll_column(rows)
    if column is None:
        if 2 * sum(all(map(read_roll, row.filled)) for row in rows) > len(rows):
            raise Invalid(f"{rows[0].where}: the table has rolls, but no results")
        return unnumbered(rows, headed, warnings)
    drafts: list[Draft] = []
    for above, body in _blocks(rows, column, warnings):
        for draft in _drafts(above, body, column, warnings):
            earlier = next((each for each in drafts[::-1] if each.variant == draft.variant), None)
            if earlier and _continues(earlier, draft):
                earlier.entries += draft.entries
            else:
                drafts.append(draft)
    return drafts


def _roll_column(rows: list[Cells]) -> int | None:
    """Find the column of rolls: by its header, or else the first with consecutive numbers."""
    found = []
    top = takewhile(lambda row: len(row.filled) < 2 or not any(map(read_roll, row.cells)), rows)
    headers = [row for row in top if len(row.filled) > 1]
    for at in range(len(rows[0].cells) if rows else 0):
        cells = [row.cells[at] for row in rows if row.cells[at] and len(row.filled) > 1]
        rolls = [roll for cell in cells if (roll := read_roll(cell))]
        if not rolls or 2 * len(rolls) < len(cells) - 3:
            continue
        labels = [row.cells[at] for row in headers]
        if any(map(_NO_ROLLS.fullmatch, labels)):
            continue
        if any(names_dice(label) or _LOW.fullmatch(label) for label in labels):
            found.append((0, 0, at))
        elif _mostly_consecutive(rolls):
            found.append((1 if any(map(ROLL_LABEL.fullmatch, labels)) else 2, -len(rolls), at))
        elif at == 0 and 2 * len(set(rolls)) > len(cells):
            found.append((3, 0, at))
    return min(found)[-1] if found else None


def _mostly_consecutive(rolls: list[Roll]) -> bool:
    spans = sorted({roll for roll in rolls if isinstance(roll, RollRange)})
    steps = [after.low == before.high + 1 for before, after in pairwise(spans)]
    return 2 * sum(steps) > len(steps) and (len(spans) == len(rolls) or rolls[:2] == spans[:2])


def _blocks(
    rows: list[Cells], column: int, warnings: list[str]
) -> Iterator[tuple[list[Cells], list[Cells]]]:
    """Yield each run of numbered rows, with the titles and header above it."""
    above: list[Cells] = []
    body: list[Cells] = []
    loose: list[Cells] = []
    first = None
    for row in rows:
        cell = row.cells[column]
        roll = read_roll(cell)
        if roll is None:
            (loose if body else above).append(row)
            continue
        again = isinstance(roll, RollRange) and roll.low == first and len(body) > 1
        if any(_is_header(each, column, above) for each in loose) or (again and loose):
            wrapped = _leading_wraps(loose, column)
            yield above, body + loose[:wrapped]
            above, body, loose = loose[wrapped:], [], []
        for each in loose:
            if each.cells[column] and (len(each.filled) > 1 or len(each.cells[column]) < 3):
                raise _not_a_roll_error(each, column)
        if not body:
            first = roll.low if isinstance(roll, RollRange) else None
        body += [*loose, row]
        loose = []
    wrapped = _leading_wraps(loose, column)
    for each in loose[wrapped:]:
        if len(each.filled) > 1 and re.match(r"\d", each.cells[column]):
            raise _not_a_roll_error(each, column)
        warnings.append(_left_out_warning(each))
    yield above, body + loose[:wrapped]


def _left_out_warning(row: Cells) -> str:
    return f"{row.where}: left out {excerpt(' '.join(row.filled))}, which has no roll"


def _not_a_roll_error(row: Cells, column: int) -> Invalid:
    cell = excerpt(row.cells[column])
    return Invalid(f"{row.where}: {cell} is not a roll. Write a number or a range, as in 3 or 4-6")


def _leading_wraps(loose: list[Cells], column: int) -> int:
    """How many of the rows after the last roll still belong to it."""
    for count, row in enumerate(loose):
        if re.fullmatch(r"(?i)(?:total|sum)s?:?", row.filled[0]):
            return count
        if row.cells[column] and not (len(row.filled) == 1 and row.cells[column][0].islower()):
            return count
    return len(loose)


def _is_header(row: Cells, column: int, above: list[Cells]) -> bool:
    cell = row.cells[column]
    repeated = any(row.cells == earlier.cells for earlier in above[-3:])
    return repeated or names_dice(cell) or bool(ROLL_LABEL.fullmatch(cell))


def _header(above: list[Cells], column: int, warnings: list[str]) -> Cells | None:
    wide = [row for row in above if len(row.filled) > 1]
    known = [r for r in wide if _is_header(r, column, []) or any(map(RESULT.fullmatch, r.cells))]
    header = known[-1] if known else wide[-1] if wide else None
    if header is None:
        return None
    if (
        not known
        and re.match(r"\d", header.cells[column])
        and not split_dice(header.cells[column])[0]
    ):
        raise _not_a_roll_error(header, column)
    for row in above[above.index(header) + 1 :]:
        if re.search(r"\w", "".join(row.cells)):
            if len(row.filled) > 1:
                raise _not_a_roll_error(row, column)
            warnings.append(_left_out_warning(row))
    return header


def _drafts(
    above: list[Cells], body: list[Cells], column: int, warnings: list[str]
) -> Iterator[Draft]:
    """Yield the table in a block of rows, or the several that stand side by side."""
    header = _header(above, column, warnings)
    width = len(body[0].cells)
    labels = header.cells if header else [""] * width
    starts = [
        column,
        *(
            at
            for at in range(column + 2, width)
            if _is_another_roll_column(labels, body, column, at)
        ),
    ]
    for start, end in pairwise([*starts, width]):
        draft = headed_draft(above[: above.index(header)] if header else above)
        dice, words = split_dice(labels[start])
        if header and dice:
            draft.dice, draft.dice_where = dice, header.where
        texts = [at for at in range(0 if start == column else start, end) if at != start]
        # An unlabelled count to the left is a spreadsheet's or a data frame's row number.
        texts = [at for at in texts if at > start or not _is_index(labels[at], body, at)]
        high = next((at for at in texts if _HIGH.fullmatch(labels[at])), None)
        if high is not None and _LOW.fullmatch(labels[start]):
            texts.remove(high)
        else:
            high = None
        for variant, columns in variants_by_results(labels, texts):
            heading = (dice and words) or next((labels[at] for at in texts if not variant), "")
            # A figure under `Level 2` is how many appear there.
            own = [
                "No." if variant and at == columns[0] else each for at, each in enumerate(labels)
            ]
            entries = _entries(body, own, (start, high), columns, warnings)
            if variant:
                for entry in entries:
                    entry.text = "Nothing" if is_blank(entry.text) else entry.text
            yield replace(draft, column=heading, variant=variant, entries=entries)


def _entries(
    body: list[Cells],
    labels: list[str],
    rolls: tuple[int, int | None],
    texts: list[int],
    warnings: list[str],
) -> list[DraftRow]:
    """Make a table's rows from the cells of its body.

    `rolls` is the column of the rolls, and that of their high ends if those have one.
    """
    start, high = rolls
    entries: list[DraftRow] = []
    for row in body:
        cell = row.cells[start]
        roll = read_roll(cell)
        if high is not None and row.cells[high]:
            top = read_roll(row.cells[high])
            if not (isinstance(roll, RollRange) and isinstance(top, RollRange)):
                raise _not_a_roll_error(row, high if isinstance(roll, RollRange) else start)
            roll = RollRange(roll.low, top.high)
        text = row_text(
            [(labels[at], _count_from_date(row, at, labels[at], warnings)) for at in texts]
        )
        if roll:
            entries.append(DraftRow(row.where, roll, text))
        elif entries:
            entries[-1].text = unwrapped(entries[-1].text, f"{cell} {text}".strip())
    return entries


def _count_from_date(row: Cells, at: int, label: str, warnings: list[str]) -> str:
    """Return a cell, restoring a number appearing such as 2-8 that was turned into a date."""
    cell = row.cells[at]
    if not (HOW_MANY.fullmatch(label) and isinstance(date := read_roll(cell), DateForRange)):
        return cell
    ranges = [f"{span.low}-{span.high}" for span in date.readings]
    sure = len(ranges) == 1
    outcome = f"read as {ranges[0]}" if sure else "left as it is"
    warnings.append(
        f"{row.where}: {excerpt(cell)} looks like a range turned into a date; {outcome}"
    )
    return ranges[0] if sure else cell


def _is_index(label: str, body: list[Cells], at: int) -> bool:
    return label.lower() in ("", "id", "index") and all(r.cells[at].isdecimal() for r in body)


def _is_another_roll_column(labels: list[str], body: list[Cells], column: int, at: int) -> bool:
    """Whether a further column holds rolls too, as when a book prints 1-10 beside 11-20."""
    rolls = [read_roll(row.cells[at]) for row in body if row.cells[at]]
    if not rolls or None in rolls or at + 1 == len(labels):
        return False
    if labels[at]:
        return names_dice(labels[at]) or labels[at] == labels[column]
    return _mostly_consecutive([roll for roll in rolls if roll]) and len(set(rolls)) == len(rolls)


def _continues(earlier: Draft, later: Draft) -> bool:
    last, first = earlier.entries[-1].roll, later.entries[0].roll
    if not (isinstance(last, RollRange) and isinstance(first, RollRange)):
        return False
    return first.low > last.high and later.dice in (None, earlier.dice)
