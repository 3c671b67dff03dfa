"""Areas, and moving between them. An area is the referee's secret until the party enters it."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.core.lookup import acting_group, find, for_each_group, once_per_group
from rollbook.domain.core.turns import PARTY, spend_group_move, wait_for_group
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.kernel.changes import Changes, put, update
from rollbook.domain.kernel.events import Event, changes_nothing, reduces
from rollbook.domain.kernel.moves import Choices, Command, Id, Offer, Title, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import TABLE, rule
from rollbook.domain.state import REFEREE_ONLY, Area, Audience, Group, Ref, Seat, State

MOVE = rule(
    "hazard.move",
    "Moves",
    "Slow or risky work, such as going on to the next area or striking a blow, takes a full "
    "move. Quick things are free. The referee judges any move that has no rule of its own.",
)
MOST_SUGGESTED = 20


class AddArea(Command):
    """Prepare an area. Players learn of it when the party goes there."""

    name: Title
    description: str = Field("", description="Read by players on arrival")
    notes: str = Field("", description="For the referee only")

    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY


class Go(Command):
    """Move the party to an area."""

    area: Id
    group: Id | None = None


class Explore(Command):
    """Head into the unknown. The referee says where it leads."""

    way: Title = Field("onward", examples=["through the north door"])
    group: Id | None = None


class AreaAdded(Event, tag="area_added", frozen=True):
    area: Ref
    description: str
    notes: str


class AreaExplored(Event, tag="area_explored", frozen=True):
    area: Ref
    description: str


@changes_nothing
class SetOut(Event, tag="set_out", frozen=True):
    group: Ref
    way: str


class Arrived(Event, tag="arrived", frozen=True):
    group: Ref
    area: Ref


def known_areas(state: State, seat: Seat) -> dict[str, Area]:
    areas = state.dungeon.areas
    return areas if seat.referee else {id: area for id, area in areas.items() if area.explored}


def _go_offers(state: State, seat: Seat, group: Group) -> Iterator[Offer]:
    others = (area for area in known_areas(state, seat).values() if area.id != group.area)
    yield Offer(choices={"area": choices(others)})


@decides("add_area", AddArea, TABLE, referee_only=True)
def add_area(play: Play, command: AddArea) -> None:
    _add(play, command)


@decides("go", Go, MOVE, offers=for_each_group(_go_offers))
def go(play: Play, command: Go) -> None:
    group = acting_group(play, command.group)
    area = find(known_areas(play.state, play.seat), "known area", command.area)
    if area.id == group.area:
        raise Refused(MOVE, f"{group.name} is there already")
    _set_out(play, group)
    _arrive(play, group, area)


@decides("explore", Explore, MOVE, offers=once_per_group)
def explore(play: Play, command: Explore) -> None:
    group = acting_group(play, command.group)
    _set_out(play, group)
    play.emit(SetOut(group.ref, command.way, rule=MOVE))
    play.ask(
        None,
        "Which area does that lead to?",
        WhereItLeads(group.id, group.area),
        {"skip": "Nowhere new"},
        rule=MOVE,
        free_text=True,
        holds=(group.id,),
    )


class WhereItLeads(Step, frozen=True):
    name = "explore.where"
    group: str
    start: str | None

    def more_options(self, state: State) -> Choices:
        unexplored = [area for area in state.dungeon.areas.values() if not area.explored]
        return choices(unexplored[:MOST_SUGGESTED])

    def moot(self, state: State) -> bool:
        return state.dungeon.groups[self.group].area != self.start

    def resume(self, play: Play, reply: Reply) -> None:
        areas = play.state.dungeon.areas
        area = areas.get(reply.option or "")
        if reply.option is None and reply.text:
            area = self._named(play, reply.text.strip())
        if area:
            _arrive(play, play.state.dungeon.groups[self.group], area)

    def _named(self, play: Play, name: str) -> Area:
        for area in play.state.dungeon.areas.values():
            if name.casefold() == area.id or area.called(name):
                return area
        try:
            return _add(play, add_area.read({"name": name}))
        except Invalid:
            raise Invalid("text must name the area in one line of up to 80 characters") from None


def _add(play: Play, command: AddArea) -> Area:
    area = Ref(play.new_id("area"), command.name)
    play.emit(
        AreaAdded(area, command.description, command.notes, rule=TABLE, audience=REFEREE_ONLY)
    )
    return play.state.dungeon.areas[area.id]


def _set_out(play: Play, group: Group) -> None:
    party = [each for each in play.state.characters.values() if each.group == group.id]
    can_walk = not party or any(each.standing for each in party)
    play.require(can_walk, PARTY, "Nobody in the party is standing")
    play.require(group.id not in play.state.combat.fights, PARTY, "The fight must end first")
    if group.area is None:
        # Coming to the first area sets the scene, and takes no time.
        wait_for_group(play, group)
    else:
        spend_group_move(play, group, "dungeon")


def _arrive(play: Play, group: Group, area: Area) -> None:
    play.emit(Arrived(group.ref, area.ref, rule=MOVE))
    if not area.explored:
        play.emit(AreaExplored(area.ref, area.description, rule=MOVE))


@reduces(AreaAdded)
def _area_added(event: AreaAdded, state: State) -> Changes:
    area = event.area
    yield put(Area(id=area.id, name=area.name, description=event.description, notes=event.notes))


@reduces(AreaExplored)
def _area_explored(event: AreaExplored, state: State) -> Changes:
    area = event.area
    if area.id in state.dungeon.areas:
        yield from update(state.dungeon.areas[area.id], known=True, explored=True)
    else:
        found = Area(
            id=area.id, name=area.name, description=event.description, known=True, explored=True
        )
        yield put(found)


@reduces(Arrived)
def _arrived(event: Arrived, state: State) -> Changes:
    yield from update(state.dungeon.groups[event.group.id], area=event.area.id)
