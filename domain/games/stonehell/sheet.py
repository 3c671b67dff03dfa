"""Stonehell's lines on a sheet and on a foe's card."""

from collections.abc import Iterator

from rollbook.domain.core.creatures.foes import MONSTER
from rollbook.domain.core.creatures.sheet_lines import (
    against_magic,
    number_line,
    scores_with_bonuses,
)
from rollbook.domain.games.stonehell import attacks
from rollbook.domain.games.stonehell.abilities import armour_rating, over_limit
from rollbook.domain.games.stonehell.hit_points import HIT_POINTS
from rollbook.domain.kernel.sheets import SCORES, VITALS, Section, SheetLine, at, listed
from rollbook.domain.mechanics.defence.classic import DEFENCE_MODE, armour_class
from rollbook.domain.mechanics.rows.cards import damage_line
from rollbook.domain.state import Character, Foe, Item, State


def sections(state: State, character: Character) -> list[Section]:
    armour = SheetLine(
        "Armour",
        str(armour_rating(state, character)),
        f"AC {armour_class(character)}",
        None,
        "defence.rating",
    )
    ac = SheetLine("AC", str(armour_class(character)), rule="stonehell.armour")
    dice = " + ".join(f"d{sides}" for sides in character.hit_dice)
    pool = (
        [SheetLine(dice, "", "rolled anew on recovering", at(character, "hit_dice"), HIT_POINTS)]
        if dice
        else []
    )
    return [
        Section(VITALS, "stats", [armour if DEFENCE_MODE.of(state) == "active" else ac]),
        Section(SCORES, "stats", scores_with_bonuses(character)),
        Section("Hit point pool", "list", pool),
    ]


def weapon_note(state: State, character: Character, item: Item) -> str:
    to_hit = sum(amount for _, amount in attacks.attack_bonuses(state, character, item))
    plus = sum(amount for _, amount in attacks.damage_bonuses(state, character, item))
    damage = str(item.weapon and item.weapon.damage) + (f"+{plus}" if plus else "")
    return listed(f"{to_hit:+} to hit", damage, over_limit(character, item) and "over their limit")


def foe_lines(state: State, foe: Foe) -> Iterator[SheetLine]:
    yield from number_line(foe, "AC", "ac", MONSTER)
    yield damage_line(foe)
    yield from number_line(foe, "Attack", "attack_bonus", MONSTER, "{:+}")
    yield from against_magic(foe)
