"""Things that can be carried, and the piles in which they lie."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from rollbook.domain.state.basics import (
    Condition,
    Count,
    Damage,
    Fixed,
    Name,
    Named,
    Secret,
    Signed,
    Value,
)
from rollbook.domain.state.plugins import PluginValues

Grip = Literal["hand", "both_hands", "worn"]
Location = Literal["head", "body", "abdomen", "arms", "legs"]
LONGEST_DESCRIPTION = 1_000
Description = Annotated[str, Meta(max_length=LONGEST_DESCRIPTION)]


class Enchantment(Value, frozen=True):
    plus: Signed = 0
    element: Name | None = None
    damage: Damage | None = None
    bound_to: str | None = None
    """The character who gave their essence for it, and so shares its wielder's wounds."""


class Weapon(Value, frozen=True):
    damage: Damage
    skill: str | None = None
    loaded: bool = True
    enchantment: Enchantment | None = None
    effects: tuple[Condition, ...] | UnsetType = UNSET
    """What a spell has put on it for a while, such as flames."""

    @property
    def die(self) -> int:
        return self.damage.dice.sides

    @property
    def plus(self) -> int:
        return self.enchantment.plus if self.enchantment else 0


class Armour(Value, frozen=True):
    ac: Signed
    """Ascending."""
    protection: Count
    location: Location | None = None
    """None for a whole suit."""
    plus: Signed = 0
    """An enchantment adds to AC, and not to weight."""


class Item(Value, frozen=True):
    """Something that can be carried.

    It has all of its own numbers, so that a ruling can make one sword unlike the others.
    """

    name: Name
    count: Count = 1
    held: Grip | None = None
    traits: tuple[Name, ...] = ()
    bundle: Count = 1
    slots: Count = 1
    """For each bundle."""
    value: Count = 0
    """Of each, if it is treasure."""
    weapon: Weapon | None = None
    armour: Armour | None = None
    plugins: PluginValues | UnsetType = UNSET
    description: Description | UnsetType = UNSET
    charges: Count | UnsetType = UNSET
    mark: Fixed[str | UnsetType] = UNSET
    """What a secret identity is filed under. Every item that is described has one."""

    @property
    def plus(self) -> int:
        """A weapon's enchantment bonus. That of armour is part of its name."""
        return self.weapon.plus if self.weapon else 0

    @property
    def hands(self) -> int:
        return {"hand": 1, "both_hands": 2}.get(self.held or "", 0)


class Identity(Value, frozen=True):
    """What an item really is."""

    name: Name
    description: Description = ""


class Remains(Value, frozen=True):
    level: Count
    nature: Name | None = None
    large: bool = False


class Pile(Named, frozen=True, kw_only=True):
    """Treasure, dropped things, or a corpse."""

    collection = ("loot",)
    area: Fixed[str | None]
    coins: Count = 0
    items: dict[str, Item] = {}
    corpse: Fixed[bool] = False
    scavenged: bool = False
    remains: Secret[Remains] = UNSET
