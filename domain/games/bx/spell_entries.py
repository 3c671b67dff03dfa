"""What B/X adds to spells and conditions, and its thieves' skills. docs/bx-magic.md explains it."""

from typing import Annotated, Literal

from pydantic import Field

from rollbook.rules import game
from rollbook.rules.game import Notation, Words

Small = Annotated[int, Field(ge=0, le=100)]
Modifier = Annotated[int, Field(ge=-20, le=20)]
Line = Annotated[str, Field(min_length=1, max_length=200)]
Roll = Literal["attack", "damage", "ac", "save"]


class Spell(game.Spell):
    lists: dict[game.Word, Annotated[int, Field(ge=0, le=9)]] = Field({}, max_length=20)
    """Its level on each spell list. 0 takes it off one."""
    reverses: game.Word | None = None

    personal: bool = False
    touch: bool = False
    before_melee: bool = False
    against_foes: game.Word | None = None
    """The condition that it gives instead when it is aimed at a foe."""
    most_targets: Notation = "1"
    hit_dice: Notation | None = None
    """How many it can affect, all told."""
    most_level: Small | None = None
    only: Words = []
    spares: Words = []
    save: Literal["death", "wands", "paralysis", "breath", "spells"] | None = None
    save_alone: Modifier = 0

    rounds: Notation | None = None
    turns: Notation | None = None
    turns_per_level: Small = 0
    turns_as_prayer: Notation | None = None
    charges: Notation | None = None
    cures: Words = []
    dispels: bool = False
    asks: Line | None = None


class Effects(game.ConditionEntry):
    bonus: dict[Roll, Modifier] = {}
    ac: Small = 0
    """The least that its bearer has, ascending."""
    missile_ac: Small = 0
    stops_missiles: bool = False
    resists: Words = []
    decoys: bool = False
    attacks: Annotated[int, Field(ge=1, le=4)] = 1
    silences: bool = False
    defenceless: Literal["hit", "slain"] | None = None


class Nature(game.NamedEntry):
    """A type of monster, for those that come without one."""

    names: Words = []


class ThiefSkill(game.NamedEntry):
    text: Line | None = None
    chances: list[Annotated[int, Field(ge=0, le=1000)]] = Field(min_length=1, max_length=100)
    """For each level, from the first."""
    die: Annotated[int, Field(ge=2, le=100)] = 100
    secret: bool = False
    needs: game.Word | None = None
    gives: game.Word | None = None
    noticed: bool = False
    """Whether a roll of over twice the chance is seen."""
