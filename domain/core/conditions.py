"""Conditions: lasting states of a character, a foe, a whole group or an area."""

from msgspec import UNSET

from rollbook.domain.content.entries import ConditionEntry
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import rule
from rollbook.domain.state import Area, Body, Character, Condition, Group, Ref, State

Bearer = Body | Group | Area

CONDITION = rule(
    "hazard.condition",
    "Conditions",
    "A condition stays on a person, the party or a place until something ends it. Keep track of "
    "as many or as few as the table enjoys.",
    "The referee decides the effect of any that has no rule of its own.",
)


class ConditionAdded(Event, tag="condition_added", frozen=True):
    target: Ref
    key: str
    condition: Condition


class ConditionEnded(Event, tag="condition_ended", frozen=True):
    target: Ref
    key: str
    name: str


def has(bearer: Bearer, name: str) -> bool:
    return key_for(name) in bearer.conditions


def place_of(state: State, group: Group) -> Area | Group:
    """What bears the conditions of where a group is. With no map, the group itself does."""
    area = state.dungeon.areas.get(group.area or "")
    return area if area and area.known else group


def is_here(state: State, group: Group, name: str) -> bool:
    return has(group, name) or has(place_of(state, group), name)


def impose(play: Play, bearer: Bearer, condition: Condition, rule: str) -> None:
    play.emit(ConditionAdded(bearer.ref, key_for(condition.name), condition, rule=rule))


def afflict(play: Play, bearer: Bearer, name: str, rule: str) -> None:
    """Impose a condition as this table's content describes it."""
    entry = content_of(play.state).conditions.get(plain(name))
    impose(play, bearer, Condition(name, bool(entry and entry.transient)), rule)


def lift(play: Play, bearer: Bearer, key: str, rule: str) -> None:
    play.emit(ConditionEnded(bearer.ref, key, bearer.conditions[key].name, rule=rule))


def lift_any(play: Play, bearer: Bearer, name: str, rule: str) -> None:
    current = bearer_of(play.state, bearer.id)
    if current and has(current, name):
        lift(play, current, key_for(name), rule)


def entries_of(state: State, bearer: Bearer) -> dict[str, ConditionEntry]:
    """What the table's content says of the bearer's conditions, by their keys."""
    if not bearer.conditions:
        return {}
    known = content_of(state).conditions
    named = {key: plain(each.name) for key, each in bearer.conditions.items()}
    return {key: known[name] for key, name in named.items() if name in known}


def entries_on(state: State, body: Body) -> dict[str, ConditionEntry]:
    """Also those of the place that they are in and, for a character, of their group."""
    group = state.dungeon.groups[body.group]
    place = place_of(state, group)
    around = ([] if place is group else [place]) + [group] * isinstance(body, Character)
    return {
        k: entry for bearer in (*around, body) for k, entry in entries_of(state, bearer).items()
    }


def lift_those_ending(play: Play, bearer: Bearer, when: str) -> None:
    current = bearer_of(play.state, bearer.id) or bearer
    for key, entry in entries_of(play.state, current).items():
        if entry.ends == when:
            lift(play, current, key, CONDITION)


def bearer_of(state: State, id: str) -> Bearer | None:
    dungeon = state.dungeon
    return (
        state.characters.get(id)
        or state.combat.foes.get(id)
        or dungeon.groups.get(id)
        or dungeon.areas.get(id)
    )


@reduces(ConditionAdded)
def _condition_added(event: ConditionAdded, state: State) -> Changes:
    if bearer := bearer_of(state, event.target.id):
        yield Change((*bearer.path, "conditions", event.key), event.condition)


@reduces(ConditionEnded)
def _condition_ended(event: ConditionEnded, state: State) -> Changes:
    if bearer := bearer_of(state, event.target.id):
        yield Change((*bearer.path, "conditions", event.key), UNSET)
