"""Fights and foes."""

from msgspec import UNSET, Struct

from rollbook.domain.state.basics import (
    Condition,
    Count,
    Damage,
    Entity,
    Fixed,
    Named,
    Row,
    Secret,
    Signed,
)


class Fight(Entity, frozen=True, kw_only=True):
    """Has the id of the group that is fighting."""

    collection = ("combat", "fights")
    round: Count = 1
    after_foes: tuple[str, ...] = ()
    """The characters who act after the foes this round. Every kind of initiative sets this."""
    in_melee: Fixed[dict[str, bool]] = {}
    defended: Fixed[dict[str, bool]] = {}


class Foe(Named, frozen=True, kw_only=True):
    collection = ("combat", "foes")
    group: Fixed[str]
    dead: bool = False
    hurt: bool = False
    conditions: dict[str, Condition] = {}
    harm_model: Fixed[Secret[str]] = UNSET
    level: Secret[Count] = UNSET
    ac: Secret[Signed] = UNSET
    hp: Secret[Count] = UNSET
    max_hp: Secret[Count] = UNSET
    damage: Secret[Damage] = UNSET
    row: Secret[Row] = UNSET


class Combat(Struct, frozen=True):
    fights: dict[str, Fight] = {}
    foes: dict[str, Foe] = {}
