"""Lines that several games put on their sheets and foes' cards."""

from collections.abc import Callable, Iterator

from rollbook.domain.core.creatures.foes import MONSTER
from rollbook.domain.core.creatures.scores import BONUS, bonus
from rollbook.domain.kernel.sheets import SheetLine, at
from rollbook.domain.state import Character, Foe


def score_lines(character: Character, note: Callable[[str], str], rule: str) -> list[SheetLine]:
    return [
        SheetLine(
            name.upper(),
            str(character.score(name)),
            note(name),
            at(character, "scores", name),
            rule,
        )
        for name in character.score_names
    ]


def scores_with_bonuses(character: Character) -> list[SheetLine]:
    return score_lines(
        character, lambda name: f"+{plus}" if (plus := bonus(character.score(name))) else "", BONUS
    )


def number_line(
    foe: Foe, label: str, field: str, rule: str, form: str = "{}"
) -> Iterator[SheetLine]:
    number = getattr(foe, field)
    if isinstance(number, int):
        yield SheetLine(label, form.format(number), "", at(foe, field), rule)


def against_magic(foe: Foe) -> Iterator[SheetLine]:
    yield from number_line(foe, "Level", "level", MONSTER)
    if foe.save_under is None:
        yield from number_line(foe, "Save", "save", MONSTER, "{}+")
    else:
        yield from number_line(foe, "Save", "save_under", MONSTER, "{} or less")
