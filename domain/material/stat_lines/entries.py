"""Reads one monster's entry: its name, its stat line, and the text around them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec import UNSET, Struct, UnsetType

from rollbook.domain.errors import Invalid, TooLarge, excerpt
from rollbook.domain.material.stat_lines import figures
from rollbook.domain.material.stat_lines.amounts import how_many
from rollbook.domain.material.stat_lines.attacks import Attack, is_an_attack, read_attacks
from rollbook.domain.material.stat_lines.blocks import LONGEST, Block, block_at, tidied
from rollbook.domain.material.stat_lines.labels import REPEATABLE, Field, has_figure, labels_in
from rollbook.domain.material.stat_lines.names import Heading, read_heading
from rollbook.domain.material.stat_lines.prose import read_prose
from rollbook.domain.material.stat_lines.unlabelled import with_labels
from rollbook.domain.state import Damage
from rollbook.domain.state.combat import Power

T = TypeVar("T")

LONGEST_ENTRY = 10_000

_WORN = {"armor", "armour", "arm"}
_NEARBY = 20
_MOST_PROTECTION = 3
_ONE_FIGURE = {
    "ac": "the AC",
    "aac": "the AC",
    "hd": "the hit dice",
    "thac0": "the THAC0",
    "morale": "the morale",
}
_TITLES = {**_ONE_FIGURE, "save": "the save", "appearing": "the number appearing"}
_SPECIALS = {"SA": "Special attacks", "SD": "Special defences", "SP": "Special"}
_NOTHING = re.compile(r"(?i)(?:none|nil|n/?a|no|-+|0(?: \((?:0|nil)\))?)?\.?")
_ANOTHER_FIGURE = re.compile(r"\d(?:\]|\*+)? ?(?:to|or|/|,)? -?\d|\d\]?(?:/|, ?)-?\d\d|\d\]/-?\d")


class StatLine(Struct, frozen=True, kw_only=True):
    name: str
    hit_dice: int
    """Whole hit dice: 3 for `3+1`, and 0 for `½`."""
    hp_dice: Damage
    """What to roll for hit points: 3d8+1 for `3+1`, and 1d4 for `½`."""
    hp: tuple[int, ...] = ()
    """Hit points that the line gives: one figure for all, or one for each monster."""
    ac: int = figures.UNARMOURED
    """Ascending."""
    attacks: tuple[Attack, ...] = ()
    attack_bonus: int | None = None
    save: int | None = None
    """The least d20 that saves. Of B/X's five it is the last, against spells."""
    morale: int | None = None
    appearing: str | None = None
    """A whole number, or dice notation."""
    protection: int | UnsetType = UNSET
    """Armour that is taken off damage, as Into the Odd and Cairn have it."""
    save_under: int | UnsetType = UNSET
    """The WIL of those games, which a d20 must not exceed."""


class Entry(Struct, frozen=True, kw_only=True):
    stats: StatLine
    printed: str
    """The stat line in its own words, with whatever was not understood."""
    description: str
    powers: tuple[Power, ...]
    doubts: tuple[str, ...]
    """What was read in one of several ways, or left as text."""
    faults: tuple[str, ...]
    """Why a figure could not be read, so that a usual one stands in for it."""


def read_stat_line(text: str) -> StatLine | None:
    """Read a stat line. None if the text is not one, such as `Zombie (2)` or a bare name."""
    entry = read_entry(text)
    return entry.stats if entry else None


def read_entry(text: str) -> Entry | None:
    """Read one monster, whose name comes first. A figure that cannot be read is refused."""
    lines = text[:LONGEST_ENTRY].splitlines()
    tidy = tidied(lines)
    blocks = blocks_in(tidy)
    if not (block := next(blocks, None)):
        return None
    if len(text) > LONGEST_ENTRY:
        raise TooLarge(f"A monster's entry may have at most {LONGEST_ENTRY:,} characters")
    if len(block.printed) > LONGEST:
        raise TooLarge(f"A stat line may have at most {LONGEST:,} characters")
    if _holds_several(block) or any({"ac", "hd"} <= each.kinds for each in blocks):
        raise Invalid("That holds several stat lines: give one monster at a time")
    first = next(at for at, line in enumerate(tidy) if line)
    heading = read_heading(block.head if first == block.start else tidy[first])
    entry = entry_of(heading, block, lines[first + 1 : block.start], lines[block.end :])
    if entry.faults:
        raise Invalid(entry.faults[0])
    return entry


def blocks_in(tidy: Sequence[str]) -> Iterator[Block]:
    at = 0
    while at < len(tidy):
        if block := block_at(tidy, at):
            yield block
        at = block.end if block else at + 1


def _holds_several(block: Block) -> bool:
    kinds = [field.kind for field in block.fields]
    return kinds.count("hd") > 1 and kinds.count("ac") > 1


def entry_of(heading: Heading, block: Block, above: Sequence[str], below: Sequence[str]) -> Entry:
    """Read a stat line whose bounds are known. It refuses nothing, but lists its faults."""
    reader = _Reader(block.fields)
    stats = reader.stats(heading)
    after = {label.kind for label in labels_in(block.tail) if has_figure(block.tail, label)}
    if _holds_several(block) or {"ac", "hd"} <= after:
        reader.doubts.append("the line holds several stat lines, and only the first is read")
    reader.doubts += (f"{excerpt(line)} is kept as text" for line in _strays(block, below))
    paragraphs, powers = read_prose([heading.rest, "", *above, "", block.tail, *below])
    specials = [
        Power(_SPECIALS.get(field.label.upper(), field.label.capitalize()), field.value)
        for field in block.fields
        if field.kind == "special" and not _NOTHING.fullmatch(field.value)
    ]
    return Entry(
        stats=stats,
        printed=block.printed,
        description="\n".join(paragraphs),
        powers=(*specials, *powers),
        doubts=tuple(reader.doubts),
        faults=tuple(reader.faults),
    )


def _strays(block: Block, below: Sequence[str]) -> Iterator[str]:
    """Lines close below a stat line that begin like a field which it lacks."""
    for line in tidied(below[:_NEARBY]):
        for label in labels_in(line)[:1]:
            lacking = label.kind not in block.kinds | REPEATABLE
            if lacking and label.start == 0 and line[0].isupper() and has_figure(line, label):
                yield line


class _Reader:
    """Reads the fields of one stat line, and notes what it could not be sure of."""

    def __init__(self, fields: list[Field]) -> None:
        self.doubts: list[str] = []
        self.faults: list[str] = []
        self._fields = fields = with_labels(fields, self.doubts)
        self._values = {field.kind: field.value for field in reversed(fields)}
        self._labels = {field.label.lower(): field.value for field in reversed(fields)}

    def stats(self, heading: Heading) -> StatLine:
        values, after = self._values, heading.after
        if "hd" not in values and "hp" not in values and after:
            values["hd"], after = after, None  # As in `Zombie (2)`.
        beside = values.get("hp", ""), values.get("hd", "")
        hp: tuple[int, ...] = self._tried(lambda: figures.given_hp(*beside), ())
        hit_dice, hp_dice = self._hit_dice(hp)
        protection = self._protection()
        appearing = heading.before or after or values.get("appearing", "")
        stats = StatLine(
            name=heading.name,
            hit_dice=hit_dice,
            hp_dice=hp_dice,
            hp=hp[:1] if self._offers_a_choice("hd") else hp,
            ac=self._armour_class(protection),
            attacks=self._tried(lambda: self._attacks(odd=protection is not None), ()),
            attack_bonus=figures.attack_bonus(values),
            save=figures.save(values["save"]) if "save" in values else None,
            morale=self._tried(lambda: figures.morale(values.get("morale", "")), None),
            appearing=self._tried(lambda: how_many(appearing), None),
            protection=UNSET if protection is None else protection,
            save_under=UNSET if protection is None else self._will(),
        )
        self._note_what_is_left(stats)
        return stats

    def _tried(self, read: Callable[[], T], usual: T) -> T:
        try:
            return read()
        except Invalid as fault:
            self.faults.append(fault.message)
            return usual

    def _hit_dice(self, hp: tuple[int, ...]) -> tuple[int, Damage]:
        if "hd" not in self._values and hp:
            return figures.hit_dice_for(hp[0])
        written = self._values.get("hd", self._values.get("hp", ""))
        least = re.search(r"(?<!\d)[1-9]\d?(?!\d)", written)
        usual = figures.hit_dice(least[0] if least else "1")
        return self._tried(lambda: figures.hit_dice(written), usual)

    def _protection(self) -> int | None:
        """The armour of a game with no roll to hit, or None if the stat line is from another."""
        if "hp" not in self._values or self._values.keys() & {"hd", "aac", "thac0"}:
            return None
        if "ac" not in self._values:
            return 0 if "score" in self._values else None
        worn = re.match(r"\d\b", self._values["ac"] if self._labels.keys() & _WORN else "")
        if worn and ("score" in self._values or int(worn[0]) <= _MOST_PROTECTION):
            return int(worn[0])
        return None

    def _will(self) -> int | UnsetType:
        found = re.match(r"\d\d?\b", self._labels.get("wil") or self._labels.get("cha", ""))
        return int(found[0]) if found else UNSET

    def _armour_class(self, protection: int | None) -> int:
        if protection is not None:
            return figures.UNARMOURED + 2 * protection
        written = self._values.get("aac") or self._values.get("ac")
        if written is None:
            return figures.UNARMOURED
        # Only Shadowdark and Knave have these labels, and neither has a descending AC.
        ascending = "aac" in self._values or bool(self._labels.keys() & {"lv", "s", "mrl"})
        return self._tried(
            lambda: figures.armour_class(written, ascending=ascending), figures.UNARMOURED
        )

    def _attacks(self, *, odd: bool) -> tuple[Attack, ...]:
        written, damage = self._values.get("attacks", ""), self._values.get("damage", "")
        if not written and not damage:
            blows = [
                part for field in self._fields for part in _extras(field) if is_an_attack(part)
            ]
            # In those games a monster makes one attack a round, with any one of its weapons.
            written = ", ".join(blows[:1] if odd else blows)
        if odd and (pair := re.match(r"[^,]*?(d\d+)\+(d\d+)", written)):
            self.doubts.append(f"{pair[1]}+{pair[2]}, the higher of two dice, is read as {pair[1]}")
            written = written.replace(f"{pair[1]}+{pair[2]}", pair[1])
        return read_attacks(written, damage, self.doubts)

    def _offers_a_choice(self, kind: str) -> bool:
        """Whether a field has several figures where one is wanted, as `HD 3 to 7` has."""
        written = self._values.get(kind, "").partition("(")[0].replace(" 1/2", "")
        return bool(_ANOTHER_FIGURE.search(re.split(r"[,;] (?=\d+ ?[a-z])", written)[0]))

    def _note_what_is_left(self, stats: StatLine) -> None:
        values = self._values
        for kind, title in _ONE_FIGURE.items():
            if self._offers_a_choice(kind):
                self.doubts.append(f"of {title} {excerpt(values[kind])}, the first is taken")
        read = {
            "thac0": stats.attack_bonus,
            "morale": stats.morale,
            "save": stats.save,
            "appearing": stats.appearing,
        }
        for kind, figure in read.items():
            written = values.get(kind, "")
            refused = any(excerpt(written) in fault for fault in self.faults)
            if figure is None and not refused and not _NOTHING.fullmatch(written):
                self.doubts.append(f"{_TITLES[kind]} {excerpt(values[kind])} is kept as text")
        if re.match(r"\S+ ?x ?\d", values.get("appearing", "")):
            self.doubts.append(f"the number appearing is read as {stats.appearing}")
        self.doubts += (f"{excerpt(words)} is kept as text" for words in self._unread())

    def _unread(self) -> Iterator[str]:
        """The fields with an unknown or repeated label, and figures with none."""
        seen = set[str]()
        labelled = bool(self._values.keys() & {"attacks", "damage"})
        for field in self._fields:
            differs = self._values[field.kind].strip("): ") != field.value
            if field.kind == "unknown" or (differs and field.kind in seen - REPEATABLE):
                yield f"{field.label} {field.value}"
            seen.add(field.kind)
            for part in _extras(field):
                figure = re.search(r"d\d", part) or re.fullmatch(r"\d+ [A-Z]\w+", part)
                if figure and (labelled or not is_an_attack(part)):
                    yield part


def _extras(field: Field) -> list[str]:
    """What follows a field's own value with no label, as `bite 1d6` does in `HD 2, bite 1d6`."""
    if field.kind in ("attacks", "damage", "appearing", "special", "other"):
        return []
    return [part.strip() for part in re.split(r"(?:[,;]|\. )(?![^(]*\))", field.value)[1:]]
