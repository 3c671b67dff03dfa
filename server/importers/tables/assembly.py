"""Makes random tables of the rows that a reader found, and checks them against their dice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rollbook.domain.dice.bounds import bounds
from rollbook.domain.dice.expression import Pool
from rollbook.domain.dice.notation import parse
from rollbook.domain.errors import Invalid, Rejection, TooLarge, excerpt
from rollbook.domain.material import Material, TablePlan
from rollbook.domain.material.fields import PREPARED_DICE
from rollbook.domain.material.tables import MOST_ROWS
from rollbook.server.importers.result import Reading, validated
from rollbook.server.importers.tables.digit_dice import digit_dice, digit_totals
from rollbook.server.importers.tables.rolls import DateForRange, Roll, RollRange
from rollbook.server.importers.text.markup import title

USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
_LONGEST_ROW = 10_000
_TO_A_BLOCK = re.compile(r"\[\^(?!\d+\])([\w-]{1,78})\]")


@dataclass
class DraftRow:
    where: str
    """Such as `Line 4`."""
    roll: Roll | None
    text: str


@dataclass
class Draft:
    """A table as its file has it. Either every entry has a roll, or none does."""

    name: str = ""
    column: str = ""
    """The heading of its results, which names it if nothing else does."""
    variant: str = ""
    """Which of several tables under one name it is, such as `Night`."""
    anchor: str = ""
    """The id of its block in a wiki, by which rows of other tables link to it."""
    dice: str | None = None
    dice_where: str = ""
    entries: list[DraftRow] = field(default_factory=list)


def read_tables(drafts: list[Draft], name: str, format: str, warnings: list[str]) -> Reading:
    """Build the `Reading` of some drafts. `name`, the file's, serves a table that has none."""
    if not drafts:
        raise Invalid("Found no table, dungeon or stat line. A table needs at least two rows")
    tables: dict[str, TablePlan] = {}
    fitting, anchors = {}, {}
    for draft in drafts:
        column = (
            "" if re.fullmatch(r"(?i)results?|text|description", draft.column) else draft.column
        )
        names = (name, column) if len(drafts) == 1 else (column, name)
        called = title(draft.name or names[0] or names[1])
        if draft.variant:
            stem = title(draft.name or name or column)[:50]
            called = title(f"{stem} ({draft.variant})" if stem else draft.variant)
        wanted = called = called or "Random table"
        copy = 1
        while called.casefold() in tables:
            called = f"{wanted[:72]} {(copy := copy + 1)}"
        tables[called.casefold()], better = build_table(draft, called, warnings)
        if better:
            fitting[called] = better
        anchors[draft.anchor] = called
    for key, table in tables.items():
        tables[key] = _with_links_named(table, anchors)
    first = next(iter(tables.values())).name
    first = first.removesuffix(f" ({drafts[0].variant})")
    whole = {"name": first if len(tables) == 1 else title(name) or first}
    material = validated(Material, whole | {"tables": list(tables.values())}, "the tables")
    return Reading(
        kind="table", format=format, warnings=warnings, material=material, fitting_dice=fitting
    )


def _with_links_named(table: TablePlan, anchors: dict[str, str]) -> TablePlan:
    """Have a link to a block, `[^id]`, name its table. One in another note goes by its id."""

    def named(link: re.Match[str]) -> str:
        return f"[{anchors.get(link[1], link[1])}]"

    rows = [
        row.model_copy(update={"text": _TO_A_BLOCK.sub(named, row.text)[:_LONGEST_ROW]})
        for row in table.rows
    ]
    return table.model_copy(update={"rows": rows})


def build_table(draft: Draft, name: str, warnings: list[str]) -> tuple[TablePlan, str | None]:
    """Return the checked table, and the dice that would fit it if its own do not."""
    if len(draft.entries) > MOST_ROWS:
        raise TooLarge(f"A table may have at most {MOST_ROWS:,} rows")
    if not any(entry.text for entry in draft.entries):
        raise Invalid(f"{draft.entries[0].where}: the table has rolls, but no results")
    for entry in draft.entries:
        if len(entry.text) > _LONGEST_ROW:
            raise TooLarge(f"{entry.where}: a row may have at most {_LONGEST_ROW:,} characters")
        if not entry.text:
            warnings.append(f"{entry.where}: the row has no text")
    dice = _stated_dice(draft, warnings)
    totals = _totals(dice) if dice else None
    numbered = draft.entries[0].roll is not None
    spans = (
        _stated_ranges(draft, totals, warnings)
        if numbered
        else _ranges_by_position(draft, totals, warnings)
    )
    rows = sorted(zip(spans, draft.entries, strict=True), key=lambda row: row[0].low)
    fitting = _dice_for(spans)
    misfit = _misfit(spans, totals) if totals else None
    if misfit:
        warnings.append(f"{draft.dice_where}: {dice} {misfit}; {fitting} would fit")
    warnings.extend(_gaps_and_overlaps(rows, totals if totals and not misfit else _totals(fitting)))
    plans = [{"low": span.low, "high": span.high, "text": entry.text} for span, entry in rows]
    table = validated(TablePlan, {"name": name, "dice": dice or fitting, "rows": plans}, name)
    return table, fitting if misfit else None


def _stated_dice(draft: Draft, warnings: list[str]) -> str | None:
    if not draft.dice:
        return None
    try:
        expression = parse(draft.dice, PREPARED_DICE)
    except Rejection as error:
        warnings.append(
            f"{draft.dice_where}: cannot roll {excerpt(draft.dice)}, so the dice come from the "
            f"rows. {error.message}"
        )
        return None
    # A d44 is one die, unless the rolls show that it is two.
    spans = [entry.roll for entry in draft.entries if isinstance(entry.roll, RollRange)]
    digits = digit_dice(spans) if spans else None
    if digits and str(expression) == f"1d{max(span.high for span in spans)}":
        return digits
    # Sixty-six rows in a run are for one die, and not for two read as tens and units.
    if str(expression) == "1d66" and len(draft.entries) == 66:
        return None
    return str(expression).replace(" ", "")


def _totals(dice: str) -> Sequence[int]:
    if totals := digit_totals(dice):
        return totals
    term = parse(dice, PREPARED_DICE).term
    if isinstance(term, Pool) and term == Pool(1, term.die):
        return term.die.values
    if dice == _one_die(66):
        return range(1, 67)
    low, high = bounds(term, PREPARED_DICE)
    return range(low, high + 1)


def _one_die(sides: int) -> str:
    return f"1d{sides + 1}rr{sides + 1}" if sides in (66, 666) else f"1d{sides}"


def _dice_for(spans: list[RollRange]) -> str:
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    if digits := digit_dice(spans):
        return digits
    if 1 < low <= 10 and high % low == 0 and high // low in USUAL_DICE[2:]:
        return f"{low}d{high // low}"
    return _one_die(high - low + 1) + (f"{low - 1:+d}" if low != 1 else "")


def _ranges_by_position(
    draft: Draft, totals: Sequence[int] | None, warnings: list[str]
) -> list[RollRange]:
    """Number the rows of a table that has no number column."""
    count = len(draft.entries)
    if totals and len(totals[: count + 1]) == count:
        return [RollRange(total, total) for total in totals]
    if not totals and count not in USUAL_DICE:
        first = draft.entries[0]
        warnings.append(
            f"{first.where}: no row is numbered, so each of the {count} is one face of a die. "
            f"If {excerpt(first.text)} is a title, end it with a colon"
        )
    return [RollRange(number, number) for number in range(1, count + 1)]


def _stated_ranges(
    draft: Draft, totals: Sequence[int] | None, warnings: list[str]
) -> list[RollRange]:
    spans: list[RollRange] = []
    for entry in draft.entries:
        roll = entry.roll
        if not isinstance(roll, RollRange):
            roll = _range_from_date(entry, draft.entries, totals, warnings)
        if roll.high < roll.low:
            raise Invalid(f"{entry.where}: the range {roll.low}-{roll.high} runs backwards")
        if roll == RollRange(0, 0) and spans and spans[-1].high in (9, 99, 999):
            roll = RollRange(spans[-1].high + 1, spans[-1].high + 1)  # The 0 on a d10.
        if totals and roll.open < 0:
            roll = roll._replace(low=min(roll.low, totals[0]))
        if totals and roll.open > 0:
            roll = roll._replace(high=max(roll.high, totals[-1]))
        spans.append(roll)
    return spans


def _range_from_date(
    entry: DraftRow, entries: list[DraftRow], totals: Sequence[int] | None, warnings: list[str]
) -> RollRange:
    """Return the one range that a date can stand for, given the rows on both sides."""
    assert isinstance(entry.roll, DateForRange)
    sure = [each.roll for each in entries if isinstance(each.roll, RollRange)]
    dates = [
        each.roll for each in entries if isinstance(each.roll, DateForRange) and each is not entry
    ]
    others = sure + [span for each in dates for span in each.readings]

    def fills(span: RollRange) -> bool:
        if any(other.low <= span.high and span.low <= other.high for other in sure):
            return False
        below = {other.high for other in others if other.high < span.low}
        above = {other.low for other in others if other.low > span.high}
        return (span.low - 1 in below if below else not totals or span.low == totals[0]) and (
            span.high + 1 in above if above else not totals or span.high == totals[-1]
        )

    fitting = sorted(filter(fills, entry.roll.readings))
    became = f"{entry.where}: {excerpt(entry.roll.shown)} looks like a range turned into a date"
    if len(fitting) != 1:
        doubt = " or ".join(map(_range_text, fitting))
        raise Invalid(
            f"{became}, {f'and could be {doubt}' if doubt else 'but no reading fills the gap'}. "
            "Format the column as text, and type the range again"
        )
    warnings.append(f"{became}; read as {_range_text(fitting[0])}")
    return fitting[0]


def _misfit(spans: list[RollRange], totals: Sequence[int]) -> str | None:
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    # An open end is there for modifiers, so it may lie beyond the dice.
    opens = {span.open for span in spans}
    if (low == totals[0] or (low < totals[0] and -1 in opens)) and (
        high == totals[-1] or (high > totals[-1] and 1 in opens)
    ):
        return None
    return f"rolls {totals[0]} to {totals[-1]}, but the rows run from {low} to {high}"


def _gaps_and_overlaps(
    rows: list[tuple[RollRange, DraftRow]], totals: Sequence[int]
) -> Iterator[str]:
    reach, reacher = rows[0]
    for span, entry in rows[1:]:
        if span.low <= reach.high:
            shared = _range_text(RollRange(span.low, min(span.high, reach.high)))
            yield f"{entry.where}: overlaps {reacher.where.lower()} at {shared}"
        elif span.low > reach.high + 1:
            between = range(reach.high + 1, span.low)
            for rolled, run in groupby(between, totals.__contains__):
                if rolled and (missing := list(run)):
                    gap = _range_text(RollRange(missing[0], missing[-1]))
                    yield f"{entry.where}: a gap before this row, as no row has {gap}"
        if span.high > reach.high:
            reach, reacher = span, entry


def _range_text(span: RollRange) -> str:
    return str(span.low) if span.low == span.high else f"{span.low}-{span.high}"
