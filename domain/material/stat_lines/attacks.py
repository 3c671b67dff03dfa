"""A monster's attacks of one round, from its fields for attacks and for damage."""

import re
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from rollbook.domain.errors import Invalid, excerpt
from rollbook.domain.material.stat_lines.amounts import AMOUNT, amount, flat
from rollbook.domain.state import Damage, Dice

MOST_ATTACKS = 20

_WEAPON = Damage(Dice(1, 6))
_UNNAMED = "attack"
_COUNT_RANGE = re.compile(r"(?<![\w(+-])(\d{1,2})(?: to | or |-)\d{1,2}(?= x | [a-z]{3})(?! or)")
_RUN_ON = re.compile(
    r"(?<=\)) (?=(?:\d{1,2} ?x? ?)?[A-Z][A-Za-z ]{2,30}\(|\d{1,2} [a-z ]{3,30}\(\d*d)"
)
_MORE_DICE = re.compile(r"(?i)d\d+ ?(?:\+ ?\d*d\d+|x ?\d+)(?!\d|/r)")
_HARMFUL = re.compile(r"(?i)(?:\d+ (?:x )?)?(?:bite|claw|gore|horn|beak|talon|tusk|fist|kick)s?")
_BLOW = re.compile(
    r"(?:\d{1,2} ?x? ?)?(?:[^\W\d](?:[^\W\d]|['’-])*+ ?){1,5}"
    r"(?:\(\d*d\d[^()]*\)|\(?\d*d\d+(?:[-+]\d+)?(?: damage| dmg)?)\)*\.?(?: or .+)?"
    r"|d\d+ [a-z][a-z -]{2,30}\.?",
    re.IGNORECASE,
)


class Attack(Struct, frozen=True):
    name: str
    count: int
    damage: Damage | None
    """None for an attack that only has an effect, such as a gaze."""


def is_an_attack(words: str) -> bool:
    """Whether words that have no label are an attack, as `bite 1d6` and `1 x axe (d8)` are."""
    return bool(_BLOW.fullmatch(words))


def read_attacks(attacks: str, damage: str, doubts: list[str]) -> tuple[Attack, ...]:
    if not attacks and not damage:
        return ()
    attacks = _RUN_ON.sub(", ", attacks)
    if ranged := _COUNT_RANGE.match(attacks):
        doubts.append(f"the number of attacks {excerpt(ranged[0])} is read as {ranged[1]}")
        attacks = ranged[1] + attacks[ranged.end() :]
    if listed := re.match(r"\d+ ?\(([^()]*[a-z]{3}[^()]*)\)", attacks, re.IGNORECASE):
        attacks = attacks if AMOUNT.search(listed[1]) or " or " in listed[1] else listed[1]
    blows = _by_name(attacks, damage, doubts) or _by_order(attacks, damage, doubts)
    if sum(blow.count for blow in blows) > MOST_ATTACKS:
        raise Invalid(f"A monster makes at most {MOST_ATTACKS} attacks a round")
    for part in () if damage else _routine(attacks):
        if _HARMFUL.fullmatch(part):
            doubts.append(f"no damage is given for {excerpt(part)}")
    used = [*_routine(attacks), *_routine(damage)]
    if more := next(filter(None, map(_MORE_DICE.search, used)), None):
        doubts.append(f"of the damage {excerpt(more[0])}, only the first dice are rolled")
    return tuple(
        Attack(name, count, dice)
        for (name, dice), same in groupby(blows, lambda blow: (blow.name, blow.damage))
        if (count := sum(blow.count for blow in same))
    )


def _parts(written: str, separator: str) -> list[str]:
    """Split at a separator, except in brackets. A semicolon or a full stop ends the list."""
    masked = re.sub(r"\([^()]*\)", lambda aside: "_" * len(aside[0]), written)
    if end := re.search(r"[;)]|\. ", masked):
        masked = masked[: end.start()]
    masked = re.sub(separator, lambda found: "\n" * len(found[0]), masked)
    parts = (written[part.start() : part.end()] for part in re.finditer(r".+", masked))
    return [part.strip(" [].") for part in parts if re.search(r"\w", part)]


def _listed(written: str) -> list[str]:
    items = _parts(written, r",|/(?!(?:round|rd|turn|day)\b)| and | & ")
    return [item for item in items if not item.startswith("see ")] or items


def _routine(written: str) -> list[str]:
    """The attacks of one round. Of `a, b or c` that is `a` and `b`."""
    # `1 x talons or beak (1d6)` is one attack with two names.
    written = re.sub(r"^((?:\d+ (?:x )?)?[a-z]+) or [a-z]+(?= \(\d*d\d)", r"\1", written)
    return _listed(next(iter(_parts(written, " or ")), ""))


def _attack(written: str) -> Attack:
    count, rest = _counted(re.sub(r"^[a-z]+: (?=\d+ x )", "", written))
    aside = re.search(r"\((\d{1,3})(?:hp|\b)(?!['’\"%/]| (?:ft|feet|per)\b)", rest)
    damage = amount(rest) or (flat(int(aside[1])) if aside else None)
    name = re.sub(
        r"[-+]\d+|\bby\b| (?:damage|dmg)\W*$", "", AMOUNT.sub("", rest.partition("(")[0])
    ).strip(" :+-")
    if damage is None and (not name or "weapon" in rest.lower()):
        damage = _WEAPON
    return Attack(" ".join(name.split())[:80] or _UNNAMED, count, damage)


def _harm(written: str) -> Attack:
    points = r"(\d{1,3})(?: ?(?:points?\b.*|hp\b.*|\+.*|each))?$"
    if found := re.match(points, written, re.IGNORECASE):
        return Attack(_UNNAMED, 1, flat(int(found[1])))
    return _attack(written)


def _counted(written: str) -> tuple[int, str]:
    """Split the count from `2 claws`, `2 x claw` or `claw x2`."""
    leading = r"^(\d{1,4})(?![\d]|d\d|-\d)(?: ?x(?![a-z])|x(?=[a-z]{3}))?"
    found = re.search(rf"{leading}|\(?\bx ?(\d{{1,4}})\b\)?", written, re.IGNORECASE)
    if not found:
        return 1, written
    return int(found[1] or found[2]), written[: found.start()] + written[found.end() :]


def _by_order(attacks: str, damage: str, doubts: list[str]) -> list[Attack]:
    """Match `2 claws/1 bite` with `1-3/1-3/1-6`, or with `1-3/1-6`."""
    blows = [_attack(part) for part in _routine(attacks)] or [Attack(_UNNAMED, 1, None)]
    harms = [_harm(part) for part in _routine(damage)]
    if not harms:
        return blows
    if max(each.count for each in blows + harms) > MOST_ATTACKS:
        return blows + harms
    if len(blows) == len(harms) and all(harm.count == 1 for harm in harms):
        return [Attack(b.name, b.count, h.damage) for b, h in zip(blows, harms, strict=True)]
    names = [blow.name for blow in blows for _ in range(blow.count)]
    damages = [harm.damage for harm in harms for _ in range(harm.count)]
    if len(damages) == 1:
        damages *= len(names)
    if attacks and (len(damages) < len(names) or any(damages[len(names) :])):
        doubts.append(f"the damage {excerpt(damage)} does not match the attacks")
    names += [_UNNAMED] * (len(damages) - len(names))
    damages += [None] * (len(names) - len(damages))
    return [Attack(name, 1, damage) for name, damage in zip(names, damages, strict=True)]


def _by_name(attacks: str, damage: str, doubts: list[str]) -> list[Attack]:
    """Match `2 paws, 1 bite or breath, 1 tail` with `1d4 paw, 1d8 bite or breath, 1d6 tail`.

    Empty unless the damage names some attack. Here `or` offers a choice within one item of a list.
    """
    choices = [choice for item in _listed(attacks) if (choice := _parts(item, " or "))]
    blows = [_attack(choice[0]) for choice in choices]
    damage = re.sub(r" or (?:by |as |per )?weapon(?: type)?(?: ?[-+] ?\d+)?", " weapon", damage)
    harms = [part for item in _listed(damage) for part in _parts(item, " or ")]
    named = [_naming(blow, harms) for blow in blows]
    if not any(named):
        return []
    repeated = len({blow.name for blow in blows}) < len(blows)
    if (len(choices) > 1 and len(choices[0]) > 1 and named[1]) or (repeated and " or " in attacks):
        doubts.append(f"of the attacks {excerpt(attacks)}, check which are made together")
    claimed = {
        harm for choice in choices for each in choice for harm in _naming(_attack(each), harms)
    }
    spare = [harm for harm in harms if harm not in claimed]
    matched = []
    for blow, own, (written, *_) in zip(blows, named, choices, strict=True):
        if own and re.match(r"[a-z]+ [a-z+]", written) and attacks[0].isdigit():
            doubts.append(f"{excerpt(written)} has no number, and is read as one attack a round")
        if len(own) > 1 and blow.count > 1:
            doubts.append(f"the damage of {excerpt(blow.name)} is read as {excerpt(own[0])}")
        if harm := next(iter(own), None) or (spare.pop(0) if spare else None):
            matched.append(replace(blow, damage=_points_or_dice(harm)))
        else:
            matched.append(blow)
    return matched


def _points_or_dice(harm: str) -> Damage | None:
    points = re.match(r"(\d{1,3}) (?:points?|hp|[a-z]+$)", harm)
    return amount(harm) or (flat(int(points[1])) if points else _harm(harm).damage)


def _naming(blow: Attack, harms: list[str]) -> list[str]:
    """The items of damage that name an attack: by its last word, or else by any."""
    words = re.findall(r"[a-z]{3,}", blow.name.partition("+")[0].lower())
    for word in reversed(words):
        if own := [harm for harm in harms if _names(harm, word)]:
            return own
    return []


def _names(harm: str, word: str) -> bool:
    stem = re.sub(r"(?:ves|es|er|s|e|f)$", "", word)
    stems = (re.sub(r"(?:ves|es|er|s|e|f)$", "", each) for each in re.findall(r"[a-z]{3,}", harm))
    return any(stem == each or (len(each) > 2 and stem.endswith(each)) for each in stems)
