"""Procedures as data: effects, tracks, moves and tables. docs/procedures.md describes them."""

import re
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rollbook.domain.content.fields import (
    Amount,
    ContentEntry,
    NamedEntry,
    Notation,
    OneLine,
    OneOrMore,
    Prose,
    Word,
    read_damage,
)
from rollbook.domain.errors import Invalid
from rollbook.domain.state import MOST, TurnKind
from rollbook.domain.state.tracks import TrackHolder

COINS = "coins"
"""The one thing besides tracks that can be added to, or spent."""
MOST_TRACKS = 50


def signed(change: str) -> tuple[int, str]:
    """A change as its sign and its amount. A leading minus takes away all that follows it."""
    change = change.strip()
    if change.startswith(("-", "−", "–")):
        return -1, change[1:]
    return 1, change.removeprefix("+")


def _change(change: str) -> str:
    try:
        read_damage(signed(change)[1])
    except Invalid as error:
        raise ValueError(error.message) from None
    return change


def _number_or_dice(value: Any) -> Any:
    if type(value) not in (int, str):
        raise ValueError('must be a whole number, or dice such as "1d6"')
    return str(value)


def _question(value: Any) -> Any:
    if not isinstance(value, bool | str):
        raise ValueError("must be true, or the question to ask")
    return {True: "", False: None}.get(value, value)  # type: ignore[arg-type]


def _not_below_zero(amount: Any) -> Any:
    if re.fullmatch(r"[-−–] ?(\d*d)?\d+", str(amount).strip().lower()):
        raise ValueError("must have no minus: harm takes away, and heal gives back")
    return amount


def _item(line: str) -> str:
    """Any words will do for an item, so these would be taken for its name."""
    words = line.strip().lower()
    if re.match(r"[-−–] ?\d", words):
        raise ValueError("can only give items. To take one away, use ask")
    if re.fullmatch(r"[\dd,+x ]*\d ?(gp|gold|coins)", words):
        raise ValueError("coins are not items: write add = { coins = 100 }")
    if re.match(r"\d+d\d+[ +x-]", words):
        raise ValueError('takes a number and not dice, as in "3 torches"')
    return line


def _as_table(value: Any) -> Any:
    return {"text": value} if isinstance(value, str) else value


Change = Annotated[
    str, Field(max_length=40), BeforeValidator(_number_or_dice), AfterValidator(_change)
]
Points = Annotated[Notation, BeforeValidator(_not_below_zero)]
Few = Annotated[list[Word], Field(max_length=10), OneOrMore]


class Effects(ContentEntry):
    """What comes of a move, a hazard, a spell, a table or a full track, in this order."""

    text: Prose
    harm: Points | None = None
    heal: Points | None = None
    condition: Few = []
    lift: Few = []
    item: Annotated[
        list[Annotated[OneLine, AfterValidator(_item)]], Field(max_length=10), OneOrMore
    ] = []
    set: dict[Word, Amount] = Field({}, max_length=10)
    add: dict[Word, Change] = Field({}, max_length=10)
    table: Word | None = None
    ask: Annotated[Annotated[str, Field(max_length=1000)] | None, BeforeValidator(_question)] = None
    """A question for the referee. An empty one asks what comes of `text`."""
    everyone: bool = False
    """Whether it befalls the whole group, where it would befall one character."""


class Outcome(Effects):
    upto: Annotated[int, Field(ge=-MOST, le=MOST)] | None = None
    """The highest total that gives it."""


class Procedure(NamedEntry):
    """A roll and its outcomes. With no roll, each outcome is one face of a die."""

    roll: Annotated[str, Field(max_length=80)] | None = None
    outcomes: Annotated[
        list[Annotated[Outcome, BeforeValidator(_as_table)]],
        Field(min_length=1, max_length=100),
        OneOrMore,
    ]

    @model_validator(mode="after")
    def _every_total_has_an_outcome(self) -> Self:
        limits = [each.upto for each in self.outcomes if each.upto is not None]
        if self.roll is None and limits:
            raise ValueError("its outcomes have upto, so it needs a roll")
        if self.roll is not None and any(each.upto is None for each in self.outcomes[:-1]):
            raise ValueError("it has a roll, so every outcome but the last needs upto")
        if any(high <= low for low, high in pairwise(limits)):
            raise ValueError("each outcome's upto must be higher than the one before")
        return self

    def place_of(self, total: int) -> int:
        """Which outcome a total gives. The last takes any that is higher."""
        *others, _ = self.outcomes
        return sum(each.upto is not None and total > each.upto for each in others)


class HouseTable(Procedure):
    secret: bool = False


class HouseMove(Procedure):
    label: OneLine | None = None
    text: Prose | None = None
    turn: TurnKind | None = None
    cost: dict[Word, Amount] = Field({}, max_length=10)
    referee_only: bool = False
    """Whether the referee makes it for a whole group."""


class Track(NamedEntry):
    label: OneLine | None = None
    on: TrackHolder = "character"
    start: Amount = 0
    max: Annotated[int, Field(ge=1, le=MOST)] = MOST
    secret: bool = False
    players_mark: bool = False
    """Whether players may change it by hand, as the referee always can."""
    each: dict[TurnKind, Change] = {}
    """What is added as a turn of each kind begins."""
    full: Annotated[Effects, BeforeValidator(_as_table)] | None = None
    rolls_over: bool = False
    """Whether it starts again from 0 on filling, with whatever was left over."""

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if self.start > self.max - self.rolls_over:
            raise ValueError(
                f"start must be {'below' if self.rolls_over else 'at most'} its max of {self.max}"
            )
        if self.secret and self.players_mark:
            raise ValueError("players cannot mark a track that is secret")
        return self


def title_of(entry: Track | HouseMove | HouseTable) -> str:
    label = None if isinstance(entry, HouseTable) else entry.label
    return label or entry.name[:1].upper() + entry.name[1:]
