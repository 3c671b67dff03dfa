"""Who is in melee with whom."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET
from pydantic import Field

from rollbook.domain.core.combat.fights import fight_of
from rollbook.domain.core.lookup import (
    acting_character,
    find_foes,
    for_each_character,
    group_of,
    living_foes,
    once_per_character,
)
from rollbook.domain.core.turns import require_ready, spend_move
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, Foe, Ref, State, names

RULEBOOK = Rulebook()
POSITION = RULEBOOK.glue(
    "core.position",
    "Who stands where",
    "Fights use no grid. Two are in melee from the first melee attack between them, or from when "
    "the table says so, until one withdraws. Range, cover and areas are also for the table to say.",
)


class CloseIn(Command):
    """Say that the character is in melee with these foes."""

    character: Id | None = None
    foes: list[Id] = Field(min_length=1, max_length=200)


class Withdraw(Command):
    """Spend this turn's move on getting safely out of melee."""

    character: Id | None = None


class Engaged(Event, tag="engaged", frozen=True):
    """A character comes into melee with foes."""

    character: Ref
    foes: tuple[Ref, ...]

    def reduce(self, state: State) -> Changes:
        path, foes = _melee(state, self.character)
        yield Change(path, tuple(dict.fromkeys((*foes, *(foe.id for foe in self.foes)))))

    def sentence(self) -> str:
        return f"{self.character.name} is in melee with {names(self.foes)}."

    def is_detail(self) -> bool:
        return True


class Disengaged(Event, tag="disengaged", frozen=True):
    """A character leaves melee with foes."""

    character: Ref
    foes: tuple[Ref, ...]

    def reduce(self, state: State) -> Changes:
        path, foes = _melee(state, self.character)
        left = {foe.id for foe in self.foes}
        yield Change(path, tuple(foe for foe in foes if foe not in left) or UNSET)

    def sentence(self) -> str:
        return f"{self.character.name} is no longer in melee with {names(self.foes)}."


def opponents(state: State, character: Character) -> list[Foe]:
    fight = state.combat.fights.get(character.group)
    engaged = fight.melee.get(character.id, ()) if fight else ()
    return [foe for foe in living_foes(state, character.group) if foe.id in engaged]


def engage(play: Play, character: Character, foes: Sequence[Foe]) -> None:
    already = {foe.id for foe in opponents(play.state, character)}
    if new := tuple(foe.ref for foe in foes if foe.id not in already):
        play.emit(Engaged(character.ref, new, rule=POSITION))


def disengage(play: Play, character: Character, foes: Sequence[Foe], rule: str) -> None:
    play.emit(Disengaged(character.ref, tuple(foe.ref for foe in foes), rule=rule))


def foes_to_leave(play: Play, character: Character) -> list[Foe]:
    fight = fight_of(play, group_of(play.state, character))
    if not (foes := opponents(play.state, character)):
        raise Refused(POSITION, f"{character.name} is not in melee")
    dodged = fight.defended.get(character.id) == "dodge"
    play.require(not dodged, POSITION, f"{character.name} has dodged, and cannot move this turn")
    return foes


def _close_in_offers(state: State, character: Character) -> Iterator[Offer]:
    engaged = opponents(state, character)
    others = (foe for foe in living_foes(state, character.group) if foe not in engaged)
    yield Offer("Close in on foes", choices={"foes": choices(others)})


@decides(
    "close_in", CloseIn, POSITION, offers=for_each_character(_close_in_offers), section="fight"
)
def close_in(play: Play, command: CloseIn) -> None:
    character = acting_character(play, command.character)
    fight_of(play, group_of(play.state, character))
    require_ready(play, character)
    engage(play, character, find_foes(play.state, character.group, command.foes))


@decides("withdraw", Withdraw, POSITION, offers=once_per_character("Withdraw"), section="fight")
def withdraw(play: Play, command: Withdraw) -> None:
    character = acting_character(play, command.character)
    foes = foes_to_leave(play, character)
    spend_move(play, character, "combat")
    disengage(play, character, foes, POSITION)


def _melee(state: State, character: Ref) -> tuple[tuple[str, ...], tuple[str, ...]]:
    fight = state.combat.fights[state.characters[character.id].group]
    return (*fight.path, "melee", character.id), fight.melee.get(character.id, ())
