"""The types of what the server sends. A view is plain JSON, and holds more than is typed here."""

from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, TypedDict


class TableView(TypedDict):
    id: str
    name: str
    preset: str
    options: dict[str, str]
    session: int
    commitment: str


class SeatView(TypedDict):
    id: str
    name: str
    role: str


class ConditionView(TypedDict):
    name: str
    transient: bool


class ItemView(TypedDict):
    name: str
    count: int
    held: str | None
    description: NotRequired[str]
    charges: NotRequired[int]


class CharacterView(TypedDict):
    id: str
    name: str
    owner: str
    lent_to: str | None
    group: str
    away: bool
    status: str
    coins: int
    items: dict[str, ItemView]
    playbook: str | None
    level: int
    scores: dict[str, int]
    hp: NotRequired[int]
    max_hp: NotRequired[int]
    notes: NotRequired[str]
    conditions: dict[str, ConditionView]


class AreaView(TypedDict):
    id: str
    name: str
    description: str
    explored: bool
    notes: NotRequired[str]


class GroupView(TypedDict):
    id: str
    name: str
    area: str | None
    turns: dict[str, int]
    conditions: dict[str, ConditionView]


class DungeonView(TypedDict):
    areas: dict[str, AreaView]
    groups: dict[str, GroupView]


class FightView(TypedDict):
    id: str
    round: int
    after_foes: list[str]


class FoeView(TypedDict):
    id: str
    name: str
    group: str
    dead: bool
    hurt: bool
    gone: str | None
    attitude: str
    revealed: bool
    conditions: dict[str, ConditionView]
    level: NotRequired[int]
    ac: NotRequired[int]
    hp: NotRequired[int]
    row: NotRequired[list[list[int]]]


class CombatView(TypedDict):
    fights: dict[str, FightView]
    foes: dict[str, FoeView]


class PileView(TypedDict):
    id: str
    name: str
    area: str | None
    coins: int
    items: dict[str, ItemView]


class OptionView(TypedDict):
    id: str
    label: str


class PromptView(TypedDict):
    id: str
    seat: str | None
    rule: str
    question: str
    options: list[OptionView]
    free_text: bool


class ChallengeView(TypedDict):
    id: str
    entry: int
    seat: str
    by: str
    reason: str
    cites: NotRequired[str]


class PrecedentView(TypedDict):
    id: str
    rule: str
    option: str | None
    text: str | None
    label: str


class StandingRulingView(TypedDict):
    id: str
    text: str
    by: str
    entry: int


class DocketView(TypedDict):
    challenges: dict[str, ChallengeView]
    precedents: dict[str, PrecedentView]
    rulings: NotRequired[dict[str, StandingRulingView]]


class PageView(TypedDict):
    id: str
    name: str
    text: str
    topic: str
    sharing: str
    author: str
    places: list[str]
    revision: int


class View(TypedDict):
    table: TableView
    seats: dict[str, SeatView]
    characters: dict[str, CharacterView]
    dungeon: DungeonView
    combat: CombatView
    prompts: dict[str, PromptView]
    loot: dict[str, PileView]
    docket: DocketView
    notebook: NotRequired[dict[str, PageView]]


class Row(TypedDict):
    """One event of the log. A row that this viewer may not read has only its `leaf`."""

    seq: int
    public: bool
    salt: NotRequired[str]
    event: NotRequired[dict[str, Any]]
    text: NotRequired[str]
    detail: NotRequired[bool]
    leaf: NotRequired[str]


class Line(TypedDict):
    seq: int
    type: str
    rule: str
    text: str
    public: bool
    detail: bool


class Entry(TypedDict):
    """A command with its dice and outcomes, or a row that stands alone."""

    seq: int
    last: int
    at: int | None
    actor: str | None
    by: str | None
    move: str | None
    lines: list[Line]
    retracted: bool
    notes: list[Line]


class Change(Entry):
    """An entry up to the row, `seq`, that changed a value."""

    first: int
    path: str
    what: str
    old: NotRequired[Any]
    new: NotRequired[Any]


class Chance(TypedDict):
    outcome: str
    chance: str


class Throw(TypedDict):
    count: int
    sides: int
    purpose: str


class MoveOffer(TypedDict):
    move: str
    label: str
    about: str | None
    section: str
    main: bool
    subject: str | None
    object: str | None
    rule: str
    rolls: bool
    args: dict[str, Any]
    schema: dict[str, Any]
    odds: list[Chance]
    first_roll: Throw | None


class Odds(TypedDict):
    seq: int
    odds: list[Chance]
    first_roll: Throw | None
    refusal: str | None


class SheetLine(TypedDict):
    label: str
    value: str
    note: str
    path: str | None
    rule: str | None
    boxes: int | None
    marked: int | None


class SheetSection(TypedDict):
    title: str
    kind: str
    lines: list[SheetLine]


class Sheet(TypedDict):
    title: str
    sections: list[SheetSection]


class Projections(TypedDict, total=False):
    """What was subscribed to. Each is the `data` of the query of that name, without its `seq`."""

    sheets: dict[str, Any]
    awaited: dict[str, Any]
    moves: dict[str, Any]


Role = Literal["referee", "player", "spectator"]


@dataclass(frozen=True, kw_only=True)
class Update:
    """New rows, and the view after the last of them."""

    seq: int
    rows: list[Row]
    view: View
    projections: Projections | None = None
    """Those that go with `view`, as in `Table.projections`."""


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What a move did: its rows, from `first` to `seq`."""

    first: int
    seq: int
    rows: list[Row]
    link: str | None = field(default=None, repr=False)
    """The link that `new_link` or `new_invite` made."""


@dataclass(frozen=True, kw_only=True)
class ParsedLine:
    """A typed line, ready for `play(move, args, **options)`."""

    move: str
    args: dict[str, Any]
    options: dict[str, Any]
    """Those of `faces`, `roll_rest` and `override` that the line gave."""
