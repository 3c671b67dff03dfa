"""Finds the monsters in a text: where each entry begins and ends, and then what it says."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollbook.domain.errors import Invalid, TooLarge
from rollbook.domain.material import MonsterPlan
from rollbook.domain.material.monsters import MOST_MONSTERS
from rollbook.domain.material.stat_lines.blocks import Block, tidied
from rollbook.domain.material.stat_lines.entries import blocks_in, entry_of
from rollbook.domain.material.stat_lines.names import Heading, read_heading
from rollbook.server.importers.monsters.columns import variants
from rollbook.server.importers.monsters.descriptions import monster_of, plan_of, warnings_of
from rollbook.server.importers.monsters.headings import heading_level, name_above
from rollbook.server.importers.monsters.yaml_notes import without_yaml
from rollbook.server.importers.result import Monster
from rollbook.server.importers.text.markup import Line

_LONGEST_INLINE_NAME = 6
_LEADS_ON = re.compile(r"\b(?:is|are|has|have|with|and|of|to|an?|as) $")
_NAMELESS = Heading("Unnamed monster")


class Found(NamedTuple):
    """A monster's entry. Its bounds are indexes into the lines, and each end is exclusive."""

    start: int
    stats_start: int
    stats_end: int
    end: int
    inline: bool
    """Whether its name and its figures share a line."""
    monster: Monster
    plan: MonsterPlan
    warnings: list[str]


class _Opening(NamedTuple):
    start: int
    heading: Heading
    block: Block


def find_entries(lines: Sequence[Line]) -> list[Found]:
    """The entries of a text, plain or Markdown. A field that cannot be read gives a warning."""
    texts, notes = without_yaml([line.text for line in lines])
    tidy = tidied(texts)
    openings = list(_openings(texts, tidy))
    if len(openings) + len(notes) > MOST_MONSTERS:
        raise TooLarge(f"A file may hold at most {MOST_MONSTERS:,} monsters. Split it up")
    # A note's own text often repeats the figures of its front matter.
    names = {opening.heading.name.casefold() for opening in openings}
    for note in notes:
        block = next(blocks_in(tidied(note.fields)), None)
        if block and note.name.casefold() not in names:
            block = block._replace(start=note.start, end=note.end)
            openings.append(_Opening(note.start, _heading(note.name) or _NAMELESS, block))
    openings.sort(key=lambda opening: opening.start)
    said = {note.start: note.prose for note in notes}
    found = []
    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        start, _, block = opening
        end = _end(texts, opening, following.start if following else len(texts))
        above = said.get(start) or texts[start + 1 : block.start]
        kinds = variants(texts, start, opening.heading, block)
        if len(kinds) > 1:
            above = [text for text in above if not re.search(r"[\t|]", text)]
        for heading, figures in kinds:
            entry = entry_of(heading, figures, above, texts[block.end : end])
            monster, plan = monster_of(entry, texts[start:end]), plan_of(entry)
            warnings = warnings_of(entry, lines[start].number, named=heading is not _NAMELESS)
            bounds = start, block.start, block.end, end
            found.append(Found(*bounds, block.inline, monster, plan, warnings))
    return found


def plans_of(found: Sequence[Found]) -> list[MonsterPlan]:
    """The entries' plans. Those of one name are told apart, as in `Ember Cur, 4 HD`."""
    plans = [each.plan for each in found]
    sizes = {(plan.name.casefold(), plan.hit_dice) for plan in plans}
    counts = Counter(name for name, _ in sizes)
    return [
        plan.model_copy(update={"name": f"{plan.name[:70]}, {plan.hit_dice} HD"})
        if counts[plan.name.casefold()] > 1
        else plan
        for plan in plans
    ]


def _openings(texts: list[str], tidy: list[str]) -> Iterator[_Opening]:
    floor = 0
    for block in blocks_in(tidy):
        if not _is_a_monster(block):
            continue
        if block.inline:
            start, heading = block.start, _inline_heading(block)
        else:
            start, name = name_above(texts, tidy, floor, block.start)
            heading = _heading(name) or _NAMELESS
        if heading:
            yield _Opening(start, heading, block)
            floor = block.end


def _is_a_monster(block: Block) -> bool:
    """Whether the figures are enough for a monster, and more than a sentence might mention."""
    kinds = block.kinds
    has_life, has_armour = bool(kinds & {"hd", "hp"}), bool(kinds & {"ac", "aac"})
    fights = bool(kinds & {"attacks", "damage", "morale", "thac0", "save"})
    if has_armour:
        return has_life or fights
    if "hd" in kinds:
        return fights or (len(block.head.split()) <= _LONGEST_INLINE_NAME and not block.tail)
    return has_life and ("score" in kinds or (fights and not block.inline))


def _heading(line: str) -> Heading | None:
    try:
        return read_heading(line)
    except Invalid:
        return None


def _inline_heading(block: Block) -> Heading | None:
    """The name on a stat line's own line. None if the figures stand in the midst of a sentence."""
    heading = _heading(block.head)
    if not heading or block.head.endswith(": "):
        return heading
    if len(re.sub(r"\(.*\)", "", heading.name).split()) > _LONGEST_INLINE_NAME:
        return None
    amid = _LEADS_ON.search(block.head) or (heading.rest and block.head.endswith("("))
    return None if amid else heading


def _end(texts: list[str], opening: _Opening, limit: int) -> int:
    """An entry ends at the next one, or at a heading that is not beneath its own."""
    level = heading_level(texts[opening.start]) or 6
    below = range(opening.block.end, limit)
    return next((at for at in below if 0 < heading_level(texts[at]) <= level), limit)
