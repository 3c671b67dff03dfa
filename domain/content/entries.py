"""The entries of a content file. docs/house-rules.md describes them for referees."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from rollbook.domain.content.fields import (
    Amount,
    ContentEntry,
    NamedEntry,
    Notation,
    OneLine,
    OneOrMore,
    Prose,
    Sides,
    Small,
    Word,
    Words,
    read_damage,
)
from rollbook.domain.content.names import key_for
from rollbook.domain.content.procedures import Effects
from rollbook.domain.content.successes import MOST_SUCCESSES
from rollbook.domain.state import Armour, Item, Location, TurnKind, Weapon

UNARMOURED = 10
USUAL_LOCATIONS: tuple[Location, ...] = ("head", "legs", "arms", "abdomen", "body", "body")
Ability = Literal["str", "dex", "con", "int", "wis", "cha", "wil"]
ArmourClass = Annotated[int, Field(ge=-20, le=50)]


class Ware(NamedEntry):
    price: Amount | None = None
    """Of one pack. With none, it is not for sale."""
    pack: Annotated[int, Field(ge=1, le=1000)] = 1
    bundle: Annotated[int, Field(ge=1, le=1000)] = 1
    slots: Small = 1
    traits: Words = []

    def item(self, count: int = 1) -> Item:
        weapon, armour = self._as_weapon(), self._as_armour()
        traits = tuple(self.traits)
        return Item(self.name, count, None, traits, self.bundle, self.slots, 0, weapon, armour)

    def _as_weapon(self) -> Weapon | None:
        return None

    def _as_armour(self) -> Armour | None:
        return None


class WeaponEntry(Ware):
    damage: Notation
    skill: Word | None = None

    def _as_weapon(self) -> Weapon:
        return Weapon(read_damage(self.damage), self.skill and key_for(self.skill))


class ArmourEntry(Ware):
    ac: ArmourClass = UNARMOURED
    protection: Small | None = None
    location: Location | None = None

    def _as_armour(self) -> Armour:
        return armour_of(self.ac, self.protection, self.location)


def armour_of(ac: int, protection: int | None = None, location: Location | None = None) -> Armour:
    by_class = max(0, (ac - UNARMOURED) // 2)
    return Armour(ac, by_class if protection is None else protection, location)


class Gear(Ware):
    lights: Word | None = None
    needs: Word | None = None
    cures: Word | None = None
    heals: Notation | None = None
    magic: bool = False
    """Whether its healing mends fractures."""


class Playbook(NamedEntry):
    text: Prose | None = None
    scores: dict[Ability, Small] = {}
    """Any that is missing is rolled."""
    hit_die: Sides = 6
    kit: Words = []
    spells: Words = []
    coins: Amount = 0


class Hireling(NamedEntry):
    level: Small = 1
    hp: Notation = "1d6"
    morale: Annotated[int, Field(ge=2, le=12)] = 7
    kit: Words = []


class Kin(NamedEntry):
    domain: Word | None = None
    """Where its skill dice go. With none, they go anywhere."""
    dice: Small = 2
    ability: OneLine | None = None
    immune_to: Words = []


class Training(ContentEntry):
    dice: Small
    domains: Annotated[Words, Field(min_length=1)]


class CharacterClass(NamedEntry):
    hit_die: Sides
    core: OneLine | None = None
    abilities: list[OneLine] = Field([], max_length=20)
    weapons: Words | None = None
    """The weapons, or the skills of those, that it may use. With none given, any."""
    armour: Words | None = None
    """The armour and shields that it may use. With none given, any."""
    training: list[Training] = Field([], max_length=10)
    skills: Words = []
    """Where a ready-made character's dice go, one at a time and in this order."""
    kit: Words = []
    """What a ready-made character buys, in this order, as far as their gold goes."""


class Domain(NamedEntry):
    skills: list[OneLine] = Field(max_length=100)


class Twist(Effects):
    """One row of a spell's table for an outcome."""

    effect: Literal["extra_missile", "stray_missile", "wild_missiles"] | None = None


Twists = Annotated[list[Twist], Field(max_length=100), OneOrMore]


class Spell(NamedEntry):
    text: Prose | None = None
    level: Small = 1
    colour: Literal["black", "white"] = "black"
    focus: Literal["catalyst", "flame"] | None = None
    effect: Literal["told", "blast", "missiles", "heal", "condition", "charm", "summon"] = "told"
    dice: Notation = "1d6"
    per_level: Annotated[int, Field(ge=0, le=5)] = 0
    """More dice for each of the caster's levels."""
    element: Word | None = None
    condition: Word | None = None
    on: Literal["ally", "weapon", "party", "place", "foe"] = "ally"
    intensified: Twists = []
    corollary: Twists = []
    catastrophe: Twists = []


class ConditionEntry(NamedEntry):
    transient: bool = False
    ends: Literal["fight", "action"] | None = None
    damage: Small = 0
    each: TurnKind = "combat"
    resisted_by: Ability | None = None
    burden: bool = False
    light: bool = False
    """Whether it lights the place for everyone there."""
    helpless: bool = False
    """Whether its bearer can make no move."""
    turns: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """The dungeon turns that it lasts. The hazard die, where it is rolled, ends a transient one."""
    extra_damage: Notation | None = None
    elements: Words = []


class Monster(NamedEntry):
    level: Annotated[int, Field(ge=1, le=100)] = 1
    hp: Notation | None = None
    """With none, it is a row of as many dice as its level."""
    attacks: Annotated[list[Notation], Field(max_length=20), OneOrMore] = ["1d6"]
    ac: ArmourClass = UNARMOURED
    successes: Annotated[int, Field(ge=1, le=MOST_SUCCESSES)] | None = None
    """Its AC as the pool game has it, in place of `ac`."""
    protection: Small = 0
    attack_bonus: Annotated[int, Field(ge=-20, le=100)] | None = None
    pool: Small | None = None
    save: Small | None = None
    save_under: Small | None = None
    saves: dict[Annotated[str, Field(pattern=r"^[a-z]{1,20}$")], Small] | None = None
    """By danger, in a game that has several saves."""
    specials: Annotated[int, Field(ge=0, le=10)] = 0
    """How many special abilities it has, which old stat lines mark with stars."""
    xp: Amount | None = None
    stat_line: Prose | None = None
    """What it was read from, for a game that can read more in it."""
    description: Prose | None = None
    powers: Annotated[dict[OneLine, Prose], Field(max_length=50)] = {}
    """What each one does, by its name. They and the description are for the referee's card."""
    morale: Annotated[int, Field(ge=2, le=12)] | None = None
    armed: bool | None = None
    type: Word | None = None
    summonable: bool = False
    weak_to: Words = []
    resists: Words = []
    parts: OneLine | None = None
    large_parts: bool = False
    headshots: bool = False
    extra: dict[Literal["1", "2", "3", "4", "5", "6"], Prose] = {}
    doubles: dict[Literal["1", "2", "3", "4", "5", "6"], Prose] = {}
    back: dict[Literal["odd", "even"], Prose] = {}
    d66: dict[Annotated[str, Field(pattern=r"^[1-6]{2}$")], Prose] = {}


class TurnEntry(NamedEntry):
    """A kind of turn, where no hazard die is rolled."""

    check_every: Sides = 1
    chance: Annotated[int, Field(ge=0, le=6)] = 0
    """Of an encounter, in 6."""
    rest_after: Sides | None = None


class HazardResult(NamedEntry, Effects):
    """A face of the hazard die, or of the peril die."""

    @field_validator("harm")
    @classmethod
    def _no_blow_for_nothing(cls, harm: str | None) -> str | None:
        return None if harm == "0" else harm


Faces = Annotated[list[Word], Field(min_length=1, max_length=100)]
Suggestions = Annotated[list[OneLine], Field(min_length=1, max_length=100)]


class Mettle(ContentEntry):
    """The faces of its two dice."""

    locations: Annotated[list[Location], Field(min_length=1, max_length=100)] = [*USUAL_LOCATIONS]
    peril: Faces = ["death", "bleeding", "bleeding", "fracture", "fracture", "sprain"]


class Weather(ContentEntry):
    spring: Suggestions
    summer: Suggestions
    autumn: Suggestions
    winter: Suggestions


class Hazard(ContentEntry):
    haven: Faces
    wilderness: Faces
    dungeon: Faces
    combat: Faces
    shortages: Suggestions
    disasters: Suggestions
    changes: Suggestions
    weather: Weather | None = None
