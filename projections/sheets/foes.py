"""The lines on a foe's card: the numbers that its game uses, as far as the viewer knows them."""

from collections.abc import Callable, Iterator
from itertools import groupby

from msgspec import UNSET

from rollbook.domain.core.combat.morale import MORALE
from rollbook.domain.core.creatures.foes import MONSTER
from rollbook.domain.games.hexagram import attacks as hexagram
from rollbook.domain.games.odd import fighting as odd
from rollbook.domain.games.pool import attacks as pool
from rollbook.domain.games.pool import gear as pool_gear
from rollbook.domain.games.pool.dice import WOUND, wound_penalty
from rollbook.domain.mechanics.rows import fighting as rows
from rollbook.domain.mechanics.rows.quirks import HEADSHOT
from rollbook.domain.state import Foe, State
from rollbook.projections.sheets.lines import Line, at, listed


def foe_lines(state: State, foe: Foe) -> list[Line]:
    if foe.harm_model is UNSET:
        return list(_wounds(foe))
    game = _BY_PRESET[state.table.preset]
    return [*_hit_points(foe), *game(state, foe), *_wounds(foe), *_nature(foe)]


def _number(foe: Foe, label: str, field: str, rule: str, form: str = "{}") -> Iterator[Line]:
    number = getattr(foe, field)
    if isinstance(number, int):
        yield Line(label, form.format(number), "", at(foe, field), rule)


def _hit_points(foe: Foe) -> Iterator[Line]:
    if foe.hp is not UNSET:
        yield Line("HP", str(foe.hp), f"of {foe.max_hp}", at(foe, "hp"), MONSTER)


def _front_attack(foe: Foe) -> int:
    return foe.row[0][1] if foe.row else 0


def _damage(foe: Foe) -> Line:
    if foe.row is not UNSET:
        return Line("Damage", str(_front_attack(foe)), rule=rows.ATTACK)
    runs = [(damage, len(list(run))) for damage, run in groupby(map(str, foe.attacks or ()))]
    blows = listed(*(damage if count == 1 else f"{count} × {damage}" for damage, count in runs))
    return Line("Damage", blows or "none", "", at(foe, "attacks"), MONSTER)


def _against_magic(foe: Foe) -> Iterator[Line]:
    yield from _number(foe, "Level", "level", MONSTER)
    if foe.save_under is None:
        yield from _number(foe, "Save", "save", MONSTER, "{}+")
    else:
        yield from _number(foe, "Save", "save_under", MONSTER, "{} or less")


def _wounds(foe: Foe) -> Iterator[Line]:
    if foe.wounds:
        severities = listed(*(wound.severity for wound in foe.wounds))
        yield Line("Wounds", severities, "", at(foe, "wounds"), WOUND)


def _nature(foe: Foe) -> Iterator[Line]:
    yield from _number(foe, "Morale", "morale", MORALE)
    yield from _number(foe, "Headshot", "headshot", HEADSHOT)
    for label, field in (("Weak to", "weak_to"), ("Resists", "resists"), ("Quirks", "quirks")):
        if words := getattr(foe, field):
            yield Line(label, listed(*words), "", at(foe, field), MONSTER)


def _stonehell(state: State, foe: Foe) -> Iterator[Line]:
    yield from _number(foe, "AC", "ac", MONSTER)
    yield _damage(foe)
    yield from _number(foe, "Attack", "attack_bonus", MONSTER, "{:+}")
    yield from _against_magic(foe)


def _hexagram(state: State, foe: Foe) -> Iterator[Line]:
    if foe.ac is not UNSET and hexagram.GRADED_ATTACK.of(state) == "armour":
        grade = hexagram.grade_to_hit(foe.ac).value
        yield Line("Grade to hit", grade, f"from AC {foe.ac}", at(foe, "ac"), hexagram.ARMOUR)
    yield _damage(foe)
    yield from _against_magic(foe)


def _pool(state: State, foe: Foe) -> Iterator[Line]:
    if foe.ac is not UNSET:
        ac = str(pool_gear.converted(foe.ac))
        yield Line("AC", ac, f"from ascending {foe.ac}", at(foe, "ac"), pool_gear.ARMOUR)
    dice = foe.pool
    if dice is None and foe.row is not UNSET:
        dice = _front_attack(foe) + len(foe.row)
    left = str(max(0, dice - wound_penalty(foe.wounds))) if isinstance(dice, int) else "not set"
    yield Line("Attack dice", left, "", at(foe, "pool"), pool.ATTACK)
    yield _damage(foe)


def _odd(state: State, foe: Foe) -> Iterator[Line]:
    yield from _number(foe, "Armour", "protection", odd.ATTACK)
    yield _damage(foe)


_BY_PRESET: dict[str, Callable[[State, Foe], Iterator[Line]]] = {
    "stonehell": _stonehell,
    "hexagram": _hexagram,
    "pool": _pool,
    "odd": _odd,
}
