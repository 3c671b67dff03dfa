"""The pool game's lines on a sheet and on a foe's card."""

from collections.abc import Iterator

from msgspec import UNSET

from rollbook.domain.content.successes import converted
from rollbook.domain.core.creatures.sheet_lines import score_lines
from rollbook.domain.games.pool import attacks, gear
from rollbook.domain.games.pool.abilities import MIGHT, might_dice, might_left, ready_this_session
from rollbook.domain.games.pool.attacks import attack_parts
from rollbook.domain.games.pool.creation import SPEED_FEET
from rollbook.domain.games.pool.dice import (
    WOUND,
    WOUND_DICE,
    attribute_dice,
    size,
    skill_label,
    wound_penalty,
)
from rollbook.domain.games.pool.training import SKILLS
from rollbook.domain.games.pool.wounds import TOTAL, wound_value
from rollbook.domain.kernel.sheets import SCORES, VITALS, Section, SheetLine, at, listed
from rollbook.domain.mechanics.rows.cards import damage_line, front_attack
from rollbook.domain.state import Character, Foe, Item, State

_ABILITY_RULES = {
    "talented": "pool.kin.human",
    "stonecunning": "pool.kin.dwarf",
    "lucky": "pool.kin.halfling",
    "resilience": "pool.kin.half_orc",
    "versatile": "pool.kin.half_elf",
    "trickery": "pool.kin.gnome",
    "mighty deeds": MIGHT,
    "weapon master": "pool.weapon_master",
    "skirmisher": "pool.skirmisher",
    "brutality": "pool.brutality",
    "second wind": "pool.second_wind",
}
_ONCE_A_SESSION = ("lucky", "resilience", "trickery")


def sections(state: State, character: Character) -> list[Section]:
    def ability(name: str) -> SheetLine:
        used = name.casefold() in _ONCE_A_SESSION and not ready_this_session(state, character, name)
        return SheetLine(name, "used" if used else "", rule=_ABILITY_RULES.get(name.casefold()))

    might, left = might_dice(character), might_left(character)
    borrowed = character.borrowed_skills
    skills = [
        *(
            SheetLine(skill_label(state, key), str(n), "", at(character, "skills", key), SKILLS)
            for key, n in character.skills.items()
        ),
        *(
            SheetLine(skill_label(state, key), f"+{n}", "for today", None, "pool.kin.half_elf")
            for key, n in borrowed.items()
        ),
        *(
            SheetLine(f"Unspent: {skill_label(state, key)}", str(n), rule=SKILLS)
            for key, n in character.skill_dice.items()
            if n
        ),
    ]
    wounds = [
        SheetLine(
            f"{each.severity} wound",
            "",
            f"{WOUND_DICE[each.severity]} off STR pools",
            at(character, "wounds"),
            WOUND,
        )
        for each in character.wounds
    ]
    others = [
        SheetLine("Speed", f"{SPEED_FEET} ft", rule="pool.derived"),
        SheetLine("Perception", str(attribute_dice(character, "wis")), rule="pool.derived"),
        SheetLine(
            "Followers", str(attribute_dice(character, "cha")), "at most", rule="pool.derived"
        ),
    ]
    ac = SheetLine("AC", str(gear.armour_class(state, character)), rule=gear.ARMOUR)
    boxes = SheetLine("Might dice", f"{left} left", "", None, MIGHT, might, might - left)
    scores = score_lines(
        character, lambda name: f"{attribute_dice(character, name)}d6", "pool.attribute_dice"
    )
    return [
        Section(VITALS, "stats", [ac]),
        Section("Might", "tracks", [boxes] if might else []),
        Section("Danger", "tracks", list(_danger(character))),
        Section(SCORES, "stats", scores),
        Section("Wounds", "list", wounds),
        Section("Skills", "list", skills),
        Section("Abilities", "list", [*map(ability, character.abilities), *others]),
    ]


def _danger(character: Character) -> Iterator[SheetLine]:
    if (value := wound_value(character)) and not character.dead:
        coma, death = character.score("con"), character.score("str")
        limits = listed(coma < death and f"a coma at {coma}", f"death at {death}")
        yield SheetLine("Wounds", f"{value} in all: {limits}", rule=TOTAL)


def weapon_note(state: State, character: Character, item: Item) -> str:
    to_hit = f"{size(attack_parts(state, character, item))} dice to hit"
    return listed(to_hit, item.weapon and item.weapon.damage)


def foe_lines(state: State, foe: Foe) -> Iterator[SheetLine]:
    if foe.ac is not UNSET:
        ac = converted(foe.ac)
        note = "success to hit" if ac == 1 else "successes to hit"
        yield SheetLine("AC", str(ac), note, at(foe, "ac"), gear.AC)
    dice = foe.pool
    if dice is None and foe.row is not UNSET:
        dice = front_attack(foe) + len(foe.row)
    left = str(max(0, dice - wound_penalty(foe.wounds))) if isinstance(dice, int) else "not set"
    yield SheetLine("Attack dice", left, "", at(foe, "pool"), attacks.ATTACK)
    yield damage_line(foe)
