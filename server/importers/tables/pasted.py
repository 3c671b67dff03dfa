"""Finds random tables in text copied from a book or a blog."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from rollbook.domain.errors import Invalid, excerpt
from rollbook.server.importers.tables.assembly import Draft, DraftRow
from rollbook.server.importers.tables.cells import HOW_MANY, RESULT, Cells
from rollbook.server.importers.tables.digit_dice import next_ten
from rollbook.server.importers.tables.figures import label_figures
from rollbook.server.importers.tables.grids import drafts_in
from rollbook.server.importers.tables.rolls import ROLL, RollRange, read_roll, split_dice
from rollbook.server.importers.text.markdown import without_markdown
from rollbook.server.importers.text.markup import DASHES, Line, plain, unwrapped

_BULLET = re.compile(rf"[-*+•◦▪‣·●{DASHES}] +")
_MARK = rf"\.?[.):\]](?!\d)|\t| ?[-={DASHES}](?= |[^\W\d])"
_NUMBERED = re.compile(
    rf"[(\[#]?(?P<roll>[-−]?{ROLL})(?:(?P<mark>{_MARK})|(?= |$)) *(?P<text>.*)", re.I
)
_DASHED = re.compile(rf"(\d{{1,4}}(?:[-{DASHES}]\d{{1,4}})?) [-{DASHES}] (.+)")
_IN_A_RUN = re.compile(
    rf"(?<!\S)\(?(\d+)(?:[-{DASHES}](\d+))?(?:[.):]| ?=|(?<=[:;,] \d)|(?<=[:;,] \d.\d)) "
)
_COUNT_LAST = re.compile(rf"^(\D+) (\d*d\d+(?:\+\d+)?|\d+[-{DASHES}]\d+)$")
_LEADER = re.compile(rf"^({ROLL}) ?(?:\.(?: ?\.){{3,}}|…(?: ?[.…])+) ?")
_DIVIDER = re.compile(r"[-=_*~ ]{3,}")


class _RowStart(NamedTuple):
    """A line that may begin a row."""

    at: int
    span: RollRange
    mark: str
    text: str


def numbered_drafts(lines: list[Line], warnings: list[str]) -> list[Draft]:
    """Find the tables in a numbered list. Empty if the lines are not one."""
    lines = _column_by_column(_split_one_line_list(_cleaned(_unnested(lines))))
    starts = _row_starts(lines)
    if not _is_a_list(starts, sum(bool(line.text) for line in lines)):
        return []
    drafts: list[Draft] = []
    headers: list[str] = []
    above = lines[: starts[0].at]
    for start, after in zip(starts, [*starts[1:], None], strict=True):
        if above or not drafts:
            drafts.append(_draft_from_heading(above))
            headers.append(next((line.text for line in above[::-1] if line.text), ""))
            counted = bool(re.search(rf"(?i) (?=\S)(?:{HOW_MANY.pattern})$", headers[-1]))
        draft = drafts[-1]
        below = lines[start.at + 1 : after.at if after else None]
        first = draft.entries[0].roll if draft.entries else start.span
        assert isinstance(first, RollRange)
        if after and _starts_new_table(start, after, first, below):
            below, above = _split_after_row(below, bool(start.text))
            above = above or [Line(lines[after.at].number, "")]
        elif after:
            # A header that is repeated on the next page is no part of a row.
            heading = {line.text for line in lines[: starts[0].at][-5:]}
            below, above = [line for line in below if line.text not in heading], []
        else:
            below, rest = _split_after_row(below, bool(start.text), last=True)
            # If no other row wraps, a line that begins afresh is the page going on.
            if start.text and len(starts) > 2 and start.at - starts[0].at == len(starts) - 1:
                wraps = len(list(takewhile(lambda line: not line.text[:1].isupper(), below)))
                below, rest = below[:wraps], below[wraps:] + rest
            if rest := [line for line in rest if line.text]:
                left = excerpt(rest[0].text)
                warnings.append(f"Line {rest[0].number}: left out {left} and what follows it")
        entry = DraftRow(f"Line {lines[start.at].number}", start.span, start.text)
        for line in below:
            if line.text.isdecimal() and entry.text:
                warnings.append(f"Line {line.number}: left out {line.text}, as a page number")
            else:
                entry.text = unwrapped(entry.text, line.text)
        entry.text = plain(entry.text)
        if counted:
            entry.text = _COUNT_LAST.sub(r"\1 (\2)", entry.text)
        draft.entries.append(entry)
    for draft, header in zip(drafts, headers, strict=True):
        _split_two_columns(draft)
        label_figures(draft, header, warnings)
    return drafts


def unnumbered_drafts(lines: list[Line], warnings: list[str], *, bulleted: bool) -> list[Draft]:
    """Read a list with no numbers: a row to a bullet or else, unless `bulleted`, to a line."""
    bullets = {line.number for line in lines if _BULLET.match(line.text.lstrip())}
    if bulleted and len(bullets) < 2:
        return []
    rows: list[Cells] = []
    lines = _cleaned(lines)
    filled = [line for line in lines if line.text]
    gaps = [after.number - before.number > 1 for before, after in pairwise(filled)]
    for at, line in enumerate(filled):
        where, text = f"Line {line.number}", plain(line.text)
        if len(bullets) > 1 and line.number not in bullets:
            if line.number > min(bullets):
                rows[-1].cells[0] = unwrapped(rows[-1].cells[0], text)
            elif not rows:
                rows.append(Cells(where, [f"{text}:"]))
        elif at == 0 and len(gaps) > 1 and gaps[0] and not any(gaps[1:]):
            rows.append(Cells(where, [f"{text}:"]))  # It stands apart, so it is a title.
        else:
            rows.append(Cells(where, [text]))
    return drafts_in(rows, warnings)


def _unnested(lines: list[Line]) -> list[Line]:
    """Join an indented list that counts from 1 to the row that it belongs to."""
    kept: list[Line] = []
    outer, nested = None, False
    for number, text in lines:
        indent = len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip())
        found = _NUMBERED.match(text.strip())
        deeper = outer is not None and indent >= outer + 2
        if deeper and (nested or (found and re.match(r"0?1(?!\d)", found["roll"]))):
            nested = True
            kept[-1] = Line(kept[-1].number, f"{kept[-1].text} {text.strip()}")
        else:
            nested = False
            # A blank line may end a table, and one set further in may follow.
            outer = indent if found else outer if deeper and text.strip() else None
            kept.append(Line(number, text))
    return kept


def _cleaned(lines: list[Line]) -> list[Line]:
    cleaned = []
    for number, text in lines:
        text = re.sub(" +", " ", text).strip()
        # Chat programs number with keycaps, and books lead the eye with dots.
        text = re.sub("(?<=\\d)\ufe0f?\u20e3", "", text.replace("🔟", "10"))
        text = _LEADER.sub(r"\1 ", text)
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :]
        cleaned.append(Line(number, "" if _DIVIDER.fullmatch(text) else without_markdown(text)))
    return cleaned


def _split_one_line_list(lines: list[Line]) -> list[Line]:
    """Break up a list that was pasted as one line: `1. Rats 2. Bats 3. Cats`."""
    filled = [line for line in lines if line.text]
    if sum(bool(_NUMBERED.match(line.text)) for line in filled) > 1 or len(filled) > 20:
        return lines
    broken = []
    for number, text in lines:
        cuts, wanted = [0], 1
        for found in _IN_A_RUN.finditer(text):
            if len(found[0]) < 12 and int(found[1]) == wanted:
                cuts.append(found.start())
                wanted = int(found[2] or found[1]) + 1
        cuts = cuts if len(cuts) > 3 else [0]
        broken += [Line(number, text[a:b].strip(" ,;")) for a, b in pairwise([*cuts, None])]
    return broken


def _column_by_column(lines: list[Line]) -> list[Line]:
    """Pair up a table that was copied as all of its rolls, and then all of its results."""
    filled = [line for line in lines if line.text]
    bare = [at for at, line in enumerate(filled) if isinstance(read_roll(line.text), RollRange)]
    if len(bare) < 3 or bare[-1] - bare[0] >= len(bare):
        return lines
    rolls, results = filled[bare[0] : bare[-1] + 1], filled[bare[-1] + 1 :]
    if len(results) not in (len(rolls), len(rolls) + 1):
        raise Invalid(
            f"Line {rolls[0].number}: {len(rolls)} rolls stand apart from {len(results)} lines of "
            "results. Put each result on one line, or beside its roll"
        )
    header, results = results[: -len(rolls)], results[-len(rolls) :]
    pairs = zip(rolls, results, strict=True)
    return filled[: bare[0]] + header + [Line(a.number, f"{a.text}: {b.text}") for a, b in pairs]


def _row_starts(lines: list[Line]) -> list[_RowStart]:
    """Find the numbered lines, less those that only wrap at a number: `a pit / 10 feet deep`."""
    if dashed := _dashed_row_starts(lines):
        return dashed
    maybe: list[_RowStart] = []
    for at, line in enumerate(lines):
        found = _NUMBERED.match(line.text)
        if found and isinstance(span := read_roll(found["roll"]), RollRange):
            if span.low < 0 and maybe and maybe[-1].span.low >= 0:
                continue  # A row wraps at a modifier, as in `-1 to hit`.
            maybe.append(
                _RowStart(at, span, (found["mark"] or "").strip(" "), found["text"].strip())
            )
    if not maybe:
        return []
    if re.match(r"00(?!\d)", lines[maybe[0].at].text) and maybe[0].span.low == 100:
        maybe[0] = maybe[0]._replace(span=RollRange(0, 0))  # These dice run from 00 to 99.
    usual = Counter(start.mark for start in maybe).most_common(1)[0][0]
    if usual == "." and len(maybe) > 1 and {start.span for start in maybe} == {RollRange(1, 1)}:
        # Markdown counts for a writer who numbers every item 1.
        return [start._replace(span=RollRange(n, n)) for n, start in enumerate(maybe, 1)]
    starts: list[_RowStart] = []
    for start, after in zip(maybe, [*maybe[1:], None], strict=True):
        if (usual and start.mark == usual) or _is_a_row(start, starts, after, usual):
            starts.append(start)
    return starts


def _dashed_row_starts(lines: list[Line]) -> list[_RowStart]:
    """Find the rows of a list that runs `1 - `, `2 - `, where `3 - 4 goblins` has no range."""
    dashed = [
        _RowStart(at, span, "-", found[2])
        for at, line in enumerate(lines)
        if (found := _DASHED.match(line.text))
        and isinstance(span := read_roll(found[1]), RollRange)
    ]
    if len(dashed) < 3 or not all(_follows(a.span, b.span) for a, b in pairwise(dashed)):
        return []
    above = lines[: dashed[0].at] if dashed[0].span.low > 1 else []
    outside = above + lines[dashed[-1].at + 1 :]
    return [] if any(_NUMBERED.match(line.text) for line in outside) else dashed


def _is_a_row(
    start: _RowStart, starts: list[_RowStart], after: _RowStart | None, usual: str
) -> bool:
    if not starts:
        # A title can begin with a number too: `100 Things in a Sack`.
        return not after or after.span.low >= start.span.low or _follows(start.span, after.span)
    before = starts[-1]
    prose = start.text[:1].islower() and not before.text[:1].islower()
    skipped = bool(after and _follows(before.span, after.span))
    if _follows(before.span, start.span):
        return not (skipped and (prose or start.mark != usual or not start.text))
    if after and _follows(start.span, after.span) and not skipped:
        return True
    if start.mark != usual or prose or (before.text and not start.text):
        return False
    return not skipped or before.span.low <= start.span.low <= before.span.high


def _follows(before: RollRange, after: RollRange) -> bool:
    tens = next_ten(before.high, after.low)
    return after.low == before.high + 1 or tens or (after.low == 0 and before.high in (9, 99))


def _is_a_list(starts: list[_RowStart], lines: int) -> bool:
    """Whether these are rolls, and not amounts as in `2 wolves`, `6 rats`."""
    if len(starts) < 2:
        return False
    steps = [_follows(before.span, after.span) for before, after in pairwise(starts)]
    marked = all(start.mark for start in starts) or any(s.span.low < s.span.high for s in starts)
    begins = starts[0].span.low == 1 or len(starts) > 3
    amounts = len(starts) < 4 and all(start.text[:1].islower() for start in starts)
    stray = amounts and lines > 2 * len(starts)
    return marked or (begins and not stray and 2 * sum(steps) >= len(steps))


def _starts_new_table(
    start: _RowStart, after: _RowStart, first: RollRange, between: list[Line]
) -> bool:
    if after.span.low > start.span.low or _follows(start.span, after.span):
        return False
    headed = any(split_dice(line.text)[0] for line in between)
    return (after.span.low <= first.low and start.span.low > first.low) or headed


def _split_after_row(
    below: list[Line], has_text: bool, *, last: bool = False
) -> tuple[list[Line], list[Line]]:
    """Split the lines after a table's last number into those that end its row, and the rest."""
    for at, line in enumerate(below):
        if has_text and not line.text:
            return below[:at], below[at:]
        heading = not line.text[:1].islower() or re.match(r"d\d", line.text)
        if has_text and heading and not last and at >= len(below) - 2:
            return below[:at], below[at:]
        has_text |= bool(line.text)
    return below, []


def _draft_from_heading(above: list[Line]) -> Draft:
    """Start a draft with the name and dice found above its first row.

    The name is the nearest short line that stands before the header, or else the header.
    """
    draft = Draft()
    for line in reversed([line for line in above if line.text][-6:]):
        dice, words = split_dice(plain(line.text.lstrip("# ")))
        if dice and not draft.dice:
            draft.dice, draft.dice_where = dice, f"Line {line.number}"
        words = re.sub(r"(?i)^(?:roll|die|no\.|#)(?: |$)", "", words)
        prose = words[:1].islower() and not (dice and line.text.endswith(":"))
        if not words or len(words) > 80 or words.endswith(".") or prose:
            continue
        if RESULT.fullmatch(words.split()[0]) and not draft.column and not draft.name:
            draft.column = words if len(words.split()) == 1 else ""
            draft.name = "" if all(map(RESULT.fullmatch, words.split())) else words
            continue
        draft.name = words
        if not dice:
            break
    return draft


def _split_two_columns(draft: Draft) -> None:
    """Undo a copy that ran across two columns: `1 Rats 4 Bats`, `2 Cats 5 Owls`."""
    last = draft.entries[-1].roll
    assert isinstance(last, RollRange)
    left, right = [], []
    for entry in draft.entries:
        number = rf"0?{last.high + 1}(?:[-{DASHES}]\d{{1,3}})?" + "|00" * (last.high == 99)
        found = re.search(rf" ({number})[.):]? (?=[A-Z\d])", entry.text)
        span = read_roll(found[1]) if found else None
        if not (found and isinstance(span, RollRange)):
            break
        left.append(DraftRow(entry.where, entry.roll, entry.text[: found.start()]))
        right.append(DraftRow(entry.where, last := span, entry.text[found.end() :]))
    if len(right) >= max(2, len(draft.entries) - 1):
        draft.entries[: len(left)] = left
        draft.entries += right
