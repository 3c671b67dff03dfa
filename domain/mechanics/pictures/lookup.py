"""Finding pictures. Their collections are absent from the view until they have a member."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import UNSET

from rollbook.domain.core.lookup import find
from rollbook.domain.kernel.changes import Change, put, value_at
from rollbook.domain.kernel.moves import Id, Offer, Offers, choices
from rollbook.domain.mechanics.maps.commands import Preparation
from rollbook.domain.state import Entity, Seat, State
from rollbook.domain.state.pictures import Handout, Outline, Picture


class OfPicture(Preparation):
    picture: Id


def put_in(state: State, entity: Entity) -> Iterator[Change]:
    if value_at(state, entity.collection) is UNSET:
        yield Change(entity.collection, {})
    yield put(entity)


def find_picture(state: State, wanted: str) -> Picture:
    return find(state.dungeon.pictures or {}, "picture", wanted)


def outlines_on(state: State, picture: str) -> list[Outline]:
    return [each for each in (state.dungeon.outlines or {}).values() if each.picture == picture]


def handouts_of(state: State, picture: Picture) -> list[Handout]:
    return [each for each in (state.dungeon.handouts or {}).values() if each.picture == picture.id]


def for_a_picture(fits: Callable[[State, Picture], object]) -> Offers:
    def offers(state: State, seat: Seat) -> Iterable[Offer]:
        fitting = [each for each in (state.dungeon.pictures or {}).values() if fits(state, each)]
        return [Offer(choices={"picture": choices(fitting)})] if fitting else []

    return offers


def by_pointing(state: State, seat: Seat) -> Iterable[Offer]:
    """No offer, for a move whose arguments come from a file or from pointing at a picture."""
    return ()
