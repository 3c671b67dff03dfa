"""Sentences about the table itself: seats, talk, dice, prompts and rulings."""

from itertools import groupby

from rollbook.domain.core.creatures.characters import HandedOver
from rollbook.domain.core.table.free_rolls import Rolled
from rollbook.domain.core.table.seats import InviteIssued, LinkIssued, SeatTaken
from rollbook.domain.core.table.sessions import SecretRevealed, SessionClosed, SessionOpened
from rollbook.domain.core.table.settings import TableCreated
from rollbook.domain.core.table.talk import Said
from rollbook.domain.games import PRESETS
from rollbook.domain.kernel.command_events import (
    Declared,
    DiceEntered,
    DiceRolled,
    Overruled,
    Thrown,
)
from rollbook.domain.kernel.prompts import Asked, PromptClosed
from rollbook.domain.kernel.titles import move_title
from rollbook.domain.state import names
from rollbook.projections.sentences.registry import aside, reworded, tells


@tells(TableCreated)
def _table_created(event: TableCreated) -> str:
    game = PRESETS[event.preset].title if event.preset in PRESETS else event.preset
    return f"The table {event.name} opens, playing {game}."


@tells(SessionOpened)
def _session_opened(event: SessionOpened) -> str:
    return "A game session begins, and the server commits to its dice."


@tells(SessionClosed)
def _session_closed(event: SessionClosed) -> str:
    return "The game session ends."


@tells(SecretRevealed)
def _secret_revealed(event: SecretRevealed) -> str:
    which = "open" if event.public else "hidden"
    return f"The secret behind the session's {which} dice is revealed."


@tells(SeatTaken)
def _seat_taken(event: SeatTaken) -> str:
    return f"{event.seat.name} sits down as a {event.role}."


@tells(LinkIssued)
def _link_issued(event: LinkIssued) -> str:
    revoked = " Its other links no longer work." if event.revoked else ""
    return f"A new link is made for {event.seat.name}'s seat.{revoked}"


@tells(InviteIssued)
def _invite_issued(event: InviteIssued) -> str:
    revoked = " The older ones no longer work." if event.revoked else ""
    return f"A new {event.role} invite is made.{revoked}"


@tells(HandedOver)
def _handed_over(event: HandedOver) -> str:
    return f"{event.character.name} is {'lent' if event.lent else 'handed'} to {event.to.name}."


@tells(Said)
def _said(event: Said) -> str:
    if event.to is None:
        return f"{event.seat.name} says: {event.text}"
    listeners = names(event.to) if event.to else "the referee"
    return f"{event.seat.name} whispers to {listeners}: {event.text}"


@tells(Declared)
def _declared(event: Declared) -> str:
    behalf = f", for {event.on_behalf_of}," if event.on_behalf_of else ""
    return f"{event.by or event.actor}{behalf} makes a move: {move_title(event.move)}."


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


def _alike(sides: tuple[int, ...], faces: tuple[int, ...]) -> str:
    told, start = [], 0
    for kind, run in groupby(sides):
        count = len(list(run))
        shown = ", ".join(map(str, faces[start : (start := start + count)]))
        told.append(f"{shown} on {count if count > 1 else 'a '}d{kind}")
    return ", ".join(told)


@tells(DiceRolled)
def _dice_rolled(event: DiceRolled) -> str:
    return f"{'Dice' if event.public else 'Hidden dice'}: {_dice(event)}."


@tells(DiceEntered)
def _dice_entered(event: DiceEntered) -> str:
    return f"Dice typed in: {_dice(event)}."


@tells(Rolled)
def _rolled(event: Rolled) -> str:
    rolls = "rolls" if event.public else "secretly rolls"
    return f"{event.seat.name} {rolls} {event.working} = {event.total}{aside(event.label)}."


@tells(Asked)
def _asked(event: Asked) -> str:
    return event.prompt.question


@tells(PromptClosed)
def _prompt_closed(event: PromptClosed) -> str:
    if event.how == "answered":
        return f"{event.question} — {event.answer}"
    return f"{'Left unanswered' if event.how == 'dismissed' else 'Withdrawn'}: {event.question}"


@tells(Overruled)
def _overruled(event: Overruled) -> str:
    return f"The referee sets a rule aside ({event.refusal}). Reason: {event.reason}"
