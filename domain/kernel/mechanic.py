"""A mechanic is one subsystem of the rules, as a value. A game is a list of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar

from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Move
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.prompts import Step
from rollbook.domain.kernel.rulebook import Phrases, Rule
from rollbook.domain.kernel.sheets import Section
from rollbook.domain.state import Character, Foe, Group, Pile, State
from rollbook.domain.state.plugins import Manifest

if TYPE_CHECKING:
    from rollbook.domain.kernel.play import Play

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True, eq=False)
class Mechanic:
    name: str
    rules: tuple[Rule, ...] = ()
    phrases: Mapping[str, Phrases] = field(default_factory=dict)
    """By the id of the rule that has them."""
    events: tuple[type[Event], ...] = ()
    steps: tuple[type[Step], ...] = ()
    options: tuple[TableOption, ...] = ()
    moves: tuple[Move[Any], ...] = ()
    """In the order in which they are offered."""
    house_moves: Callable[[str], tuple[Move[Any], ...]] | None = None
    """Its further moves at a table, from the public layer of that table's house rules."""
    sheet: Callable[[State, Character], list[Section]] | None = None
    """Its lines on a character's sheet. Sections of one title are joined."""
    on_turn_start: Callable[["Play", Group, str], None] | None = None
    """Runs before the turn's upkeep and dice, in a free turn too."""
    on_turn_end: Callable[["Play", Group, str], None] | None = None
    on_round_end: Callable[["Play", Group], None] | None = None
    on_fight_end: Callable[["Play", Group], None] | None = None
    on_release: Callable[["Play", Character], None] | None = None
    """Is given a follower who has just been let go."""
    on_healing_magic: Callable[["Play", Character], None] | None = None
    on_foes_mustered: Callable[["Play", Sequence[Foe], Any], None] | None = None
    """Is given foes that have just come on together, and the monster that they are."""
    on_foe_harmed: Callable[["Play", Foe, int, str], None] | None = None
    """Is given the damage that a foe has taken, and the rule that dealt it."""
    on_rest: Callable[["Play", Group, str], None] | None = None
    """Is given the span of the rest."""
    on_recovery: Callable[["Play", Character], None] | None = None
    on_treasure: Callable[["Play", Pile], None] | None = None
    """Is given treasure that has just been found."""
    on_move_end: Callable[["Play", State], None] | None = None
    """Is given the state before each move that changes it, an undo or a ruling aside.

    It is for what can come about in many ways. It may neither roll nor refuse.
    """


@dataclass(frozen=True, kw_only=True, eq=False)
class PluginMechanic(Mechanic):
    """A mechanic from another package. A table of any game turns it on by its one option."""

    manifest: Manifest
    continuations: Mapping[str, Callable[..., None]]
    """The functions at which its prompts go on, by name."""
    after_move: Callable[["Play", Sequence[Event]], None]
    """Is given the events of each move that changes the state."""


class Definitions(TypedDict):
    rules: tuple[Rule, ...]
    phrases: Mapping[str, Phrases]
    events: tuple[type[Event], ...]
    steps: tuple[type[Step], ...]


def defined_in(*modules: ModuleType) -> Definitions:
    """The rules in these modules' `RULEBOOK`s, and the events and prompt steps that they define."""
    books = [each.RULEBOOK for each in modules if hasattr(each, "RULEBOOK")]
    return {
        "rules": tuple(rule for book in books for rule in book),
        "phrases": {id: each for book in books for id, each in book.phrases.items()},
        # A class without a name of its own in the log is only a base for others.
        "events": tuple(
            each
            for each in _classes(modules, Event)
            if each.__struct_config__.tag not in (None, each.__name__)
        ),
        "steps": tuple(each for each in _classes(modules, Step) if "name" in vars(each)),
    }


def _classes(modules: tuple[ModuleType, ...], base: type[T]) -> Iterator[type[T]]:
    for module in modules:
        for each in vars(module).values():
            if (
                isinstance(each, type)
                and issubclass(each, base)
                and each.__module__ == module.__name__
            ):
                yield each
