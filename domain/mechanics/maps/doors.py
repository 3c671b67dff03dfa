"""Doors: trying them, forcing them and picking their locks."""

from collections.abc import Iterator

from rollbook.domain.core.creatures.checks import manages
from rollbook.domain.core.lookup import (
    acting_character,
    acting_group,
    for_each_character,
    for_each_group,
)
from rollbook.domain.core.turns import spend_move, wait_for_group
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, Offers, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Check
from rollbook.domain.mechanics.maps.commands import MOVE, scale
from rollbook.domain.mechanics.maps.lookup import area_of, find_exit, is_copy, labelled_exits
from rollbook.domain.state import Character, Group, Ref, Seat, State
from rollbook.domain.state.dungeon import Passage, PassageState


class OpenDoor(Command):
    """Try a door. It takes no time."""

    passage: Id
    group: Id | None = None


class AtPassage(Command):
    passage: Id
    character: Id | None = None


class Force(AtPassage):
    """Force a door by STR. It is harder if the door is locked."""


class PickLock(AtPassage):
    """Pick a lock with a DEX check, or in B/X with a thief's skill."""


class PassageChanged(Event, tag="passage_changed", frozen=True):
    """The party sees how a passage stands, whether or not that is what it hoped."""

    passage: Ref
    state: PassageState
    by: Ref | None = None

    def reduce(self, state: State) -> Changes:
        passage = state.dungeon.passages[self.passage.id]
        yield from update(passage, state=self.state)
        if not is_copy(passage):
            yield from update(passage, fastening=None)

    def sentence(self) -> str:
        name = self.passage.name
        if self.by:
            gets = "gets" if self.state == "open" else "cannot get"
            return f"{self.by.name} {gets} the {name} open."
        ways = {
            "open": f"The way is open through the {name}.",
            "climb": f"The {name} must be climbed.",
        }
        return ways.get(self.state, f"The party finds the {name} {self.state}.")


def set_passage(
    play: Play, passage: Passage, label: str, state: PassageState, rule: str, by: Ref | None = None
) -> None:
    play.emit(PassageChanged(Ref(passage.id, label), state, by, rule=rule))


def try_door(play: Play, passage: Passage, label: str) -> bool:
    """Try a door. Returns whether it opens."""
    fastening = play.secret(passage.fastening)
    set_passage(play, passage, label, fastening or "open", MOVE)
    return fastening is None


def exit_offers(state: State, group: Group, verb: str, *states: PassageState) -> Iterator[Offer]:
    if here := area_of(state, group):
        for passage, label in labelled_exits(state, here):
            if passage.state in states:
                yield Offer(f"{verb}: {label}", {"passage": passage.id})


def character_offers(verb: str, *states: PassageState) -> Offers:
    return for_each_character(
        lambda state, character: exit_offers(
            state, state.dungeon.groups[character.group], verb, *states
        )
    )


def _open_offers(state: State, seat: Seat, group: Group) -> Iterator[Offer]:
    return exit_offers(state, group, "Open", "closed")


def passage_before(
    play: Play, group: Group, wanted: str, *states: PassageState
) -> tuple[Passage, str]:
    """A way out of the group's area and its name from there, if it stands as the move needs."""
    here, passage = find_exit(play.state, group, wanted)
    label = here.exits[passage.id]
    if passage.state not in states:
        raise Refused(MOVE, f"That {HINDRANCES[passage.state]}")
    return passage, label


HINDRANCES: dict[PassageState, str] = {
    "open": "way is open",
    "closed": "door has not been tried",
    "stuck": "door is stuck, and must be forced",
    "locked": "door is locked: pick the lock or force it",
    "climb": "way must be climbed",
    "blocked": "way is blocked",
}


@decides("open_door", OpenDoor, MOVE, offers=for_each_group(_open_offers), section="explore")
def open_door(play: Play, command: OpenDoor) -> None:
    group = acting_group(play, command.group)
    passage, label = passage_before(play, group, command.passage, "closed")
    wait_for_group(play, group)
    try_door(play, passage, label)


@decides(
    "force",
    Force,
    MOVE,
    rolls=True,
    offers=character_offers("Force", "stuck", "locked"),
    section="explore",
    main=True,
)
def force(play: Play, command: Force) -> None:
    character, passage, label = _set_to_work(play, command, "stuck", "locked")
    check = Check("str", "check to force a door", disadvantage=passage.state == "locked")
    _attempt(play, character, passage, label, manages(play, character, "force", check))


@decides(
    "pick_lock",
    PickLock,
    MOVE,
    title="Pick a lock",
    rolls=True,
    offers=character_offers("Pick the lock", "locked"),
    section="explore",
    main=True,
)
def pick_lock(play: Play, command: PickLock) -> None:
    character, passage, label = _set_to_work(play, command, "locked")
    check = Check("dex", "check to pick a lock")
    _attempt(play, character, passage, label, manages(play, character, "pick_lock", check))


def _set_to_work(
    play: Play, command: AtPassage, *states: PassageState
) -> tuple[Character, Passage, str]:
    character = acting_character(play, command.character)
    group = play.state.dungeon.groups[character.group]
    passage, label = passage_before(play, group, command.passage, *states)
    spend_move(play, character, scale(play.state, group))
    return character, passage, label


def _attempt(play: Play, character: Character, passage: Passage, label: str, opens: bool) -> None:
    play.foretell("door", "it opens" if opens else None)
    set_passage(play, passage, label, "open" if opens else passage.state, MOVE, character.ref)
