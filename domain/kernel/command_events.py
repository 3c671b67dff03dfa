"""The events that frame every command: its declaration, its dice, and any rule set aside."""

from itertools import groupby
from typing import Any

from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.titles import move_title
from rollbook.domain.kernel.wording import reworded


@changes_nothing
class Declared(Event, tag="declared", frozen=True, kw_only=True):
    """Begins a command, which ends at row `last`."""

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
    plugins: tuple[str, ...] = ()
    """Those that had a part in the command, without which it cannot be decided again."""

    def sentence(self) -> str:
        behalf = f", for {self.on_behalf_of}," if self.on_behalf_of else ""
        return f"{self.by or self.actor}{behalf} makes a move: {move_title(self.move)}."

    def is_detail(self) -> bool:
        return self.on_behalf_of is None


class Thrown(Event, frozen=True, kw_only=True):
    actor: str
    id: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    purposes: tuple[tuple[str, int], ...] = ()
    """What each run of dice was for, and how many dice are in the run."""


@changes_nothing
class DiceRolled(Thrown, tag="dice_rolled", frozen=True):
    """The dice that the server drew for a command."""

    key: str | None = None
    """Of witnessed dice. With it, whoever may read them can work them out again."""
    unwitnessed: bool = False
    """The table wants its dice witnessed, and no device answered."""

    def sentence(self) -> str:
        unwitnessed = ", unwitnessed" if self.unwitnessed else ""
        return f"{'Dice' if self.public else 'Hidden dice'}{unwitnessed}: {_dice(self)}."

    def is_detail(self) -> bool:
        return not self.unwitnessed


@changes_nothing
class DiceEntered(Thrown, tag="dice_entered", frozen=True):
    """The real dice that were typed in for a command."""

    def sentence(self) -> str:
        return f"Dice typed in: {_dice(self)}."


@changes_nothing
class Overruled(Event, tag="overruled", frozen=True):
    """The referee sets aside a rule that would refuse a move."""

    refused_by: str
    refusal: str
    reason: str

    def sentence(self) -> str:
        return f"The referee sets a rule aside ({self.refusal}). Reason: {self.reason}"


def _alike(sides: tuple[int, ...], faces: tuple[int, ...]) -> str:
    told, start = [], 0
    for kind, run in groupby(sides):
        count = len(list(run))
        shown = ", ".join(map(str, faces[start : (start := start + count)]))
        told.append(f"{shown} on {count if count > 1 else 'a '}d{kind}")
    return ", ".join(told)


def _dice(event: Thrown) -> str:
    if len(event.faces) == len(event.sides) == len(event.purposes) == 1:
        return f"{reworded(event.purposes[0][0])}, {event.faces[0]} on a d{event.sides[0]}"
    if len(event.faces) != len(event.sides):
        raise ValueError("a face for each die")
    told, start = [], 0
    for purpose, count in event.purposes or (("roll", len(event.faces)),):
        run = slice(start, start := start + count)
        told.append(f"{reworded(purpose)}, {_alike(event.sides[run], event.faces[run])}")
    return "; ".join(told)
