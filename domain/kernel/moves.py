"""Commands, and the moves that decide them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar

from msgspec import Struct
from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError

from rollbook.domain.errors import Invalid
from rollbook.domain.kernel.arguments import bad_arguments
from rollbook.domain.kernel.titles import argument_title
from rollbook.domain.log.canonical import unloggable
from rollbook.domain.state import CONTROLS, Audience, Named, Path, Seat, State

if TYPE_CHECKING:
    from rollbook.domain.kernel.play import Play


def _one_line(name: str) -> str:
    if re.search(f"[{CONTROLS}]", name):
        raise ValueError("must be one line, with no control characters")
    return name


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


Id = Annotated[str, StringConstraints(min_length=1, max_length=100)]
Title = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=80),
    AfterValidator(_one_line),
]
Text = Annotated[str, StringConstraints(min_length=1), AfterValidator(_not_blank)]
LONG: dict[str, Any] = {"format": "textarea"}
"""For `json_schema_extra`: text that needs a big box."""
ASK_PEOPLE: dict[str, Any] = {"suggested": "ask"}
"""For a choice that people make when it arises. Clients send `suggested` in place of `default`."""


class Strict(BaseModel):
    model_config = ConfigDict(
        strict=True,
        extra="forbid",
        frozen=True,
        defer_build=True,
        field_title_generator=lambda name, field: argument_title(name),
    )


class Command(Strict):
    """A move's arguments. The docstring of a subclass is shown to players."""

    def audience(self, state: State, seat: Seat) -> Audience:
        """Who may read the declaration, and so its dice. Fixed before anything is drawn."""
        return None


Choices = Mapping[str, str]
"""The values that an argument may take, with their labels."""


def choices(things: Iterable[Named]) -> Choices:
    return {thing.id: thing.name for thing in things}


class Offer(Struct, frozen=True):
    """One way to make a move. It is shown only if the move's own rule would accept it."""

    label: str | None = None
    args: Mapping[str, Any] = {}
    choices: Mapping[str, Choices] = {}
    hints: Mapping[str, Mapping[str, Any]] = {}
    """More JSON Schema for some arguments, such as suggestions or a tighter maximum."""
    needs: tuple[str, ...] = ()
    """Optional arguments that this way of making the move cannot do without."""
    main: bool = True
    """False takes one offer of a main move out of sight."""
    about: Path | None = None
    """The thing in the view that it is done to or with, so that clients can show it there."""
    text: str | None = None
    """A line that helps to choose between offers."""
    whose: str | None = None
    """Added to the label, to tell like offers apart."""
    notes: Mapping[str, Choices] = {}
    """For some arguments, a line about each of their choices."""
    beyond_reach: bool = False
    """It is made only so that its rule can say what is lacking, and is never listed as a move."""
    likeness: object = None
    """Offers of one move that have equal ones are tried once for all. It is only for speed, so
    it must hold whatever could make their odds differ, or let one be refused and not another."""


C = TypeVar("C", bound=Command)
Offers = Callable[[State, Seat], Iterable[Offer]]
Section = Literal[
    "answer", "fight", "magic", "explore", "turn", "gear", "character", "talk", "referee", "table"
]


@dataclass(frozen=True)
class Move(Generic[C]):
    name: str
    command: type[C]
    decide: Callable[["Play", C], None]
    rule: str
    referee_only: bool
    rolls: bool
    """Whether it can roll dice, so that clients know when to offer typing them in."""
    offers: Offers
    section: Section
    main: bool
    """Whether clients should keep it in sight whenever it is offered."""
    title: str | None = None
    """What people read, where its name is not plain words. Moves of one name share it."""

    @cached_property
    def schema(self) -> dict[str, Any]:
        return self.command.model_json_schema()

    @cached_property
    def required(self) -> tuple[str, ...]:
        return tuple(self.schema.get("required", ()))

    def read(self, args: Mapping[str, Any]) -> C:
        try:
            command: C = self.command.__pydantic_validator__.validate_python(args)
        except ValidationError as error:
            raise bad_arguments(self.command, error) from None
        if fault := unloggable(args):
            raise Invalid(f"The arguments hold {fault}")
        return command


def decides(
    name: str,
    command: type[C],
    rule: str,
    *,
    title: str | None = None,
    referee_only: bool = False,
    rolls: bool = False,
    offers: Offers = lambda state, seat: [Offer()],
    section: Section | None = None,
    main: bool = False,
) -> Callable[[Callable[["Play", C], None]], Move[C]]:
    """Make a move of a function. It must refuse first and roll second."""
    where = section or ("referee" if referee_only else "table")
    return lambda body: Move(
        name, command, body, rule, referee_only, rolls, offers, where, main, title
    )
