"""The fields of spells and conditions that B/X plays by. docs/bx-magic.md describes them."""

from typing import Annotated, Literal

from pydantic import Field

from rollbook.domain.content.fields import NamedEntry, Notation, Prose, Small, Word, Words

Modifier = Annotated[int, Field(ge=-20, le=20)]
SpellLevel = Annotated[int, Field(ge=1, le=9)]


class SlotSpell(NamedEntry):
    lists: dict[Word, SpellLevel] = Field({}, max_length=20)
    """Its level on each spell list that has it."""
    reverses: Word | None = None
    personal: bool = False
    touch: bool = False
    before_melee: bool = False
    against_foes: Word | None = None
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
    asks: Prose | None = None


class CombatEffects(NamedEntry):
    bonus: dict[Literal["attack", "damage", "ac", "save"], Modifier] = {}
    ac: Small = 0
    """The least that its bearer has, ascending."""
    missile_ac: Small = 0
    stops_missiles: bool = False
    resists: Words = []
    decoys: bool = False
    attacks: Annotated[int, Field(ge=1, le=4)] = 1
    silences: bool = False
    defenceless: Literal["hit", "slain"] | None = None
