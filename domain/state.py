"""The state of a table: one immutable tree, which is sent to clients as their view.

Every viewer has a tree of this shape, folded from the events that they may read. A field that
those events never set is UNSET, and is left out of the view.
"""

from collections.abc import Iterable
from enum import Enum
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType, field

Path = tuple[str, ...]
Audience = tuple[str, ...] | None
"""The seats that may read something besides the referee, or None if everyone may."""
REFEREE_ONLY: Audience = ()
FIRST_GROUP = "party"

Role = Literal["referee", "player", "spectator"]


class Mark(Enum):
    """What a ruling needs to know about a field."""

    SECRET = "only the referee's view has it"
    FIXED = "other values depend on it, so only its own move may change it"


_T = TypeVar("_T")
Secret = Annotated[_T | UnsetType, Mark.SECRET]
Fixed = Annotated[_T, Mark.FIXED]

MOST = 1_000_000
Count = Annotated[int, Meta(ge=0, le=MOST)]
Signed = Annotated[int, Meta(ge=-MOST, le=MOST)]
CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028\u2029"
"""The control characters and line breaks, which no name may hold."""
Name = Annotated[str, Meta(max_length=100, pattern=rf"\A(?=.*\S)[^{CONTROLS}]*\Z")]
Pips = Annotated[int, Meta(ge=1, le=6)]
Row = Annotated[tuple[tuple[Pips, Pips], ...], Meta(max_length=100)]


class Ref(Struct, frozen=True):
    """How an event names a thing, so that its sentence needs no state and outlives the thing."""

    id: str
    name: str


def names(refs: Iterable[Ref]) -> str:
    *others, last = [ref.name for ref in refs] or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """A small record that is replaced whole."""


class Dice(Value, frozen=True):
    count: Annotated[int, Meta(ge=0, le=1000)]
    sides: Annotated[int, Meta(ge=1, le=MOST)]


class Damage(Value, frozen=True):
    dice: Dice
    bonus: Signed = 0


class Item(Value, frozen=True):
    name: Name
    count: Count


class Weapon(Value, frozen=True):
    name: Name
    die: Annotated[int, Meta(ge=1, le=100)]


class Armour(Value, frozen=True):
    name: Name
    ac: Signed


class Condition(Value, frozen=True):
    name: Name
    transient: bool = False


class Option(Value, frozen=True):
    id: str
    label: str


class Turn(Value, frozen=True):
    kind: str
    free: bool = False
    hazard: str | None = None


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


class Seat(Named, frozen=True, kw_only=True):
    collection = ("seats",)
    role: Role
    revocations: int = 0
    """A token works only while this is what it was when the token was issued."""

    @property
    def referee(self) -> bool:
        return self.role == "referee"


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


class Area(Named, frozen=True, kw_only=True):
    collection = ("dungeon", "areas")
    description: str = ""
    explored: Fixed[bool] = False
    notes: Secret[str] = UNSET


class Group(Named, frozen=True, kw_only=True):
    """Characters who travel together. Place, light, time and fights all belong to a group."""

    collection = ("dungeon", "groups")
    area: Fixed[str | None] = None
    turn: Fixed[Turn | None] = None
    turns: dict[str, Count] = {}
    free_turn: Fixed[str | None] = None
    moved: Fixed[dict[str, bool]] = {}
    """The characters and foes that have had their move this turn; the group's own id means all."""
    conditions: dict[str, Condition] = {}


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


class Prompt(Entity, frozen=True, kw_only=True):
    collection = ("prompts",)
    seat: str | None
    """Who is asked. None while the question is for a referee who has not sat down yet."""
    rule: str
    question: str
    options: tuple[Option, ...]
    free_text: bool = False
    about: str | None = None
    """The character whose choice it is. The prompt follows them to another seat."""
    holds: tuple[str, ...] = ()
    """The characters and groups whose moves wait for the answer."""
    audience: Audience = None
    step: str
    data: dict[str, Any] = {}


class Table(Struct, frozen=True):
    id: str = ""
    origin: str = ""
    name: str = ""
    preset: str = ""
    options: dict[str, str] = {}
    session: int = 0
    session_open: bool = False
    commitment: str | None = None
    hidden_commitment: str | None = None
    invite_revocations: dict[str, int] = {}


class Dungeon(Struct, frozen=True):
    areas: dict[str, Area] = {}
    groups: dict[str, Group] = {}


class Combat(Struct, frozen=True):
    fights: dict[str, Fight] = {}
    foes: dict[str, Foe] = {}


class State(Struct, frozen=True):
    table: Table = field(default_factory=Table)
    seats: dict[str, Seat] = {}
    characters: dict[str, Character] = {}
    dungeon: Dungeon = field(default_factory=Dungeon)
    combat: Combat = field(default_factory=Combat)
    prompts: dict[str, Prompt] = {}


Body = Character | Foe
