"""Reads a monster's stat line, as B/X and its descendants print it. See docs/importing.md."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from rollbook.domain.errors import Invalid, TooLarge, excerpt
from rollbook.domain.state import Damage, Dice

LONGEST = 2_000
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_DICE = 100
_MOST_ATTACKS = 20
_UNARMOURED = 10
_WEAPON = Damage(Dice(1, 6))


class Attack(Struct, frozen=True):
    name: str
    count: int
    damage: Damage | None
    """None for an attack that only has an effect, such as a gaze."""


class StatLine(Struct, frozen=True, kw_only=True):
    name: str
    hit_dice: int
    """Whole hit dice: 3 for `3+1`, and 0 for `½`."""
    hp_dice: Damage
    """What to roll for hit points: 3d8+1 for `3+1`, and 1d4 for `½`."""
    hp: tuple[int, ...] = ()
    """Hit points that the line gives: one figure for all, or one for each monster."""
    ac: int = _UNARMOURED
    """Ascending."""
    attacks: tuple[Attack, ...] = ()
    attack_bonus: int | None = None
    save: int | None = None
    """The least d20 that saves. Of B/X's five it is the last, against spells."""
    morale: int | None = None
    appearing: str | None = None
    """A whole number, or dice notation."""


# A label counts only before the kind of value that it takes, since most are also plain words.
_LABELS = {
    "aac": (r"aac|ascending ac", r"[-+]?\d"),
    "ac": (r"d?ac|armou?r(?: class)?", r"\S"),
    "hd": (r"hd|hit dic?e", r"\S"),
    "hp": (r"hps?|hit points?", r"\d"),
    "bonus": (r"ab|bab|bhb|attack bonus|to[- ]hit", r"[-+]?\d"),
    "thac0": (r"thac[0oø]", r"\d"),
    "attacks": (r"(?:# ?|no\.? (?:of )?)(?:at|atts?|atks?|attacks?)|atts?|atks?|attacks?", r"\S"),
    "damage": (r"damage(?:/attack)?|dmg|dam|dg", r"\S"),
    "save": (r"sv|saves?(?: as)?|saving throws?|st", r"[a-z -]{0,14}:? ?\d|nm|normal"),
    "morale": (r"ml|morale|mor", r"\d"),
    "appearing": (r"na|(?:# ?|no\.? |number )(?:app(?:earing)?|enc(?:ountered)?|e)", r"\d"),
    "other": (
        r"mv|move(?:ment)?|al|align(?:ment)?|cl/xp|xp|tt|treasure(?: type)?|hoard(?: class)?|hc"
        r"|special|sa|sd|sz",
        r"\S",
    ),
}
_AFTER_LABEL = r"[.:= |\n]{0,6}+"
_LABEL = re.compile(
    r"(?<![a-z0-9])(?:"
    + "|".join(
        rf"(?P<{field}>{label})(?![a-z]){_AFTER_LABEL}(?={value})"
        for field, (label, value) in _LABELS.items()
    )
    + r"|(?P<short_hd>lvl?|level)[: ]{1,2}(?=\d+(?:[,;.)\n]|$))"
    + r"|(?P<short_damage>d)[: \n]{1,2}"
    + r"(?=\d*d\d|\d+-\d|by |special|[a-z]+ \(\d|\d{1,2}(?:[,;/)]|$))"
    + r"|(?P<bare_damage>(?-i:D))(?:(?=\d+d\d|[1-3]-\d)|(?<=[,;] D):? (?=(?-i:[a-z]{3}))))",
    re.IGNORECASE,
)
_FIGURE_FIRST = re.compile(
    r"(?:(?:(?<=[,;:] )|(?<=\())(\d{1,3}(?:[-+/]\d{1,2})?) ?(hd|hit dic?e|ac)"
    r"|(?<=[,;] )(\d{1,4}(?: ?d\d{1,2}(?= damage))?) ?(hp|damage))(?=[,;)]|\.?$)",
    re.IGNORECASE | re.MULTILINE,
)
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | {"⁄": "/", "×": "x", "\t": " ", "*": "", "_": ""}
)
_AMOUNT = re.compile(
    r"(?<![\d.])(?:(?P<count>\d{0,4})d(?P<sides>\d{1,4})|(?P<low>\d{1,4}) ?- ?(?P<high>\d{1,4}))"
    r"(?!\d)(?: ?(?P<bonus>[-+] ?\d{1,4})(?![\dd]))?",
    re.IGNORECASE,
)

# Saves against spells by class: the levels that each step lasts, and the steps.
_SAVES = {
    "f": (3, (16, 14, 12, 10, 8, 6, 4, 2)),
    "c": (4, (15, 12, 9, 7)),
    "m": (5, (15, 12, 8)),
    "t": (4, (15, 13, 10, 8)),
    "d": (3, (12, 10, 8, 6)),
    "h": (3, (12, 10, 8)),
    "e": (3, (15, 12, 10, 8)),
}
_NORMAL_HUMAN_SAVE = 18
_AGAINST_SPELLS = re.compile(r"(?:\bs|\bspells?:?|^(?:\d{1,2}[/, ]+){4}) ?(\d{1,2})\b")


def read_stat_line(text: str) -> StatLine | None:
    """Read a stat line. None if the text is not one, such as `Zombie (2)` or a bare name."""
    line = labels_first(_plain(text[:LONGEST]))
    labels = list(_labels(line))
    kinds = [kind for kind, _ in labels]
    if not _is_stat_line(line, labels):
        return None
    if len(text) > LONGEST:
        raise TooLarge(f"A stat line may have at most {LONGEST:,} characters")
    if kinds.count("hd") > 1 and kinds.count("ac") > 1:
        raise Invalid("That holds several stat lines: give one monster at a time")

    fields: dict[str, str] = {}
    ends = [found.start() for _, found in labels[1:]] + [len(line)]
    for (kind, found), end in zip(labels, ends, strict=True):
        fields.setdefault(kind, " ".join(line[found.end() : end].split()).strip(" ,;|"))

    name, before, after = _heading(line[: labels[0][1].start()])
    if "hd" not in fields and "hp" not in fields and after:
        fields["hd"], after = after, None  # As in `Zombie (2)`.
    hp = _given_hp(fields)
    hit_dice, hp_dice = _hit_dice(fields, hp)
    return StatLine(
        name=name,
        hit_dice=hit_dice,
        hp_dice=hp_dice,
        hp=hp,
        ac=_armour(fields),
        attacks=_attacks(fields.get("attacks", ""), fields.get("damage", ""))
        or _attacks(_unlabelled_attacks(fields), ""),
        attack_bonus=_attack_bonus(fields),
        save=_save(fields["save"]) if "save" in fields else None,
        morale=_morale(fields["morale"]) if "morale" in fields else None,
        appearing=_appearing(before or after or fields.get("appearing", "")),
    )


def labels_first(text: str) -> str:
    """Turn `Wolf: 2 HD, 9 hp` round, to `Wolf: HD 2, hp 9`."""
    return _FIGURE_FIRST.sub(lambda found: f"{found[2] or found[4]} {found[1] or found[3]}", text)


def _plain(text: str) -> str:
    text = re.sub(r"(?<=\d)(?=[½¼])", " ", text)
    text = unicodedata.normalize("NFKC", "\n".join(text.splitlines()))
    return re.sub(" +", " ", text.translate(_PLAIN))


def _labels(line: str) -> Iterator[tuple[str, re.Match[str]]]:
    """The labels, but for those in an aside such as `(save at +2)`."""
    level = None
    for found in _LABEL.finditer(line):
        kind = (found.lastgroup or "").rpartition("_")[2]
        depth = line.count("(", 0, found.start()) - line.count(")", 0, found.start())
        if level is None:
            # Until a figure is met, the words belong to a name such as `Animated Armour`.
            if not re.match(r"[-+]?\d", line[found.end() :]) and not found[0][:2].isupper():
                continue
            level = depth
        if depth <= level:
            yield kind, found


def _is_stat_line(line: str, labels: list[tuple[str, re.Match[str]]]) -> bool:
    kinds = {kind for kind, _ in labels}
    figures = {kind for kind, found in labels if re.match(r"[-+]?\d", line[found.end() :])}
    if len(kinds) > 1:
        return bool(figures & {"ac", "aac", "hd", "hp"})
    # `Ogre HD 4+1` says more than `Ogre (4)` can.
    return kinds == {"hd"} and bool(re.match(r"\d+ ?[-+/] ?\d", line[labels[0][1].end() :]))


def _heading(heading: str) -> tuple[str, str | None, str | None]:
    """The name, and the numbers before and after it: `6 kobolds`, `Orcs (2-8)`."""
    first = next((each for each in heading.splitlines() if re.search(r"\w", each)), "")
    first = first.strip(" #>•-|").rstrip(" :;,.([-")
    number = r"\d*d\d+(?:[-+]\d+)?|\d+(?:-\d+)?"
    word, _, rest = first.partition(" ")
    if word.lower() in NUMBER_WORDS and rest[:1].islower():
        first = f"{NUMBER_WORDS.index(word.lower()) + 1} {rest}"
    before = re.match(rf"({number})(?: ?x)? ", first, re.IGNORECASE)
    name = first[before.end() :] if before else first
    after = re.search(rf"[(\[]x?({number})[)\]]|\bx ?(\d+)$", name, re.IGNORECASE)
    name = re.split(r"[:;]|\. (?=.{30})", name[: after.start()] if after else name)[0].strip(" ,")
    if not re.search(r"[^\W\d]", name):
        raise Invalid("Put the monster's name first, as in Orc: AC 6, HD 1, #AT 1, D 1d6")
    if len(name) > 80:
        raise Invalid(f"The name {excerpt(name)} is over 80 characters long")
    return name, before[1] if before else None, after[1] or after[2] if after else None


def _given_hp(fields: dict[str, str]) -> tuple[int, ...]:
    figures = r"\d{1,6}(?![\dd]|-\d)(?:(?:, ?|/| and )\d{1,6}\b(?![-']))*"
    found = re.match(f"({figures})", fields.get("hp", "")) or re.search(
        rf"[(,] ?(?:hp:? ?({figures})|({figures}) ?hp)", fields.get("hd", ""), re.IGNORECASE
    )
    hp = tuple(map(int, re.findall(r"\d+", found[0]))) if found else ()
    if 0 in hp:
        raise Invalid("A monster has at least 1 hit point")
    return hp


def _hit_dice(fields: dict[str, str], hp: tuple[int, ...]) -> tuple[int, Damage]:
    written = fields.get("hd")
    if written is None:
        if hp:
            count = min(max(1, round(hp[0] / 4.5)), _MOST_DICE)
            return count, Damage(Dice(count, 8))
        written = fields.get("hp", "")
        if not written:
            raise Invalid("The stat line gives no hit dice: add them, as in HD 2")
    if found := re.match(r"(\d{1,4}) ?(?:hp|hit point)", written, re.IGNORECASE):
        return 0, Damage(Dice(0, 8), max(1, int(found[1])))
    if found := re.match(r"1/([2348])\b|0?[.,](5)\b|0$", written):
        return 0, Damage(Dice(1, 8 // int(found[1] or 2)))
    if re.match(r"\d*d\d|\d+-\d+ ?(?:hp|hit point)", written, re.I) and (dice := _amount(written)):
        return (0 if dice.dice.count == 1 and dice.dice.sides < 6 else dice.dice.count), dice
    found = re.match(r"(\d{1,4})(?![\d.]\d)(?: ?([-+]) ?(\d{1,4})\b(?!/))?( 1/2)?", written)
    if not found:
        raise Invalid(f"Cannot read the hit dice {excerpt(written)}: write 2, 3+1, 1-1 or 1/2")
    count, bonus = int(found[1]), int(found[2] + found[3]) if found[2] else 0
    if not 1 <= count <= _MOST_DICE:
        raise Invalid(f"A monster has up to {_MOST_DICE} hit dice, and at least a half")
    if -bonus > count > 1:
        raise Invalid(f"The hit dice {excerpt(written)} are a range: choose one, as in HD {count}")
    return count, Damage(Dice(count, 8), bonus + (2 if found[4] else 0))


def _armour(fields: dict[str, str]) -> int:
    written = fields.get("aac") or fields.get("ac")
    if written is None:
        return _UNARMOURED
    if found := re.match(r"([-+]?\d{1,3})\b(?: ?[\[(/] ?(-?\d{1,3})\b)?", written):
        first = int(found[1])
        # Two figures are the two kinds only if they mirror each other; `6 (4)` is with a shield.
        if found[2] and first + int(found[2]) in (19, 20):
            ac = max(first, int(found[2]))
        else:
            ac = first if first >= _UNARMOURED or "aac" in fields else 19 - first
        if not 0 <= ac <= 50:
            raise Invalid(f"AC {first} is out of range")
        return ac
    for worn, ac in (("plate", 16), ("chain", 14), ("leather", 12), ("none", 10), ("unarm", 10)):
        if worn in written.lower():
            return ac + ("shield" in written.lower())
    raise Invalid(f"Cannot read the AC {excerpt(written)}: write 6, 13 or 6 [13]")


def _attacks(attacks: str, damage: str) -> tuple[Attack, ...]:
    if not attacks and not damage:
        return ()
    if listed := re.match(r"\d+ ?\(([^()]*[a-z]{3}[^()]*)\)", attacks, re.IGNORECASE):
        attacks = attacks if _AMOUNT.search(listed[1]) or " or " in listed[1] else listed[1]
    blows = [_attack(part) for part in _routine(attacks)] or [Attack("attack", 1, None)]
    if harms := [_harm(part) for part in _routine(damage)]:
        blows = _paired(blows, harms)
    if not 0 <= sum(blow.count for blow in blows) <= _MOST_ATTACKS:
        raise Invalid(f"A monster makes at most {_MOST_ATTACKS} attacks a round")
    return tuple(
        Attack(name, count, dice)
        for (name, dice), same in groupby(blows, lambda blow: (blow.name, blow.damage))
        if (count := sum(blow.count for blow in same))
    )


def _unlabelled_attacks(fields: dict[str, str]) -> str:
    """The attacks that stand among the figures with no label, as in `HD 2, bite 1d6, ML 8`."""
    figures = (fields[kind] for kind in fields if kind not in ("other", "appearing"))
    parts = (part.strip() for each in figures for part in re.split(r"[,;](?![^(]*\))", each)[1:])
    blow = r"(?:\d{1,2} )?(?:[a-z]+ ){1,3}\(?\d*d\d+(?:[-+]\d+)?\)*\.?"
    return ", ".join(part for part in parts if re.fullmatch(blow, part, re.IGNORECASE))


def _routine(written: str) -> list[str]:
    """The attacks of one round. Of `a, b or c` that is `a` and `b`."""
    masked = re.sub(r"\([^()]*\)", lambda aside: "_" * len(aside[0]), written)
    end = re.search(r" or |[;)]|\. |$", masked)
    stop = end.start() if end else None
    masked = re.sub(r" and | & ", lambda word: "," * len(word[0]), masked[:stop])
    cut = (written[part.start() : part.end()] for part in re.finditer(r"[^,/]+", masked))
    return [part.strip(" [].") for part in cut if re.search(r"\w", part)]


def _attack(written: str) -> Attack:
    count, rest = _counted(written)
    aside = re.search(r"\((\d{1,3})\b(?!['\"%])", rest)
    damage = _amount(rest) or (Damage(Dice(0, 6), int(aside[1])) if aside else None)
    name = re.sub(r"[-+]\d+|\bby\b", "", _AMOUNT.sub("", rest.partition("(")[0])).strip(" :+-")
    if damage is None and (not name or "weapon" in rest.lower()):
        damage = _WEAPON
    return Attack(" ".join(name.split())[:80] or "attack", count, damage)


def _harm(written: str) -> Attack:
    if flat := re.match(r"(\d{1,3})(?: ?(?:points?|hp|\+.*|each))?$", written, re.IGNORECASE):
        return Attack("attack", 1, Damage(Dice(0, 6), int(flat[1])))
    return _attack(written)


def _counted(written: str) -> tuple[int, str]:
    """Split the count from `2 claws`, `2 x claw` or `claw x2`."""
    found = re.search(
        r"^(\d{1,4})(?![\d]|d\d|-\d)(?: ?x(?![a-z]))?|\(?\bx ?(\d{1,4})\b\)?", written, re.I
    )
    if not found:
        return 1, written
    return int(found[1] or found[2]), written[: found.start()] + written[found.end() :]


def _paired(blows: list[Attack], harms: list[Attack]) -> list[Attack]:
    """Match `2 claws/1 bite` with `1-3/1-3/1-6`, or with `1-3/1-6`."""
    if max(each.count for each in blows + harms) > _MOST_ATTACKS:
        return blows + harms
    if len(blows) == len(harms) and all(harm.count == 1 for harm in harms):
        return [Attack(b.name, b.count, h.damage) for b, h in zip(blows, harms, strict=True)]
    names = [blow.name for blow in blows for _ in range(blow.count)]
    damages = [harm.damage for harm in harms for _ in range(harm.count)]
    if len(damages) == 1:
        damages *= len(names)
    names += ["attack"] * (len(damages) - len(names))
    damages += [None] * (len(names) - len(damages))
    return [Attack(name, 1, damage) for name, damage in zip(names, damages, strict=True)]


def _amount(written: str) -> Damage | None:
    """The first dice in a text, which older books print as a range such as 2-8."""
    found = _AMOUNT.search(written)
    if not found:
        return None
    bonus = int((found["bonus"] or "0").replace(" ", ""))
    if found["sides"]:
        count, sides = int(found["count"] or 1), int(found["sides"])
    else:
        low, high = int(found["low"]), int(found["high"])
        count, sides = _dice_spanning(low, high)
        bonus += low - count
    if not (1 <= count <= _MOST_DICE and sides >= 1):
        raise Invalid(f"Cannot roll {excerpt(found[0])}: write dice such as 2d4, or 2-8")
    return Damage(Dice(count, sides), bonus)


def dice_for_range(written: str) -> str | None:
    """The dice for a range, such as `2d4` for `2-8`. Older books give a number appearing so."""
    try:
        return _appearing(written.translate(_PLAIN))
    except Invalid:
        return None


def _dice_spanning(low: int, high: int) -> tuple[int, int]:
    for count in (low, *range(1, low)):
        for sides in (3, 4, 6, 8, 10, 12, 20):
            if count and count * (sides - 1) == high - low:
                return count, sides
    return 1, high - low + 1


def _attack_bonus(fields: dict[str, str]) -> int | None:
    if found := re.match(r"[-+]?\d{1,2}\b", fields.get("bonus", "")):
        return int(found[0])
    if found := re.match(r"(\d{1,2})\b(?: ?\[([-+]?\d{1,2})\])?", fields.get("thac0", "")):
        return int(found[2]) if found[2] else 19 - int(found[1])
    outside = re.sub(r"\([^()]*\)", "", fields.get("attacks", ""))
    found = re.search(r"(?:^| )(\+\d{1,2})\b", _AMOUNT.sub("", outside))
    return int(found[1]) if found else None


def _save(written: str) -> int | None:
    """Read a monster's save.

    None for a class that B/X does not have, so that the referee is asked.
    """
    written = written.lower()
    if re.match(r"nm|normal|(?:f|level )?0", written):
        return _NORMAL_HUMAN_SAVE
    if found := _AGAINST_SPELLS.search(written) or re.match(r"(\d{1,2})\b", written):
        return int(found[1])
    found = re.match(r"([a-z])[a-z -]*:? ?(\d{1,2})\b", written)
    if not found or found[1] not in _SAVES:
        return None
    levels, steps = _SAVES[found[1]]
    return steps[min(max(int(found[2]) - 1, 0) // levels, len(steps) - 1)]


def _morale(written: str) -> int:
    found = re.match(r"\d{1,2}\b", written)
    if not found or not 2 <= int(found[0]) <= 12:
        raise Invalid(f"Morale runs from 2 to 12, so it cannot be {excerpt(written)}")
    return int(found[0])


def _appearing(written: str) -> str | None:
    """The first figure that is not 0: B/X gives one for dungeons and then one for the wilds."""
    written = re.sub(r"^0\W+", "", written)
    if _AMOUNT.match(written) and (amount := _amount(written)):
        return str(amount)
    found = re.match(r"[1-9]\d{0,3}\b", written)
    return found[0] if found else None
