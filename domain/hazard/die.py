"""The hazard die, and the results that several kinds of turn share."""

from collections.abc import Callable, Iterable, Mapping

from rollbook.domain.core.conditions import Bearer, lift
from rollbook.domain.core.harm import hurt
from rollbook.domain.core.lookup import living_foes, members
from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import rule
from rollbook.domain.state import Character, Group, Ref, State

RESULTS = ("setback", "fatigue", "expiration", "locality", "percept", "advantage")

MINOR_HARM = rule(
    "hazard.harm",
    "Minor harm",
    "Minor harm costs 1 hit point.",
    "No armour or defence stops it.",
)
FATIGUE = rule(
    "hazard.fatigue",
    "Fatigue",
    "In a dungeon the party rests and shares one ration, or everyone takes minor harm. In combat "
    "those in melee take minor harm.",
    "A rest takes this turn's moves. Foes never tire.",
)
EXPIRE = rule(
    "hazard.expire",
    "Expiration",
    "Passing effects, such as light and spells, run out.",
    "In a dungeon or a fight, every condition marked as transient ends at once.",
)
FREE_TURN = rule(
    "hazard.free_turn",
    "Free turn",
    "The party gets a turn for nothing.",
    "The next turn has no hazard die and foes do not act in it, provided it is of the same kind.",
)

Result = Callable[[Play, Group], None]


class HazardRolled(Event, tag="hazard_rolled", frozen=True):
    group: Ref
    kind: str
    face: int
    result: str


class FreeTurnWon(Event, tag="free_turn_won", frozen=True):
    group: Ref
    kind: str


def hazard_turn(kind: str, rule: str, results: Mapping[str, Result]) -> Result:
    """Open a turn of this kind with the hazard die."""

    def open_turn(play: Play, group: Group) -> None:
        face = play.roll_die(6, "hazard die")
        result = RESULTS[face - 1]
        play.emit(HazardRolled(group.ref, kind, face, result, rule=rule))
        results[result](play, group)

    return open_turn


def minor_harm(play: Play, characters: Iterable[Character]) -> None:
    for character in characters:
        hurt(play, character.id, Blow(1, MINOR_HARM))


def expiration(play: Play, group: Group) -> None:
    state = play.state
    bearers: list[Bearer] = [group, *members(state, group.id), *living_foes(state, group.id)]
    for bearer in bearers:
        for key, condition in bearer.conditions.items():
            if condition.transient:
                lift(play, bearer, key, EXPIRE)


def free_turn(kind: str) -> Result:
    return lambda play, group: play.emit(FreeTurnWon(group.ref, kind, rule=FREE_TURN))


@reduces(HazardRolled)
def _hazard_rolled(event: HazardRolled, state: State) -> Changes:
    yield Change((*state.dungeon.groups[event.group.id].path, "turn", "hazard"), event.result)


@reduces(FreeTurnWon)
def _free_turn_won(event: FreeTurnWon, state: State) -> Changes:
    yield from update(state.dungeon.groups[event.group.id], free_turn=event.kind)
