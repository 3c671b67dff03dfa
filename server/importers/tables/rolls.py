"""Reads the left-hand column of a random table, and the dice in its heading."""

import re
import unicodedata
from datetime import date, timedelta
from typing import NamedTuple

from rollbook.server.importers.text.markup import DASHES

_MONTHS = (
    *("jan|ene|gen", "feb|fév|fev", "mar|mär|mrz|mrt", "apr|avr|abr", "may|mai|mag|mei"),
    *("jun|juin|giu", "jul|juil|lug", "aug|aoû|ago", "sep|set", "oct|okt|ott|out"),
    *("nov", "dec|dez|déc|dic"),
)
_DASH = rf"(?:[-~{DASHES}]{{1,2}}|to|\.\.\.?|…)"
_OR_LESS = r"or (?:less|lower|under|below|fewer)"
_OR_MORE = r"(?:or|and) (?:more|higher|over|above|greater|up)"
ROLL = (
    rf"(?:[1-6];[1-6](?:{_DASH}[1-6])?(?!\d)|\d{{1,5}} ?{_DASH} ?\d{{1,5}}"
    rf"|\d{{1,3}}(?:(?:, ?|/| or | & )\d{{1,3}})+(?![\dd])"
    rf"|\d{{1,5}}(?:\+| {_OR_LESS}| {_OR_MORE})?|(?:[<>]=?|[≤≥]) ?\d{{1,5}})"
)
"""What a roll may look like at the start of a line."""

_DICE = re.compile(
    r"(?<![\w-])(\d{0,2})(?:[dw](?:\d{1,5}|%)(?:;1?d6)?|(?-i:dF)|(?<=\d)df)"
    r"(?: ?[-+] ?(?:\d?d)?\d{1,3}(?!\w))*(?![\w%])",
    re.IGNORECASE,
)


class RollRange(NamedTuple):
    low: int
    high: int
    open: int = 0
    """-1 for `2 or less`, and 1 for `12+`."""


class DateForRange(NamedTuple):
    """A range that a spreadsheet took for a date, and the ranges that it may have been."""

    shown: str
    readings: frozenset[RollRange]


Roll = RollRange | DateForRange


def read_roll(cell: str) -> Roll | None:
    if len(cell) > 40:
        return None
    text = unicodedata.normalize("NFKC", cell).lower().strip(" '\"=#()[]*").removesuffix(":")
    if re.fullmatch(r"\d(?:[.,]\d+)?e\+0[0-4]", text):
        text = f"{float(text.replace(',', '.')):g}"
    return _read_range(re.sub(r"(?<=\d)(?:[.,]0+|\.)$", "", text)) or _read_date(text, cell)


def _read_range(text: str) -> RollRange | None:
    if re.fullmatch(r"-?\d{1,5}", text := re.sub(f"[{DASHES}]", "-", text)):
        number = 10 ** len(text) if text in ("00", "000") else int(text)
        return None if _is_date_serial(text) else RollRange(number, number)
    if found := re.fullmatch(rf"([1-6]);([1-6])(?:{_DASH}([1-6]))?", text):
        return RollRange(int(found[1] + found[2]), int(found[1] + (found[3] or found[2])))
    if found := re.fullmatch(rf"(-?\d{{1,5}}) ?{_DASH} ?(\d{{1,5}})", text):
        low, high = int(found[1]), int(found[2])
        return RollRange(low, 10 ** len(found[1]) if high == 0 and low > 0 else high)
    if re.fullmatch(r"\d{1,3}(?:(?:, ?|/| or | & )\d{1,3})+", text):
        numbers = [int(each) for each in re.findall(r"\d+", text)]
        if numbers == list(range(numbers[0], numbers[0] + len(numbers))):
            return RollRange(numbers[0], numbers[-1])
    for way, form in (
        (-1, rf"(?:<=|≤|(<)) ?(\d{{1,5}})|(-?\d{{1,5}})(?:-| {_OR_LESS})"),
        (1, rf"(?:>=|≥|(>)) ?(\d{{1,5}})|(\d{{1,5}})(?: ?\+| {_OR_MORE})"),
    ):
        if found := re.fullmatch(form, text):
            number = int(found[2] or found[3]) + (way if found[1] else 0)
            return RollRange(number, number, way)
    return None


def _is_date_serial(text: str) -> bool:
    """Whether this is how a spreadsheet counts a day between 1930 and 2064."""
    return text.isdecimal() and len(text) == 5 and 11_000 <= int(text) < 60_000


def _read_date(text: str, shown: str) -> DateForRange | None:
    if _is_date_serial(text):
        text = str(date(1899, 12, 30) + timedelta(int(text)))
    text = re.sub(r"[ t]\d\d?:00(?::00)?(?: am)?$", "", text)
    parts = re.findall(r"\d+|[^\W\d]+", text)
    if not re.fullmatch(r"\w+(?:[-/., ]{1,2}\w+){1,2}\.?", text) or len(parts) not in (2, 3):
        return None
    months = [
        number
        for part in parts
        for number, month in enumerate(_MONTHS, 1)
        if re.match(month, part) and (len(part) <= 5 or part.endswith(("ary", "ber", "ust")))
    ]
    figures = [part for part in parts if part.isdecimal()]
    if len(months) > 1 or len(months) + len(figures) != len(parts):
        return None
    if len(parts) == 3:
        year = figures.pop(0 if len(figures[0]) == 4 else -1)
        first, second = *months, *map(int, figures)
        # With no such day, as in 11-40, the second number is taken for a year, and the day is 1.
        pairs = [(first, second)] + [(first * second, int(year) % 100)] * (1 in (first, second))
    elif months or "/" in text:
        first, second = *months, *map(int, figures)
        pairs = [(first, second % 100)]
    else:
        return None
    spans = (RollRange(*sorted((a, b or 100))) for a, b in pairs)
    return DateForRange(shown, frozenset(span for span in spans if span.low < span.high))


def split_dice(heading: str) -> tuple[str | None, str]:
    """Split a heading such as `Roll d8: Device` into its dice and its other words."""
    found = _DICE.search(heading)
    if not found:
        return None, heading
    dice = found[0].lower().replace(" ", "").replace("w", "d").replace("f", "F")
    dice = re.sub(r"d6;1?d6", "d66", dice)
    dice = re.sub(r"d(?:%|00)(?!\d)", "d100", dice if found[1] else f"1{dice}")
    before = re.sub(r"(?i)(?:\b(?:roll|dice:?)(?: an?)? ?)?[(\[]?$", "", heading[: found.start()])
    after = re.sub(r"(?i)^(?: ?\+ ?[a-z]{3}\b)?[)\]]?(?: roll\b)?", "", heading[found.end() :])
    return dice, " ".join(f"{before} {after}".split()).strip(f" :,.|()-{DASHES}")
