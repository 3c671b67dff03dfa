"""Going where the map shows no way. The referee names the area, and the map draws itself."""

from itertools import islice

from msgspec.structs import replace
from pydantic import ValidationError

from rollbook.domain.errors import Invalid
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Choices, choices
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.material import AreaPlan, PassagePlan
from rollbook.domain.mechanics.maps import lookup
from rollbook.domain.mechanics.maps.arrival import arrive
from rollbook.domain.mechanics.maps.commands import MOVE, scale
from rollbook.domain.mechanics.maps.drafting import (
    draw_area,
    draw_passage,
    labels_of,
    redraw_passage,
)
from rollbook.domain.mechanics.maps.fog import show_exits
from rollbook.domain.state import Area, Group, Ref, State, amid
from rollbook.domain.state.dungeon import Passage

MOST_SUGGESTED = 20


@changes_nothing
class SetOut(Event, tag="set_out", frozen=True):
    """A group explores a way that leads off the map."""

    group: Ref
    way: str

    def sentence(self) -> str:
        return f"Exploring {self.way} takes {amid(self.group)} off the map."


def ask_where(play: Play, group: Group, way: str, passage: Passage | None = None) -> None:
    play.emit(SetOut(group.ref, way, rule=MOVE))
    play.ask(
        None,
        "Which area does that lead to?",
        WhereItLeads(group.id, group.area, way, passage.id if passage else None),
        {"skip": "Nowhere new"},
        rule=MOVE,
        free_text=True,
        holds=(group.id,),
    )


class WhereItLeads(Step, frozen=True):
    name = "explore.where"
    group: str
    start: str | None
    way: str
    passage: str | None
    """A way off the edge of the map, which the answer joins up."""

    def more_options(self, state: State) -> Choices:
        unexplored = (area for area in state.dungeon.areas.values() if not area.explored)
        # An area that has passages is reached by those, unless the party is not on the map yet.
        loose = (area for area in unexplored if not (area.exits and self.start))
        return choices(islice(loose, MOST_SUGGESTED))

    def moot(self, state: State) -> bool:
        group = state.dungeon.groups.get(self.group)
        return group is None or group.area != self.start

    def resume(self, play: Play, reply: Reply) -> None:
        group = play.state.dungeon.groups[self.group]
        here, area = lookup.area_of(play.state, group), None
        if reply.option:
            area = play.state.dungeon.areas.get(reply.option)
        elif reply.text:
            area = _named(play, group, reply.text.strip())
        if area and area.id != group.area:
            way = self._joined(play, here, area) if here else None
            arrive(play, group, area, way)

    def _joined(self, play: Play, here: Area, there: Area) -> Passage:
        passage = play.state.dungeon.passages.get(self.passage or "")
        if passage is None or passage.end is not None or not passage.known:
            return trodden(play, here, there, f"way {self.way}"[:80])
        passage = replace(passage, end=there.id)
        redraw_passage(play, passage, labels_of(passage, (here, there), "way back"))
        return passage


def trodden(play: Play, here: Area, there: Area, name: str) -> Passage:
    """The passage between two areas, drawn now if there is none, and shown from this side."""
    state = play.state
    ways = (*lookup.seen_exits(state, here), *lookup.passages_of(state, here))
    passage = next((each for each in ways if lookup.true_end(state, each, here) is there), None)
    if passage is None:
        plan = PassagePlan(start=here.id, end=there.id, name=name, back="way back")
        passage = draw_passage(play, plan, here, there)
    if here.id not in passage.seen_from:
        show_exits(play, here, [passage], MOVE)
    return play.state.dungeon.passages[passage.id]


def _named(play: Play, group: Group, name: str) -> Area:
    for area in play.state.dungeon.areas.values():
        if name.casefold() == area.id or area.called(name):
            return area
    if keyed := lookup.keyed_area(play.state, name):
        return keyed
    outdoors, here = scale(play.state, group) == "wilderness", lookup.area_of(play.state, group)
    try:
        plan = AreaPlan(id="new", name=name, kind="region" if outdoors else "room")
    except ValidationError:
        raise Invalid(
            "Name the area in one line of up to 80 characters", arguments=["text"]
        ) from None
    alike = here if here and (here.kind in ("room", "corridor")) != outdoors else None
    return draw_area(play, plan, alike.level if alike else "", (alike and alike.zone) or None)
