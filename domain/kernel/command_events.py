"""The events that frame every command: its declaration, its dice, and any rule set aside."""

from typing import Any

from rollbook.domain.kernel.events import Event, changes_nothing


@changes_nothing
class Declared(Event, tag="declared", frozen=True, kw_only=True):
    actor: str
    id: str
    move: str
    args: dict[str, Any]
    at: int
    last: int
    by: str = ""
    faces: tuple[int, ...] | None = None
    roll_rest: bool = False
    commitment: str | None = None
    on_behalf_of: str | None = None
    override: str | None = None


class Thrown(Event, frozen=True, kw_only=True):
    actor: str
    id: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    purposes: tuple[tuple[str, int], ...] = ()
    """What each run of dice was for, and how many dice are in the run."""


@changes_nothing
class DiceRolled(Thrown, tag="dice_rolled", frozen=True):
    pass


@changes_nothing
class DiceEntered(Thrown, tag="dice_entered", frozen=True):
    pass


@changes_nothing
class Overruled(Event, tag="overruled", frozen=True):
    refused_by: str
    refusal: str
    reason: str
