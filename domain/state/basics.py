"""The types that the whole tree is made of."""

from collections.abc import Iterable
from enum import Enum
from typing import Annotated, ClassVar, Literal, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

Path = tuple[str, ...]
Audience = tuple[str, ...] | None
"""The seats that may read something besides the referee, or None if everyone may."""
REFEREE_ONLY: Audience = ()
FIRST_GROUP = "party"

Role = Literal["referee", "player", "spectator"]


class FieldMark(Enum):
    """What a ruling needs to know about a field."""

    SECRET = "only the referee's view has it"
    FIXED = "other values depend on it, so only its own move may change it"


_T = TypeVar("_T")
Secret = Annotated[_T | UnsetType, FieldMark.SECRET]
Fixed = Annotated[_T, FieldMark.FIXED]

MOST = 1_000_000
Count = Annotated[int, Meta(ge=0, le=MOST)]
Signed = Annotated[int, Meta(ge=-MOST, le=MOST)]
CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028\u2029"
"""The control characters and line breaks, which no name may hold."""
Name = Annotated[str, Meta(max_length=100, pattern=rf"\A(?=.*\S)[^{CONTROLS}]*\Z")]
Pips = Annotated[int, Meta(ge=1, le=6)]
DiceRow = Annotated[tuple[tuple[Pips, Pips], ...], Meta(max_length=100)]


class Ref(Struct, frozen=True):
    """How an event names a thing, so that its sentence needs no state and outlives the thing."""

    id: str
    name: str


def names(refs: Iterable[Ref]) -> str:
    *others, last = [ref.name for ref in refs] or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last


def amid(thing: "Ref | Named") -> str:
    """A name as it is written in the middle of a sentence: `the party`, not `The party`."""
    return f"the {thing.name[4:]}" if thing.name.startswith("The ") else thing.name


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """A small record that is replaced whole."""


class Dice(Value, frozen=True):
    count: Annotated[int, Meta(ge=0, le=1000)]
    sides: Annotated[int, Meta(ge=1, le=MOST)]


class Damage(Value, frozen=True):
    dice: Dice
    bonus: Signed = 0
    notation: Annotated[str, Meta(max_length=200)] | UnsetType = UNSET
    """What is rolled, where it is more than plain dice. `dice` is then its first dice."""

    def __str__(self) -> str:
        if not (self.dice.count or self.notation):
            return str(self.bonus)
        rolled = self.notation or f"{self.dice.count}d{self.dice.sides}"
        return rolled + (f"{self.bonus:+}" if self.bonus else "")


TurnKind = Literal["haven", "wilderness", "dungeon", "combat"]


class Duration(Value, frozen=True):
    """So many turns of one kind. A combat turn is a round."""

    left: Annotated[int, Meta(ge=1, le=MOST)]
    kind: TurnKind

    def __str__(self) -> str:
        unit = "round" if self.kind == "combat" else f"{self.kind} turn"
        return f"{self.left} {unit}{'' if self.left == 1 else 's'}"


class Condition(Value, frozen=True):
    name: Name
    transient: bool = False
    lasts: Duration | UnsetType = UNSET
    charges: Count | UnsetType = UNSET
    """How many more times it works."""


class Entity(Struct, frozen=True, kw_only=True):
    """A member of one of the view's collections."""

    collection: ClassVar[Path]
    id: Fixed[str]

    @property
    def path(self) -> Path:
        return (*self.collection, self.id)


class Named(Entity, frozen=True, kw_only=True):
    name: Name

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    def called(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()
