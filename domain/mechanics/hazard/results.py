"""The results of the hazard die that several kinds of turn share."""

from collections.abc import Iterable, Iterator, Sequence

from rollbook.domain.core.conditions import Bearer, lift, place_of
from rollbook.domain.core.creatures.harm import hurt
from rollbook.domain.core.items.weapon_effects import PlacedWeapon, affected_weapons
from rollbook.domain.core.lookup import by_id, living_foes, members
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, Dice, Group, Ref, State

RULEBOOK = Rulebook()
MINOR_HARM = RULEBOOK.rule(
    "hazard.harm",
    "Minor harm",
    "Minor harm costs 1 hit point.",
    "No armour or defence stops it.",
    phrases={"cause": "fatigue"},
)
FATIGUE = RULEBOOK.rule(
    "hazard.fatigue",
    "Fatigue",
    "In a dungeon the party rests and shares one ration, or everyone takes minor harm. In the "
    "wilderness each rests and eats a ration of their own, or takes it. In combat those in melee "
    "take it.",
    "A rest takes this turn's moves. Foes never tire.",
)
EXPIRE = RULEBOOK.rule(
    "hazard.expire",
    "Expiration",
    "Passing effects, such as light and spells, run out.",
    "In a dungeon or a fight, every condition marked as transient ends at once. In the wilderness "
    "one does, and the referee picks it.",
)
FREE_TURN = RULEBOOK.rule(
    "hazard.free_turn",
    "Free turn",
    "The party gets a turn for nothing.",
    "The next turn has no upkeep, no hazard die and nothing at its end, and foes do not act in "
    "it, provided it is of the same kind.",
)
FREE_TURNS = TableOption(
    "free_turn",
    "What a 6 on the hazard die gives",
    FREE_TURN,
    {
        "extra_turn": "A further turn with no hazards",
        "no_cost": "Only a turn in which nothing goes wrong",
    },
)


class FreeTurnWon(Event, tag="free_turn_won", frozen=True):
    """A group's next turn of this kind is free of hazards."""

    group: Ref
    kind: str

    def reduce(self, state: State) -> Changes:
        return update(state.dungeon.groups[self.group.id], free_turn=self.kind)

    def sentence(self) -> str:
        return f"{self.group.name} will have a free {self.kind} turn after this one."


def minor_harm(play: Play, characters: Iterable[Character]) -> None:
    for character in characters:
        hurt(play, character.id, Blow(1, MINOR_HARM))


def transients(state: State, group_id: str) -> Iterator[tuple[Bearer | PlacedWeapon, str]]:
    group = state.dungeon.groups[group_id]
    bearers: list[Bearer] = [
        group,
        place_of(state, group),
        *members(state, group.id),
        *living_foes(state, group.id),
    ]
    everything: list[Bearer | PlacedWeapon] = [
        *by_id(bearers).values(),
        *affected_weapons(state, group),
    ]
    for bearer in everything:
        yield from ((bearer, key) for key, each in bearer.conditions.items() if each.transient)


def expire(play: Play, bearer: Bearer | PlacedWeapon, key: str) -> None:
    if isinstance(bearer, PlacedWeapon):
        bearer.lift(play, key, EXPIRE)
    else:
        lift(play, bearer, key, EXPIRE)


def expiration(play: Play, group: Group) -> None:
    for bearer, key in transients(play.state, group.id):
        expire(play, bearer, key)


def free_turn(play: Play, group: Group) -> None:
    if group.turn and FREE_TURNS.of(play.state) == "extra_turn":
        play.emit(FreeTurnWon(group.ref, group.turn.kind, rule=FREE_TURN))


def roll_on(play: Play, rows: Sequence[str], purpose: str, *, hidden: bool = False) -> str:
    return play.roll(Dice(1, len(rows)), purpose, lambda faces: rows[faces[0] - 1], hidden=hidden)
