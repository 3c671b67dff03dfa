"""Characters and what they carry."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from rollbook.domain.state.basics import Condition, Count, Fixed, Name, Named, Signed, Value


class Item(Value, frozen=True):
    name: Name
    count: Count


class Weapon(Value, frozen=True):
    name: Name
    die: Annotated[int, Meta(ge=1, le=100)]


class Armour(Value, frozen=True):
    name: Name
    ac: Signed


class Character(Named, frozen=True, kw_only=True):
    collection = ("characters",)
    owner: Fixed[str]
    lent_to: Fixed[str | None] = None
    group: Fixed[str]
    harm_model: Fixed[str]
    playbook: str | None = None
    level: Count = 1
    scores: dict[str, Count]
    hp: Count | UnsetType = UNSET
    max_hp: Count | UnsetType = UNSET
    status: Literal["standing", "unconscious", "dead"] = "standing"
    weapon: Weapon | None = None
    armour: Armour | None = None
    shield: bool = False
    spells: tuple[Name, ...] = ()
    items: dict[str, Item] = {}
    conditions: dict[str, Condition] = {}

    @property
    def player(self) -> str:
        """The seat that is asked when the character has a choice to make."""
        return self.lent_to or self.owner

    @property
    def standing(self) -> bool:
        return self.status == "standing"

    @property
    def dead(self) -> bool:
        return self.status == "dead"
