"""What characters have in common in every preset: arriving, falling, leaving, changing hands."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.core.lookup import (
    acting_character,
    characters_of,
    find,
    followers_of,
    once_per_character,
)
from rollbook.domain.core.prompts.answers import wait_for_prompts
from rollbook.domain.core.turns import PARTY
from rollbook.domain.errors import Forbidden, Refused
from rollbook.domain.kernel.changes import Changes, put, remove, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.kernel.wording import phrase
from rollbook.domain.state import Character, Ref, Seat, State, Status

_FATES = {
    "standing": "comes round",
    "unconscious": "falls",
    "comatose": "falls into a coma",
    "dying": "is dying",
    "dead": "dies",
}


class HandOver(Command):
    """Give or lend a character, with followers and questions. Lend to the owner to end a loan."""

    character: Id | None = None
    to: Id
    lend: bool = Field(False, description="The owner stays the owner, and can still play them")


class StepAway(Command):
    """Take an absent player's character and their followers out of play and danger."""

    character: Id | None = None


class Rejoin(Command):
    """Bring a character back into play, wherever their group now is."""

    character: Id | None = None


_STATUSES = {
    "standing": "is on their feet again",
    "unconscious": "falls unconscious",
    "comatose": "falls into a coma",
    "dying": "is dying",
    "dead": "dies",
}


class StatusChanged(Event, tag="status_changed", frozen=True):
    """A character falls, dies, gets up or otherwise changes status."""

    character: Ref
    status: Status

    def reduce(self, state: State) -> Changes:
        return update(state.characters[self.character.id], status=self.status, fading=False)

    def sentence(self) -> str:
        fate = phrase(self.rule, self.status, _STATUSES[self.status])
        return f"{self.character.name} {fate}."


class PresenceChanged(Event, tag="presence_changed", frozen=True):
    """A character steps away, or comes back."""

    character: Ref
    away: bool

    def reduce(self, state: State) -> Changes:
        return update(state.characters[self.character.id], away=self.away)

    def sentence(self) -> str:
        return f"{self.character.name} is {'away' if self.away else 'back'}."


class CharacterLeft(Event, tag="character_left", frozen=True):
    """A character leaves the party."""

    character: Ref

    def reduce(self, state: State) -> Changes:
        yield remove(state.characters[self.character.id])

    def sentence(self) -> str:
        return f"{self.character.name} leaves the party."


class CharacterCreated(Event, tag="character_created", frozen=True):
    """A character joins the party."""

    character: Character

    def reduce(self, state: State) -> Changes:
        yield put(self.character)

    def sentence(self) -> str:
        character = self.character
        calling = " ".join(filter(None, (character.kin, character.playbook)))
        the = f" the {calling}" if calling and not character.name.startswith(calling) else ""
        joins = "follows the party" if character.follower else "joins the party"
        return (
            f"{character.name}{the} {joins}{f', with {character.hp} HP' if character.hp else ''}."
        )


class HandedOver(Event, tag="handed_over", frozen=True):
    """A character is lent or given to another seat."""

    character: Ref
    to: Ref
    lent: bool

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        if self.lent:
            yield from update(character, lent_to=self.to.id)
        else:
            yield from update(character, owner=self.to.id, lent_to=None)
        for prompt in state.prompts.values():
            # A secret prompt stays with its audience, which never changes.
            if prompt.about == character.id and prompt.audience is None:
                yield from update(prompt, seat=self.to.id)

    def sentence(self) -> str:
        return f"{self.character.name} is {'lent' if self.lent else 'handed'} to {self.to.name}."


def set_status(play: Play, character: Character, status: Status, rule: str) -> None:
    if play.state.characters[character.id].status != status:
        play.befalls(f"{character.name} {_FATES[status]}")
        play.emit(StatusChanged(character.ref, status, rule=rule))


def _retinue(state: State, character: Character) -> list[Character]:
    near = (each for each in followers_of(state, character) if each.group == character.group)
    return [character, *near]


def _may_hand(seat: Seat, character: Character, to: Seat) -> bool:
    return seat.referee or character.owner in (seat.id, to.id)


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    for character in characters_of(state, seat):
        others = (to for to in state.seats.values() if to.id != character.player)
        takers = choices(to for to in others if _may_hand(seat, character, to))
        yield Offer("Hand over", {"character": character.id}, {"to": takers})


@decides("hand_over", HandOver, TABLE, offers=_offers, section="character")
def hand_over(play: Play, command: HandOver) -> None:
    character = acting_character(play, command.character)
    to = find(play.state.seats, "seat", command.to)
    if not _may_hand(play.seat, character, to):
        raise Forbidden(f"{character.name} is only lent to you, and can only be given back")
    lent = command.lend and to.id != character.owner
    for each in _retinue(play.state, character):
        if each.owner == character.owner:
            play.emit(HandedOver(each.ref, to.ref, lent, rule=TABLE))


_away_offers = once_per_character("Step away from the table")
_back_offers = once_per_character("Rejoin the party")


@decides("step_away", StepAway, PARTY, offers=_away_offers, section="character")
def step_away(play: Play, command: StepAway) -> None:
    character = acting_character(play, command.character)
    if character.away or character.dead:
        raise Refused(PARTY, f"{character.name} is not with the party")
    # Otherwise it would be a way out of any danger.
    safe = character.standing and character.group not in play.state.combat.fights
    if not (safe or play.seat.referee):
        raise Refused(PARTY, "Only the referee can take a character out of a fight, or while down")
    leaving = [each for each in _retinue(play.state, character) if not each.away]
    wait_for_prompts(play, character.group, *(each.id for each in leaving))
    for each in leaving:
        play.withdraw_prompts_naming(each.id)
        play.emit(PresenceChanged(each.ref, True, rule=PARTY))


# A player who could come and go at will could sit out every hazard.
@decides(
    "rejoin", Rejoin, PARTY, referee_only=True, offers=_back_offers, section="character", main=True
)
def rejoin(play: Play, command: Rejoin) -> None:
    character = acting_character(play, command.character)
    if not character.away:
        raise Refused(PARTY, f"{character.name} is not away")
    for each in _retinue(play.state, character):
        if each.away:
            play.emit(PresenceChanged(each.ref, False, rule=PARTY))
