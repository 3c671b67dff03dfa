"""A preset is a game: its moves, and its answer at each point where games differ.

Shared rules call through these fields and never ask which preset is in play.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from rollbook.domain.kernel.moves import Move, Strict
from rollbook.domain.state import Character, Foe, Group

if TYPE_CHECKING:
    from rollbook.domain.kernel.play import Play


class Options(Strict):
    """The table options that every preset has."""

    physical_dice: Literal["everyone", "referee", "nobody"] = "everyone"
    take_turn: Literal["everyone", "referee"] = "everyone"


class Grade(Enum):
    """How a check went. Every style of check gives one, so any rule can use any style."""

    A = "A"
    B = "B"
    C = "C"
    D = "D"
    F = "F"

    @property
    def passed(self) -> bool:
        return self.value in "ABC"


class Check(Struct, frozen=True):
    ability: str
    purpose: str
    modifier: int = 0
    advantage: bool = False
    disadvantage: bool = False


class Blow(Struct, frozen=True):
    amount: int
    rule: str
    armoured: bool = False
    """Whether armour counts. The harm model subtracts it, as it may hang on the place hit."""


@dataclass(frozen=True)
class Preset:
    name: str
    options: type[Options]
    moves: tuple[Move[Any], ...]
    turns: Mapping[str, Callable[["Play", Group], None]]
    """How each kind of turn opens. For `combat` this is the preset's initiative."""
    check: Callable[["Play", Character, Check], Grade]
    burdens: tuple[Callable[[Character], str | None], ...]
    """Each names a reason why a character's physical rolls have disadvantage, if it has one."""
    harm_models: Mapping[str, Callable[["Play", Any, Blow], None]]
    """How a character or foe suffers a blow, by its `harm_model`."""
    foe_damage: Mapping[str, Callable[["Play", Foe], int]]
    """The damage that a foe deals, by its `harm_model`."""
    melee_damage: Callable[["Play", Character, str], int]
    """Rolls a character's ordinary melee damage, for the purpose given."""
    on_round_end: tuple[Callable[["Play", Group], None], ...]
    on_fight_end: tuple[Callable[["Play", Group], None], ...]

    @cached_property
    def moves_by_name(self) -> dict[str, Move[Any]]:
        return {move.name: move for move in self.moves}
