"""The parts of a sheet that belong to one game. Each number comes from the rule that uses it."""

from collections.abc import Callable

from msgspec import Struct

from rollbook.domain.core.creatures.scores import BONUS, bonus
from rollbook.domain.core.items.equipment import best_protection
from rollbook.domain.games.pool import gear as pool_gear
from rollbook.domain.games.pool.abilities import MIGHT, might_dice, might_left, ready_this_session
from rollbook.domain.games.pool.attacks import attack_parts
from rollbook.domain.games.pool.creation import SPEED_FEET
from rollbook.domain.games.pool.dice import WOUND, WOUND_DICE, attribute_dice, size, skill_label
from rollbook.domain.games.pool.training import SKILLS
from rollbook.domain.games.stonehell import attacks as stonehell
from rollbook.domain.games.stonehell.abilities import armour_rating, over_limit
from rollbook.domain.games.stonehell.hit_points import HIT_POINTS
from rollbook.domain.mechanics.defence.classic import armour_class, is_classic
from rollbook.domain.mechanics.defence.stamina import STAMINA, winded
from rollbook.domain.mechanics.mettle.boxes import BOXES, METTLE, boxes, protection_at
from rollbook.domain.mechanics.mettle.mending import GRIT
from rollbook.domain.state import Character, Item, State
from rollbook.projections.sheets.lines import Line, Section, at, listed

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


def _damage(item: Item) -> str:
    return str(item.weapon.damage) if item.weapon else ""


class Game(Struct):
    vitals: list[Line]
    scores: list[Line]
    lists: list[Section] = []
    tracks_title: str = ""
    tracks: list[Line] = []
    weapon_note: Callable[[Item], str] = _damage


def _scores(character: Character, note: Callable[[str], str], rule: str) -> list[Line]:
    return [
        Line(
            name.upper(),
            str(character.score(name)),
            note(name),
            at(character, "scores", name),
            rule,
        )
        for name in character.score_names
    ]


def _with_bonuses(character: Character) -> list[Line]:
    return _scores(
        character, lambda name: f"+{plus}" if (plus := bonus(character.score(name))) else "", BONUS
    )


def _stamina(character: Character) -> Line:
    return Line("Stamina", "out" if winded(character) else "yes", rule=STAMINA)


def _stonehell(state: State, character: Character) -> Game:
    def weapon_note(item: Item) -> str:
        to_hit = sum(amount for _, amount in stonehell.attack_bonuses(state, character, item))
        plus = sum(amount for _, amount in stonehell.damage_bonuses(state, character, item))
        damage = _damage(item) + (f"+{plus}" if plus else "")
        return listed(
            f"{to_hit:+} to hit", damage, over_limit(character, item) and "over their limit"
        )

    armour = Line(
        "Armour",
        str(armour_rating(state, character)),
        f"AC {armour_class(character)}",
        None,
        "defence.rating",
    )
    ac = Line("AC", str(armour_class(character)), rule="stonehell.armour")
    dice = " + ".join(f"d{sides}" for sides in character.hit_dice)
    pool = (
        [Line(dice, "", "rolled anew on recovering", at(character, "hit_dice"), HIT_POINTS)]
        if dice
        else []
    )
    vitals = [ac if is_classic(state) else armour, _stamina(character)]
    return Game(
        vitals,
        _with_bonuses(character),
        [Section("Hit point pool", "list", pool)],
        weapon_note=weapon_note,
    )


def _hexagram(state: State, character: Character) -> Game:
    def track(place: str, count: int) -> Line:
        hurts = [
            listed(each.kind, each.arm and f"{each.arm} arm")
            for each in character.injuries
            if each.location == place
        ]
        armour = protection_at(character, place) if place not in ("floating", "grit") else 0
        marked, note = character.marked.get(place, 0), listed(armour and f"armour {armour}", *hurts)
        return Line(
            place.capitalize(),
            f"{marked} of {count}",
            note,
            at(character, "marked", place),
            BOXES,
            count,
            marked,
        )

    mettle = boxes(character).items() if character.harm_model == METTLE else ()
    marks = [Line(mark, path=at(character, "grit"), rule=GRIT) for mark in character.grit]
    tracks = [track(place, count) for place, count in mettle if count]
    return Game(
        [_stamina(character)],
        _with_bonuses(character),
        [Section("Marks of grit", "list", marks)],
        "Mettle",
        tracks,
    )


def _pool(state: State, character: Character) -> Game:
    def ability(name: str) -> Line:
        used = name.casefold() in _ONCE_A_SESSION and not ready_this_session(state, character, name)
        return Line(name, "used" if used else "", rule=_ABILITY_RULES.get(name.casefold()))

    might, left = might_dice(character), might_left(character)
    borrowed = character.borrowed_skills
    skills = [
        *(
            Line(skill_label(state, key), str(n), "", at(character, "skills", key), SKILLS)
            for key, n in character.skills.items()
        ),
        *(
            Line(skill_label(state, key), f"+{n}", "for today", None, "pool.kin.half_elf")
            for key, n in borrowed.items()
        ),
        *(
            Line(f"Unspent: {skill_label(state, key)}", str(n), rule=SKILLS)
            for key, n in character.skill_dice.items()
            if n
        ),
    ]
    wounds = [
        Line(
            f"{each.severity} wound",
            "",
            f"{WOUND_DICE[each.severity]} off STR pools",
            at(character, "wounds"),
            WOUND,
        )
        for each in character.wounds
    ]
    others = [
        Line("Speed", f"{SPEED_FEET} ft", rule="pool.derived"),
        Line("Perception", str(attribute_dice(character, "wis")), rule="pool.derived"),
        Line("Followers", str(attribute_dice(character, "cha")), "at most", rule="pool.derived"),
    ]
    return Game(
        [Line("AC", str(pool_gear.armour_class(state, character)), rule=pool_gear.ARMOUR)],
        _scores(
            character, lambda name: f"{attribute_dice(character, name)}d6", "pool.attribute_dice"
        ),
        [
            Section("Wounds", "list", wounds),
            Section("Skills", "list", skills),
            Section("Abilities", "list", [*map(ability, character.abilities), *others]),
        ],
        "Might",
        [Line("Might dice", f"{left} left", "", None, MIGHT, might, might - left)] if might else [],
        lambda item: listed(
            f"{size(attack_parts(state, character, item))} dice to hit", _damage(item)
        ),
    )


def _odd(state: State, character: Character) -> Game:
    def drained(name: str) -> str:
        full = character.full_scores.get(name, 0)
        return f"of {full}" if full > character.score(name) else ""

    armour = Line("Armour", str(best_protection(state, character)), rule="odd.attack")
    return Game([armour], _scores(character, drained, "odd.save"))


BY_PRESET = {"stonehell": _stonehell, "hexagram": _hexagram, "pool": _pool, "odd": _odd}
