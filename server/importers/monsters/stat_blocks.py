"""Reads a text of monsters as a bestiary."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rollbook.domain.errors import excerpt
from rollbook.domain.material import Material, MonsterPlan
from rollbook.domain.material.stat_lines.blocks import tidied
from rollbook.domain.material.stat_lines.labels import has_figure, labels_in
from rollbook.server.importers.monsters.entries import Found, plans_of
from rollbook.server.importers.monsters.headings import heading_level
from rollbook.server.importers.monsters.yaml_notes import without_yaml
from rollbook.server.importers.result import Reading
from rollbook.server.importers.text.markup import Line, title

_HIT_DICE_FIELD = re.compile(r"(?i)(?:hd|hit dice): .")
_FEW = 3
_ROLLED_ROW = re.compile(r"[\s|#*_]*\d")


def has_stats(text: str) -> bool:
    """Whether a text gives an AC or hit dice."""
    return any(_vitals(line) & {"ac", "aac", "hd"} for line in tidied(text.splitlines()))


def _vitals(line: str) -> set[str]:
    return {label.kind for label in labels_in(line) if has_figure(line, label)}


def is_bestiary(lines: Sequence[Line], found: Sequence[Found]) -> bool:
    """Whether a text opens with a monster, so that any table in it is part of an entry."""
    if all(each.inline for each in found):
        return False
    return not any(_ROLLED_ROW.match(line.text) for line in lines[: found[0].start + 1])


def bestiary_of(lines: Sequence[Line], found: Sequence[Found], name: str) -> Reading | None:
    if not found:
        return None
    plans = plans_of(found)
    return Reading(
        kind="monsters",
        format="Stat lines",
        warnings=[*_passed_over(lines, found), *_gathered(found)],
        monsters=[each.monster for each in found],
        material=Material(name=title(name) or _title(plans), monsters=plans),
    )


def _title(plans: list[MonsterPlan]) -> str:
    return plans[0].name if len(plans) == 1 else "Pasted monsters"


def _gathered(found: Sequence[Found]) -> Iterator[str]:
    """The entries' warnings. One that many share is given once, so that it hides no others."""
    sharing = defaultdict(list)
    for each in found:
        for warning in each.warnings:
            sharing[warning.partition(f"{each.monster.stats.name}: ")[2]].append((each, warning))
    for note, same in sharing.items():
        if len(same) > _FEW:
            yield f"{note}, for {'; '.join(each.monster.stats.name for each, _ in same)}"
        else:
            yield from (warning for _, warning in same)


def _passed_over(lines: Sequence[Line], found: Sequence[Found]) -> Iterator[str]:
    """Warn of figures that made no monster, and of text that belongs to none."""
    tidy = tidied(without_yaml([line.text for line in lines])[0])
    read = {at for each in found for at in range(each.stats_start, each.stats_end)}
    kept = {at for each in found for at in range(each.start, each.end)}
    stray = []
    for at, line in enumerate(tidy):
        vitals = set() if at in read else _vitals(line)
        in_a_line = vitals & {"ac", "aac", "score"} and vitals & {"hd", "hp"}
        if in_a_line or (at not in read and _HIT_DICE_FIELD.match(line)):
            yield f"Line {lines[at].number}: the figures in {excerpt(line)} make no monster"
        elif at not in kept and line.endswith(".") and not heading_level(lines[at].text):
            stray.append(str(lines[at].number))
    if stray:
        more = f" and {len(stray) - 10:,} more" if len(stray) > 10 else ""
        yield f"Text that belongs to no monster is left out, at line {', '.join(stray[:10])}{more}"
