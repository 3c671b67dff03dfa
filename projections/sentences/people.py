"""Sentences about people who leave the table, or come back to it."""

from rollbook.domain.core.table.departures import CharacterRetired, PromptReassigned, SeatRemoved
from rollbook.domain.core.table.seat_requests import SeatRequestAnswered, SeatRequested, SeatResumed
from rollbook.projections.sentences.registry import tells


@tells(SeatRemoved)
def _seat_removed(event: SeatRemoved) -> str:
    return f"{event.seat.name} is removed from the table."


@tells(PromptReassigned)
def _prompt_reassigned(event: PromptReassigned) -> str:
    return f"An open question passes to {event.to.name}."


@tells(CharacterRetired)
def _character_retired(event: CharacterRetired) -> str:
    return f"{event.character.name} {'is laid to rest' if event.dead else 'retires'}."


@tells(SeatRequested)
def _seat_requested(event: SeatRequested) -> str:
    return f"Someone with the number {event.request.number} asks to be let in as {event.name}."


@tells(SeatRequestAnswered)
def _seat_request_answered(event: SeatRequestAnswered) -> str:
    verdict = "let in" if event.allowed else "turned away"
    return f"Whoever asked for {event.seat.name}'s seat is {verdict}."


@tells(SeatResumed)
def _seat_resumed(event: SeatResumed) -> str:
    return f"{event.seat.name} comes back to their seat."
