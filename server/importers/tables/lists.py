"""Tells a list, which can be rolled on, from prose and from what other programs write."""

import re
from itertools import pairwise

from rollbook.server.importers.tables.assembly import Draft
from rollbook.server.importers.tables.rolls import RollRange
from rollbook.server.importers.text.markup import Line

_LONGEST_ITEM = 600
_CODE = re.compile(r"^\s*(?:[!/\\@<{}]|[a-z_]+ ?[:=])|[{};]\s*$|[─│┌└]")
_BULLET = re.compile(r"\s*[-*+•◦▪‣·●] ")
_BREAKS_OFF = re.compile(r"(?:,|\b(?:an?|the|and|or|of|to|in|with|that|is|are))$")


def is_a_list(lines: list[Line]) -> bool:
    """Whether each line, or each bullet, is an item that stands by itself."""
    texts = [line.text.rstrip() for line in lines if line.text.strip()]
    items = texts[1:]
    if any(re.match(r"#{1,6} ", text) for text in items):
        return False
    if sum(bool(_BULLET.match(text)) for text in texts) > 1:
        return True
    if not items or max(map(len, texts)) > _LONGEST_ITEM:
        return False
    coded = sum(bool(_CODE.search(text)) for text in items)
    wrapped = sum(_wraps(above, below) for above, below in pairwise(texts))
    paragraphs = sum(len(re.findall(r"[a-z][.!?] [A-Z]", text)) > 2 for text in items)
    return 4 * (coded + wrapped) < len(items) + 1 and 2 * paragraphs < len(items)


def _wraps(above: str, below: str) -> bool:
    if len(above) < 30 or above[-1] in ".!?:":
        return False
    mid_sentence = below[0].islower() and (above[0].isupper() or "." in above + below)
    return mid_sentence or bool(_BREAKS_OFF.search(above) and not below.endswith(","))


def is_rolled(draft: Draft) -> bool:
    """Whether a draft's numbers are rolls, and not years, prices or the hexes of a map."""
    spans = [entry.roll for entry in draft.entries if isinstance(entry.roll, RollRange)]
    if draft.dice or len(spans) < len(draft.entries):
        return True
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    covered = sum(span.high - span.low + 1 for span in spans)
    return low <= 100 or low == 111 or 2 * covered > high - low
