"""All that one table plays with."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.entries import (
    ArmourEntry,
    CharacterClass,
    ConditionEntry,
    Domain,
    Gear,
    Hazard,
    HazardResult,
    Hireling,
    Kin,
    Mettle,
    Monster,
    Playbook,
    Spell,
    TurnEntry,
    Twist,
    Ware,
    WeaponEntry,
)
from rollbook.domain.content.fields import ContentEntry, NamedEntry, OneOrMore
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.content.procedures import MOST_TRACKS, HouseMove, HouseTable, Track
from rollbook.domain.errors import Invalid
from rollbook.domain.state import MOST, Enchantment, Item

STANDARD_RESULTS = ("setback", "fatigue", "expiration", "locality", "percept", "advantage")
STANDARD_PERILS = ("death", "bleeding", "fracture", "sprain")
N = TypeVar("N", bound=NamedEntry)
_WORTH = re.compile(
    r"(?P<name>.*?[^\s,(])[\s,(]+(?:worth )?(?P<gp>\d[\d,]{0,8}) ?(?:gp|gold|coins)(?: each)?\)?",
    re.IGNORECASE,
)
_PLUS = re.compile(r"\+(?P<plus>\d) (?P<after>[^+]+)|(?P<before>[^+]*[^+ ,]),? ?\+(?P<suffix>\d)")


class Magic(ContentEntry):
    catastrophes: Annotated[list[Twist], Field(max_length=100), OneOrMore] = []
    """For a spell that has no table of its own."""


class Content(ContentEntry):
    """Everything that a table plays with.

    Each table of entries is keyed by the `plain` form of their names.
    """

    weapons: dict[str, WeaponEntry] = {}
    armour: dict[str, ArmourEntry] = {}
    gear: dict[str, Gear] = {}
    playbooks: Mapping[str, Playbook] = {}
    hirelings: Mapping[str, Hireling] = {}
    kin: dict[str, Kin] = {}
    classes: dict[str, CharacterClass] = {}
    domains: dict[str, Domain] = {}
    spells: Mapping[str, Spell] = {}
    magic: Magic = Magic()
    conditions: Mapping[str, ConditionEntry] = {}
    monsters: dict[str, Monster] = {}
    results: dict[str, HazardResult] = {}
    turns: dict[Literal["dungeon", "wilderness", "haven"], TurnEntry] = {}
    hazard: Hazard
    mettle: Mettle = Mettle()
    tracks: dict[str, Track] = Field({}, max_length=MOST_TRACKS)
    moves: dict[str, HouseMove] = Field({}, max_length=50)
    tables: dict[str, HouseTable] = Field({}, max_length=200)

    @cached_property
    def wares(self) -> dict[str, Ware]:
        return {**self.gear, **self.armour, **self.weapons}

    @cached_property
    def skills(self) -> dict[str, tuple[str, str]]:
        """Each skill's name and domain, by its key."""
        domains = self.domains.items()
        return {key_for(s): (s, key_for(key)) for key, each in domains for s in each.skills}

    @cached_property
    def _spellings(self) -> dict[str, Ware]:
        return {_squeezed(name): ware for name, ware in self.wares.items()}

    def ware(self, name: str) -> Ware | None:
        """Find an entry of the price list by name.

        One torch is as much `torches` as six are, and `chain mail` is `chain`.
        """
        if plain(name) in self.wares:
            return self.wares[plain(name)]
        word = _squeezed(name)
        forms = (word, word + "s", word + "es", word.removesuffix("s"), word.removesuffix("es"))
        found = next((self._spellings[form] for form in forms if form in self._spellings), None)
        suit = self._spellings.get(re.sub(r"(?:mail)?(?:armou?r)?$", "", word, count=1))
        return found or (suit if isinstance(suit, ArmourEntry) else None)

    def nearly(self, item: Item) -> str | None:
        """The weapon or armour that some plain gear may have been meant for."""
        if item.weapon or item.armour or item.value or self.ware(item.name):
            return None
        name, arms = re.sub(r" ?\+\d ?", "", plain(item.name)), [*self.weapons, *self.armour]
        close = get_close_matches(name, arms, n=1, cutoff=0.75)
        return next(
            iter(close or [each for each in arms if each.endswith(name) or each in name.split()]),
            None,
        )

    def item(self, line: str) -> Item:
        """Reads a line such as `3 torches`, `mace +1` or `idol (200 gp)`. Any words will do."""
        worth = _WORTH.fullmatch(line.strip())
        line = worth["name"] if worth else line
        count, name = (1, line) if self.ware(line) else _counted(line)
        item = ware.item(count) if (ware := self.ware(name)) else Item(name, count)
        magic = None if ware else _PLUS.fullmatch(name)
        if magic and (ware := self.ware(magic["before"] or magic["after"])):
            item = _enchanted(ware.item(count), int(magic["plus"] or magic["suffix"])) or item
        return replace(item, value=min(MOST, int(worth["gp"].replace(",", "")))) if worth else item

    def loose_ends(self) -> Iterator[str]:
        """References that lead nowhere."""
        for section in ("playbooks", "hirelings", "classes"):
            for key, entry in getattr(self, section).items():
                for line in entry.kit:
                    if not self.ware(self.item(line).name):
                        yield f"{section}.{key}.kit: no weapon, armour or gear is called {line!r}"
        for key, playbook in self.playbooks.items():
            yield from _missing(f"playbooks.{key}.spells", playbook.spells, self.spells, "spell")
        for key, kin in self.kin.items():
            yield from _missing(f"kin.{key}.domain", [kin.domain], self.domains, "domain")
        for key, each in self.classes.items():
            domains = [domain for training in each.training for domain in training.domains]
            yield from _missing(f"classes.{key}.training", domains, self.domains, "domain")
            arms = [name for name in each.weapons or () if key_for(name) not in self.skills]
            yield from _missing(f"classes.{key}.weapons", arms, self.weapons, "weapon or skill")
            yield from _missing(f"classes.{key}.armour", each.armour or [], self.armour, "armour")
            skills = [key_for(skill) for skill in each.skills]
            yield from _missing(f"classes.{key}.skills", skills, self.skills, "skill")
        for key, weapon in self.weapons.items():
            skill = weapon.skill and self.skills and key_for(weapon.skill)
            yield from _missing(f"weapons.{key}.skill", [skill or None], self.skills, "skill")
        for key, spell in self.spells.items():
            if spell.effect == "condition" and spell.condition is None:
                yield f"spells.{key}.condition: name the condition that the spell gives"
        if any(twist.effect for twist in self.magic.catastrophes):
            yield "magic.catastrophes: only a spell's own table can have an effect on missiles"
        results = dict.fromkeys([*STANDARD_RESULTS, *self.results])
        for kind in ("haven", "wilderness", "dungeon", "combat"):
            yield from _missing(f"hazard.{kind}", getattr(self.hazard, kind), results, "result")
        perils = dict.fromkeys([*STANDARD_PERILS, *self.results])
        yield from _missing("mettle.peril", self.mettle.peril, perils, "peril or result")


def _squeezed(name: str) -> str:
    return re.sub(r"[ '’-]", "", plain(name))


def _enchanted(item: Item, plus: int) -> Item | None:
    if item.weapon:
        return replace(item, weapon=replace(item.weapon, enchantment=Enchantment(plus)))
    if item.armour:
        armour = replace(item.armour, plus=plus)
        return replace(item, name=f"{item.name} +{plus}", armour=armour)
    return None


def _missing(
    where: str, names: list[str] | list[str | None], known: Mapping[str, object], kind: str
) -> Iterator[str]:
    return (f"{where}: there is no {kind} {name!r}" for name in names if name and name not in known)


def _counted(line: str) -> tuple[int, str]:
    forms = (
        r"(?P<count>\d{1,6})\s*[x×]?\s+(?P<name>\S.*)",
        r"(?P<name>.*\S)\s+[x×(](?P<count>\d{1,6})\)?",
    )
    for form in forms:
        found = re.fullmatch(form, line.strip())
        # `50 ft rope` is one rope.
        if found and not re.match(r"(?:ft|feet|foot|m|lb)\b", found["name"], re.I):
            return min(MOST, max(1, int(found["count"]))), found["name"]
    return 1, line.strip()


def pick(argument: str, entries: Mapping[str, N], wanted: str) -> N:
    if plain(wanted) not in entries:
        names = ", ".join(list(entries)[:40]) or "nothing at this table"
        raise Invalid(f"The {argument} must be one of {names}", arguments=[argument])
    return entries[plain(wanted)]


def labels(entries: Mapping[str, NamedEntry]) -> dict[str, str]:
    return {key: entry.name for key, entry in entries.items()}
