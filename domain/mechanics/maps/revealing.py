"""The referee lifts the fog from a place, or brings it back."""

from collections.abc import Iterator

from rollbook.domain.errors import Refused
from rollbook.domain.kernel.moves import Id, Offer, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.mechanics.maps import fog, lookup
from rollbook.domain.mechanics.maps.areas import require_vacant, vacant
from rollbook.domain.mechanics.maps.commands import Preparation, settled
from rollbook.domain.mechanics.maps.passages import passage_choices, passages_at_hand
from rollbook.domain.state import Area, Seat, State
from rollbook.domain.state.dungeon import Passage


class Reveal(Preparation):
    """Put an area or a passage on the players' map."""

    place: Id


class Hide(Preparation):
    """Take an area or a passage off the players' map. The log still shows that they knew it."""

    place: Id


def _reveal_offers(state: State, seat: Seat) -> Iterator[Offer]:
    areas = (area for area in lookup.areas_at_hand(state) if not area.known)
    passages = [each for each in passages_at_hand(state) if _blind_sides(state, each)]
    yield Offer(choices={"place": {**choices(areas), **passage_choices(state, passages)}})


def _hide_offers(state: State, seat: Seat) -> Iterator[Offer]:
    areas = (area for area in lookup.areas_at_hand(state) if area.known and vacant(state, area))
    passages = [each for each in passages_at_hand(state) if each.known]
    yield Offer(choices={"place": {**choices(areas), **passage_choices(state, passages)}})


def _blind_sides(state: State, passage: Passage) -> list[Area]:
    ends = lookup.ends(state, passage)
    return [area for area in ends if area.known and area.id not in passage.seen_from]


@decides("reveal", Reveal, TABLE, referee_only=True, offers=_reveal_offers)
def reveal(play: Play, command: Reveal) -> None:
    if passage := play.state.dungeon.passages.get(command.place):
        if not (sides := _blind_sides(play.state, passage)):
            why = "Players know it already" if passage.known else "Reveal an area at one end first"
            raise Refused(TABLE, why)
        settled(play)
        # A secret door in the party's room does not give away where it comes out.
        near = [area for area in sides if lookup.groups_in(play.state, area)]
        for area in near or sides:
            fog.show_exits(play, area, [passage], TABLE, were_secret=bool(passage.secret))
        return
    area = lookup.find_area(play.state, command.place)
    if area.known:
        raise Refused(TABLE, f"Players know {area.name} already")
    settled(play)
    fog.show_area(play, area, TABLE)
    fog.show_exits(play, area, fog.plain_exits(play.state, area), TABLE)


@decides("hide", Hide, TABLE, referee_only=True, offers=_hide_offers)
def hide(play: Play, command: Hide) -> None:
    state = play.state
    place = state.dungeon.passages.get(command.place) or lookup.find_area(state, command.place)
    if not place.known:
        raise Refused(TABLE, f"Players do not know {place.name}")
    if isinstance(place, Area):
        require_vacant(play, place)
    settled(play)
    hidden = fog.AreaHidden if isinstance(place, Area) else fog.PassageHidden
    play.emit(hidden(place.ref, rule=TABLE))
