"""The lines on a foe's card: the numbers that its game uses, as far as the viewer knows them."""

from collections.abc import Iterator

from msgspec import UNSET

from rollbook.domain.core.combat.morale import MORALE
from rollbook.domain.core.creatures.foes import MONSTER
from rollbook.domain.core.creatures.sheet_lines import number_line
from rollbook.domain.core.items.inventory import item_in_words
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.kernel.sheets import SheetLine, at, listed
from rollbook.domain.mechanics.rows.quirks import HEADSHOT
from rollbook.domain.plugins import sheets as plugins
from rollbook.domain.state import Foe, State
from rollbook.projections.sheets.common import secret_conditions


def foe_lines(state: State, foe: Foe) -> list[SheetLine]:
    if foe.harm_model is UNSET:
        return [*_wounds(state, foe), *_weapon(foe), *plugins.foe_lines(state, foe)]
    game = preset_of(state).foe_lines
    return [
        *_hit_points(foe),
        *game(state, foe),
        *_wounds(state, foe),
        *_weapon(foe),
        *_nature(foe),
        *secret_conditions(state, foe),
        *plugins.foe_lines(state, foe),
    ]


def _wounds(state: State, foe: Foe) -> Iterator[SheetLine]:
    if foe.wounds:
        severities = listed(*(wound.severity for wound in foe.wounds))
        yield SheetLine("Wounds", severities, "", at(foe, "wounds"), preset_of(state).wound_rule)


def _weapon(foe: Foe) -> Iterator[SheetLine]:
    if foe.weapon:
        yield SheetLine("Wields", item_in_words(foe.weapon))


def _hit_points(foe: Foe) -> Iterator[SheetLine]:
    if foe.hp is not UNSET:
        yield SheetLine("HP", str(foe.hp), f"of {foe.max_hp}", at(foe, "hp"), MONSTER)


def _nature(foe: Foe) -> Iterator[SheetLine]:
    yield from number_line(foe, "Morale", "morale", MORALE)
    yield from number_line(foe, "Headshot", "headshot", HEADSHOT)
    for label, field in (("Weak to", "weak_to"), ("Resists", "resists"), ("Quirks", "quirks")):
        if words := getattr(foe, field):
            yield SheetLine(label, listed(*words), "", at(foe, field), MONSTER)
