"""What the moves about places have in common."""

from collections.abc import Callable, Iterable
from typing import Any

from rollbook.domain.kernel.moves import Command, Offer, Offers, choices
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.maps.lookup import area_of, areas_at_hand
from rollbook.domain.state import REFEREE_ONLY, Area, Audience, Group, Seat, State

RULEBOOK = Rulebook()
MOVE = RULEBOOK.rule(
    "hazard.move",
    "Moves",
    "Slow or risky work takes a full move: going on to the next area, searching, climbing, "
    "forcing a door, picking a lock, striking a blow. Quick things are free: opening a door that "
    "gives, surveying the land around, reaching a known landmark. The referee judges any move "
    "that has no rule of its own.",
    "A corridor is walked as part of the move to what lies beyond it. Forcing and climbing are STR "
    "checks and picking is a DEX check; a locked door is forced at a disadvantage. A search "
    "succeeds on 1 to 3 of a hidden d6.",
)
LOST = RULEBOOK.rule(
    "hazard.lost",
    "Lost",
    "A party that is lost goes nowhere until a search turns up a landmark.",
    "The referee says when the party is lost, and whether a search succeeds.",
)
LONG_TEXT: dict[str, Any] = {"json_schema_extra": {"format": "textarea"}}


class Preparation(Command):
    """Work behind the referee's screen."""

    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY


def settled(play: Play) -> None:
    """Say that a move's checks are over.

    Nothing more can be refused. An offer's trial run stops here, before it copies the map.
    """
    play.secret(play.state.dungeon.zones)


def scale(state: State, group: Group) -> str:
    """The kind of turn that this group's full moves take."""
    if group.turn and group.turn.kind in ("dungeon", "wilderness"):
        return group.turn.kind
    here = area_of(state, group)
    return "dungeon" if here is None or here.kind in ("room", "corridor") else "wilderness"


def for_an_area(fits: Callable[[State, Area], object] = lambda state, area: True) -> Offers:
    def offers(state: State, seat: Seat) -> Iterable[Offer]:
        fitting = (area for area in areas_at_hand(state) if fits(state, area))
        return [Offer(choices={"area": choices(fitting)})]

    return offers
