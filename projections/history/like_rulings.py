"""Finds the earlier rulings that bear on an entry: those under its rules, or in its words."""

import re
from collections.abc import Iterable

from rollbook.domain.audit.rulings import Overturned, Ruled
from rollbook.domain.core.prompts.precedents import PrecedentKept
from rollbook.domain.kernel.command_events import Overruled
from rollbook.domain.kernel.events import Event
from rollbook.projections.history.chronicle import Entry
from rollbook.projections.history.docket import Docket
from rollbook.projections.history.reader import Reader
from rollbook.projections.history.search import MOST_ENTRIES

MOST_ALIKE = 5
_RULE_WEIGHT = 3
_ABOUT_ANYTHING = re.compile(
    r"core\.(ruling|override|standing_ruling|challenge|dice|undo|precedent|disclosure|witness.*)"
)
_COMMON_WORDS = """
about after against also amending been before being cannot challenge citing could does entry
every from have into make more must only other outcome over read reason referee revise rule
ruling said settle should than that their them then there these they this those turn under
upheld were what when where which while will with withdraw would your
"""
_COMMON = frozenset(_COMMON_WORDS.split())


async def like_rulings(reader: Reader, entry: Entry) -> list[Entry]:
    """The most alike first, of the latest rulings before the entry that have not been undone."""
    docket = await Docket(kind="ruling", before=entry.seq, limit=MOST_ENTRIES).evaluate(reader)
    view = reader.view
    people = _words(each.name for each in (*view.seats_ever.values(), *view.characters.values()))
    words = _words_of(entry) - people
    rules = {line.rule for line in entry.lines if not _ABOUT_ANYTHING.fullmatch(line.rule)}
    scored = [
        (
            _RULE_WEIGHT * len(rules & await _rules_of(reader, each))
            + len(words & _words_of(each)),
            each,
        )
        for each in docket["entries"]
        if not each.retracted
    ]
    scored.sort(key=lambda pair: -pair[0])
    return [each for score, each in scored[:MOST_ALIKE] if score]


def _words_of(entry: Entry) -> set[str]:
    return _words(line.text for line in (*entry.lines, *entry.notes) if not line.detail)


def _words(texts: Iterable[str]) -> set[str]:
    found = re.findall(r"[^\W\d_]{4,}", " ".join(texts).casefold())
    return {word.removesuffix("s") for word in found if word not in _COMMON} - _COMMON


async def _rules_of(reader: Reader, ruling: Entry) -> set[str]:
    """The rules that a ruling cites, set aside or is a precedent for, and those that it amends."""
    rules = set()
    for event in await _readable(reader, ruling.seq, ruling.last):
        rules.add(event.rule)
        match event:
            case Overruled():
                rules.add(event.refused_by)
            case PrecedentKept():
                rules.add(event.precedent.rule)
            case Ruled(amends=int(row)) | Overturned(amends=row):
                rules.update(each.rule for each in await _readable(reader, row, row))
    return rules


async def _readable(reader: Reader, first: int, last: int) -> list[Event]:
    [records] = await reader.log.spans([(first, min(last, reader.seq))])
    return [each.event for each in records if reader.viewer.may_read(each.event)]
