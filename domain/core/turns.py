"""A group's turn, and the one full move that each character has in it."""

from rollbook.domain.core.answers import wait_for_prompts
from rollbook.domain.core.lookup import living_foes, members
from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import glue, rule
from rollbook.domain.state import Character, Group, Ref, State, Turn

TURN = rule(
    "hazard.turn",
    "Turns",
    "Play goes by in turns of four scales: haven, wilderness, dungeon and combat. Each has one "
    "roll of the hazard die and one full move for every character.",
    "The die and its result come before the moves. Small free moves are not counted.",
)
PARTY = glue(
    "core.party",
    "The party",
    "Characters who travel together share a place, a light, a count of turns and a fight. "
    "A new turn can begin while some moves are unspent.",
)


class TurnBegan(Event, tag="turn_began", frozen=True):
    group: Ref
    kind: str
    number: int
    free: bool = False


class MoveSpent(Event, tag="move_spent", frozen=True):
    group: str
    by: Ref
    """A character, a foe, or the group as a whole."""


def require_standing(play: Play, character: Character) -> None:
    play.require(character.standing, PARTY, f"{character.name} is {character.status}")


def require_turn(play: Play, group: Group, kind: str) -> None:
    play.require(group.turn and group.turn.kind == kind, TURN, f"Take a {kind} turn first")


def spend_move(play: Play, character: Character, kind: str) -> None:
    """Check that it is the character's time to act, and use up their move."""
    state = play.state
    group = state.dungeon.groups[character.group]
    require_standing(play, character)
    require_turn(play, group, kind)
    wait_for_prompts(play, group.id, character.id)
    play.require(
        character.id not in group.moved and group.id not in group.moved,
        TURN,
        f"{character.name} has already had a move this turn",
    )
    fight = state.combat.fights.get(group.id)
    if fight and character.id in fight.after_foes:
        foes_done = all(foe.id in group.moved for foe in living_foes(state, group.id))
        play.require(foes_done, TURN, f"The foes act before {character.name} this round")
    play.emit(MoveSpent(group.id, character.ref, rule=TURN))


def spend_group_move(play: Play, group: Group, kind: str) -> None:
    """Use up everyone's move on something that the group does together."""
    require_turn(play, group, kind)
    wait_for_group(play, group)
    play.require(not group.moved, TURN, f"This turn's move is spent; take another {kind} turn")
    play.emit(MoveSpent(group.id, group.ref, rule=TURN))


def wait_for_group(play: Play, group: Group) -> None:
    wait_for_prompts(play, group.id, *(each.id for each in members(play.state, group.id)))


@reduces(TurnBegan)
def _turn_began(event: TurnBegan, state: State) -> Changes:
    group = state.dungeon.groups[event.group.id]
    yield from update(group, turn=Turn(event.kind, event.free), free_turn=None, moved={})
    yield Change((*group.path, "turns", event.kind), event.number)


@reduces(MoveSpent)
def _move_spent(event: MoveSpent, state: State) -> Changes:
    yield Change((*state.dungeon.groups[event.group].path, "moved", event.by.id), True)
