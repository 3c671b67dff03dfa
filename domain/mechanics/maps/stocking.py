"""What the referee puts in an area: foes, treasure, and features for locality results to move."""

from collections.abc import Iterator
from typing import Literal, TypeVar

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.errors import NotFound, TooLarge, excerpt
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Offer, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.material import FoesPlan, TreasurePlan
from rollbook.domain.material.plans import MOST_IN_AN_AREA
from rollbook.domain.mechanics.maps import lookup
from rollbook.domain.mechanics.maps.areas import OfArea
from rollbook.domain.mechanics.maps.arrival import describe_feature, uncover_treasure
from rollbook.domain.mechanics.maps.commands import for_an_area
from rollbook.domain.mechanics.maps.drafting import AreaStocked, band_of, treasure_of
from rollbook.domain.mechanics.spawning.naming import monster_names
from rollbook.domain.state import REFEREE_ONLY, Area, Ref, Seat, State
from rollbook.domain.state.dungeon import Feature

T = TypeVar("T")


class PlaceFoes(FoesPlan, OfArea):
    """Have foes wait in an area. You can bring them on whenever the party is there."""


class PlaceTreasure(TreasurePlan, OfArea):
    """Put treasure, or a body with its belongings, in an area."""


class AddSwitch(OfArea):
    """Give an area something with several states, for locality results to move."""

    name: Title = Field(examples=["The sluice"])
    states: list[Title] = Field(
        min_length=2, max_length=20, examples=[["shut", "open"]], description="In their order"
    )


class AddCountdown(OfArea):
    """Give an area something that happens after so many locality results."""

    name: Title = Field(examples=["The cracked dam"])
    countdown: int = Field(3, ge=1, le=100)
    then: str = Field("", description="What happens, in words for the players")


class TurnFeature(OfArea):
    """Move a switch to its next state, or a countdown down by one."""

    name: Title


class ClearArea(OfArea):
    """Take away what you placed in an area."""

    what: Literal["foes", "treasure", "features"]
    index: int | None = Field(None, ge=0, description="Which one, from 0; by default all")


@changes_nothing
class FeatureTurned(Event, tag="feature_turned", frozen=True):
    """A feature of an area changes."""

    area: Ref
    text: str

    def sentence(self) -> str:
        return f"{self.area.name}. {self.text}"


def _with(placed: tuple[T, ...], new: T) -> tuple[T, ...]:
    if len(placed) >= MOST_IN_AN_AREA:
        raise TooLarge(f"An area holds at most {MOST_IN_AN_AREA} of those")
    return (*placed, new)


def _foes_offers(state: State, seat: Seat) -> Iterator[Offer]:
    [offer] = for_an_area()(state, seat)
    yield Offer(choices=offer.choices, hints={"monster": {"examples": monster_names(state)}})


@decides("place_foes", PlaceFoes, TABLE, referee_only=True, offers=_foes_offers)
def place_foes(play: Play, command: PlaceFoes) -> None:
    area = lookup.find_area(play.state, command.area)
    foes = _with(area.foes or (), band_of(command))
    play.emit(AreaStocked(area.ref, foes=foes, rule=TABLE, audience=REFEREE_ONLY))


@decides("place_treasure", PlaceTreasure, TABLE, referee_only=True, offers=for_an_area())
def place_treasure(play: Play, command: PlaceTreasure) -> None:
    area = lookup.find_area(play.state, command.area)
    treasure = _with(area.treasure or (), treasure_of(command))
    play.emit(AreaStocked(area.ref, treasure=treasure, rule=TABLE, audience=REFEREE_ONLY))
    _uncover_if_unguarded(play, area.id)


def _uncover_if_unguarded(play: Play, id: str) -> None:
    area = play.state.dungeon.areas[id]
    if not area.foes and (groups := lookup.groups_in(play.state, area)):
        uncover_treasure(play, groups[0], area)


@decides(
    "add_switch", AddSwitch, TABLE, title="Add a switch", referee_only=True, offers=for_an_area()
)
def add_switch(play: Play, command: AddSwitch) -> None:
    _add_feature(play, command.area, Feature(command.name, tuple(command.states)))


@decides(
    "add_countdown",
    AddCountdown,
    TABLE,
    title="Add a countdown",
    referee_only=True,
    offers=for_an_area(),
)
def add_countdown(play: Play, command: AddCountdown) -> None:
    _add_feature(play, command.area, Feature(command.name, (), command.countdown, command.then))


def _add_feature(play: Play, wanted: str, feature: Feature) -> None:
    area = lookup.find_area(play.state, wanted)
    features = _with(area.features or (), feature)
    play.emit(AreaStocked(area.ref, features=features, rule=TABLE, audience=REFEREE_ONLY))


def turned(feature: Feature) -> Feature:
    if feature.countdown is None:
        return replace(feature, states=(*feature.states[1:], feature.states[0]))
    return replace(feature, countdown=max(0, feature.countdown - 1))


def turn(play: Play, area: Area, index: int, rule: str) -> None:
    """Move a switch or a countdown on by one.

    Players hear of it only where a group is there to see, and never hear a count.
    """
    features = list(area.features or ())
    feature = features[index] = turned(features[index])
    play.emit(AreaStocked(area.ref, features=tuple(features), rule=rule, audience=REFEREE_ONLY))
    seen = lookup.groups_in(play.state, area) and not feature.countdown
    audience = None if seen else REFEREE_ONLY
    play.emit(FeatureTurned(area.ref, describe_feature(feature), rule=rule, audience=audience))


def _turn_offers(state: State, seat: Seat) -> Iterator[Offer]:
    for group in state.dungeon.groups.values():
        if here := lookup.area_of(state, group):
            for feature in here.features or ():
                if feature.countdown != 0:
                    args = {"area": here.id, "name": feature.name}
                    yield Offer(describe_feature(turned(feature)), args)


@decides(
    "turn_feature",
    TurnFeature,
    TABLE,
    title="Move a switch or a countdown",
    referee_only=True,
    offers=_turn_offers,
)
def turn_feature(play: Play, command: TurnFeature) -> None:
    area = lookup.find_area(play.state, command.area)
    names = [feature.name.casefold() for feature in area.features or ()]
    if command.name.casefold() not in names:
        raise NotFound(f"There is no feature {excerpt(command.name)} in {area.name}")
    turn(play, area, names.index(command.name.casefold()), TABLE)


def _clear_offers(state: State, seat: Seat) -> Iterator[Offer]:
    [offer] = for_an_area(lambda _, area: area.foes or area.treasure or area.features)(state, seat)
    yield Offer(args={"index": None}, choices=offer.choices)


@decides(
    "clear_area", ClearArea, TABLE, title="Clear an area", referee_only=True, offers=_clear_offers
)
def clear_area(play: Play, command: ClearArea) -> None:
    area, index = lookup.find_area(play.state, command.area), command.index
    placed = getattr(area, command.what)
    if index is not None and index >= len(placed):
        raise NotFound(f"None of those is number {index}, of the {len(placed)} in {area.name}")
    kept = () if index is None else (*placed[:index], *placed[index + 1 :])
    play.emit(AreaStocked(area.ref, **{command.what: kept}, rule=TABLE, audience=REFEREE_ONLY))
    _uncover_if_unguarded(play, area.id)
