"""Fights and foes."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from rollbook.domain.state.basics import (
    Condition,
    Count,
    Damage,
    DiceRow,
    Entity,
    Fixed,
    Name,
    Named,
    Secret,
    Signed,
    Value,
)
from rollbook.domain.state.characters import Level, Morale, Score, Wound
from rollbook.domain.state.items import Item
from rollbook.domain.state.plugins import PluginValues

Attitude = Literal["hostile", "neutral", "friendly"]
Departure = Literal["fled", "surrendered", "charmed"]
Attacks = Annotated[tuple[Damage, ...], Meta(max_length=20)]


class Fight(Entity, frozen=True, kw_only=True):
    """A fight in progress. It has the id of the group that is fighting."""

    collection = ("combat", "fights")
    round: Count = 1
    after_foes: tuple[str, ...] = ()
    """The characters who act after the foes this round. Every kind of initiative sets this."""
    initiative: Fixed[dict[str, bool]] = {}
    """Who won their roll, where one roll lasts the fight."""
    initiative_target: Fixed[int | None] = None
    melee: Fixed[dict[str, tuple[str, ...]]] = {}
    """The foes that each character is in melee with."""
    defended: Fixed[dict[str, str]] = {}
    used: Fixed[dict[str, tuple[str, ...]]] = {}
    """Each fighter's once-a-round options that are gone for this round."""
    morale_triggers: Fixed[tuple[str, ...]] = ()
    morale_passes: Count = 0


class Power(Value, frozen=True):
    name: str
    text: str


class Notes(Value, frozen=True, omit_defaults=True):
    """What a monster's entry says besides the figures that the rules use."""

    description: str = ""
    powers: tuple[Power, ...] = ()
    stat_line: str = ""
    """As it was printed."""


class Strike(Value, frozen=True):
    name: str
    count: int
    damage: str | None
    """None for an attack that only has an effect, such as a gaze."""


class Beast(Named, frozen=True, kw_only=True, omit_defaults=True):
    """An entry of the bestiary that the referee has loaded."""

    collection = ("combat", "bestiary")
    source: str
    """The name of the material that it came with."""
    hit_dice: int
    hp: str
    """A whole number, or the dice to roll."""
    ac: int
    attacks: tuple[Strike, ...]
    notes: Notes
    protection: int | None = None
    attack_bonus: int | None = None
    save: int | None = None
    save_under: int | None = None
    morale: int | None = None
    appearing: str | None = None


class Foe(Named, frozen=True, kw_only=True):
    collection = ("combat", "foes")
    kind: Fixed[str]
    """The name without its number."""
    group: Fixed[str]
    dead: bool = False
    gone: Departure | None = None
    hurt: bool = False
    attitude: Attitude = "hostile"
    armed: bool | None = None
    weapon: Fixed[Item | UnsetType] = UNSET
    """One that it has taken from the party, or that is linked to its soul."""
    conditions: dict[str, Condition] = {}
    wounds: tuple[Wound, ...] = ()
    revealed: Fixed[bool] = False
    harm_model: Fixed[Secret[str]] = UNSET
    level: Secret[Level] = UNSET
    ac: Secret[Signed] = UNSET
    protection: Secret[Count] = UNSET
    """Taken off damage, in a game with no roll to hit."""
    hp: Secret[Count] = UNSET
    max_hp: Secret[Count] = UNSET
    attacks: Secret[Attacks] = UNSET
    row: Secret[DiceRow] = UNSET
    attack_bonus: Secret[Signed] = UNSET
    pool: Secret[Score | None] = UNSET
    save: Secret[Signed | None] = UNSET
    """A d20 must reach it."""
    save_under: Secret[Signed | None] = UNSET
    morale: Secret[Morale | None] = UNSET
    weak_to: Secret[tuple[Name, ...]] = UNSET
    resists: Secret[tuple[Name, ...]] = UNSET
    headshot: Secret[Count | None] = UNSET
    quirks: Secret[tuple[str, ...]] = UNSET
    parts: Secret[Name | None] = UNSET
    large_parts: Secret[bool] = UNSET
    saves: Secret[dict[str, Signed]] = UNSET
    """By danger, in a game that has several."""
    specials: Secret[Count] = UNSET
    xp: Secret[Count] = UNSET
    notes: Fixed[Secret[Notes]] = UNSET
    """They stay the referee's when its numbers are revealed."""
    plugins: PluginValues | UnsetType = UNSET

    @property
    def fighting(self) -> bool:
        return not self.dead and self.gone is None


class Combat(Struct, frozen=True):
    fights: dict[str, Fight] = {}
    foes: dict[str, Foe] = {}
    lore: Fixed[Secret[dict[str, int]]] = UNSET
    """Numbers that the referee has given for a kind of foe, so that none is asked for twice."""
    charmed: Fixed[Secret[dict[str, Foe]]] = UNSET
    """The foe that each minion was, by the minion's id."""
    bestiary: Fixed[Secret[dict[str, Beast]]] = UNSET
    """By the key of each one's name."""
