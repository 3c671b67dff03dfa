"""Light and darkness: who is in the dark, what it does to them, and when lights go out."""

from collections.abc import Iterator
from typing import Literal

from msgspec import UNSET

from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import plain
from rollbook.domain.core.conditions import Bearer, afflict, has, lift, lift_any, place_of
from rollbook.domain.core.items.weapon_effects import affected_weapons
from rollbook.domain.core.lookup import hostile_foes, members
from rollbook.domain.core.prompts.narration import TOLD
from rollbook.domain.core.turns import MoveSpent
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.mechanic import Mechanic
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Group, Ref, State, amid

RULEBOOK = Rulebook()
DARKNESS = RULEBOOK.glue(
    "core.darkness",
    "Darkness",
    "A dungeon is dark unless someone there has a light, or the place has the condition “lit”. The "
    "first time that anyone fights, searches or the like in the dark, the referee is asked what "
    "that does, and the answer stands until there is light. Those who are left groping make "
    "physical rolls at a disadvantage, and a search succeeds on 1 in 6. In the pool game their "
    "attacks lose 2 dice instead, and in Odd they are impaired.",
)
BURNING_OUT = RULEBOOK.glue(
    "core.burning_out",
    "What does not last",
    "Nothing that is passing, such as a light or a spell, lasts into a haven turn. No light lasts "
    "from one wilderness turn into the next.",
)
GROPING = "groping in the dark"


class DarknessChanged(Event, tag="darkness_changed", frozen=True):
    """How darkness bears on a group."""

    group: Ref
    darkness: Literal["told", "asked"] | None

    def reduce(self, state: State) -> Changes:
        return update(state.dungeon.groups[self.group.id], darkness=self.darkness or UNSET)

    def sentence(self) -> str:
        return {
            "told": f"It is dark around {amid(self.group)}: nobody has a light.",
            "asked": f"The darkness is in the way of {amid(self.group)}.",
            None: f"It is no longer dark around {amid(self.group)}.",
        }[self.darkness]

    def is_detail(self) -> bool:
        return self.darkness != "told"


def _lights_on(state: State, bearer: Bearer) -> Iterator[str]:
    content = content_of(state)
    for key, condition in bearer.conditions.items():
        name = plain(condition.name)
        entry = content.conditions.get(name)
        if (entry and entry.light) or any(each.lights == name for each in content.gear.values()):
            yield key


def _with_members(state: State, group: Group) -> list[Bearer]:
    return [group, *members(state, group.id)]


def _has_light(state: State, group: Group) -> bool:
    everyone = state.dungeon.groups.values()
    here = [
        each for each in everyone if each.id == group.id or (group.area and each.area == group.area)
    ]
    bearers = [place_of(state, group), *(b for each in here for b in _with_members(state, each))]
    return any(any(_lights_on(state, each)) for each in bearers)


def is_dark(state: State, group: Group) -> bool:
    kind = group.turn.kind if group.turn else None
    if kind == "haven" or not members(state, group.id) or _has_light(state, group):
        return False
    if area := state.dungeon.areas.get(group.area or ""):
        return area.kind in ("room", "corridor")
    # With no map only the kind of turn says where a group is, and a fight changes nothing.
    return group.darkness is not UNSET if kind in (None, "combat") else kind == "dungeon"


def is_groping(state: State, group: str) -> bool:
    return has(state.dungeon.groups[group], GROPING)


def _lost_its_light_in_an_unmapped_fight(before: State, state: State, group: Group) -> bool:
    """Whether it needed a light until now, and so is presumably underground."""
    earlier = before.dungeon.groups.get(group.id)
    if group.area or group.id not in state.combat.fights or "dungeon" not in group.turns:
        return False
    return bool(earlier and _has_light(before, earlier)) and not _has_light(state, group)


def _needs_to_see(play: Play, group: Group) -> bool:
    """Whether the group is fighting, or one of it has just made a full move of their own."""
    spent = {each.by.id for each in play.events if isinstance(each, MoveSpent)}
    moved = any(each.id in spent for each in members(play.state, group.id))
    return moved or bool(hostile_foes(play.state, group.id))


def _notice(play: Play, before: State) -> None:
    for group in play.state.dungeon.groups.values():
        _burn_out_on_the_road(play, group, before.dungeon.groups.get(group.id, group))
        state = play.state
        if not (
            is_dark(state, group) or _lost_its_light_in_an_unmapped_fight(before, state, group)
        ):
            if group.darkness:
                play.emit(DarknessChanged(group.ref, None, rule=DARKNESS))
            lift_any(play, group, GROPING, DARKNESS)
            continue
        if not group.darkness:
            play.emit(DarknessChanged(group.ref, "told", rule=DARKNESS))
        # Those who have only just walked into the dark can still make a light.
        in_it = group.darkness or group.id in state.combat.fights
        if in_it and group.darkness != "asked" and _needs_to_see(play, group):
            _ask(play, group)


def _ask(play: Play, group: Group) -> None:
    options = {"groping": "They grope: attacks and searches are harder"}
    if place_of(play.state, group) is not group:
        options["lit"] = "This place has light of its own"
    options |= {"nothing": "They manage well enough", **TOLD}
    play.emit(DarknessChanged(group.ref, "asked", rule=DARKNESS))
    question = "They have no light. What does the darkness do?"
    play.ask(None, question, InTheDark(group.id), options, rule=DARKNESS, free_text=True)


class InTheDark(Step, frozen=True):
    name = "darkness.effect"
    group: str

    def resume(self, play: Play, reply: Reply) -> None:
        group = play.state.dungeon.groups[self.group]
        if reply.option == "groping":
            afflict(play, group, GROPING, DARKNESS)
        elif reply.option == "lit":
            afflict(play, place_of(play.state, group), "lit", DARKNESS)

    def moot(self, state: State) -> bool:
        group = state.dungeon.groups.get(self.group)
        return group is None or not is_dark(state, group)


def _burn_out_on_the_road(play: Play, group: Group, earlier: Group) -> None:
    next_day = group.turns.get("wilderness") != earlier.turns.get("wilderness")
    if next_day and earlier.turn and earlier.turn.kind == "wilderness":
        for bearer in _with_members(play.state, group):
            for key in _lights_on(play.state, bearer):
                if bearer.conditions[key].transient:
                    lift(play, bearer, key, BURNING_OUT)


def _burn_out_in_a_haven(play: Play, group: Group, kind: str) -> None:
    if kind != "haven":
        return
    for bearer in _with_members(play.state, group):
        for key, condition in bearer.conditions.items():
            if condition.transient:
                lift(play, bearer, key, BURNING_OUT)
    for weapon in affected_weapons(play.state, group):
        for key, condition in weapon.conditions.items():
            if condition.transient:
                weapon.lift(play, key, BURNING_OUT)


LIGHT = Mechanic(
    name="light",
    rules=tuple(RULEBOOK),
    events=(DarknessChanged,),
    steps=(InTheDark,),
    on_turn_start=_burn_out_in_a_haven,
    on_move_end=_notice,
)
