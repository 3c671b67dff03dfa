"""Conditions: lasting states of a character, a foe or a whole group."""

import re
from collections.abc import Iterator

from msgspec import UNSET
from pydantic import Field

from rollbook.domain.core.lookup import find
from rollbook.domain.errors import NotFound, excerpt
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import OVERRIDE
from rollbook.domain.log.chain import digest
from rollbook.domain.state import Body, Condition, Group, Ref, Seat, State

Bearer = Body | Group


class AddCondition(Command):
    """Put a condition on a character, a foe or the party. Everyone sees it."""

    target: Id
    name: Title
    transient: bool = Field(False, description="Ends when the hazard die shows expiration")


class EndCondition(Command):
    """End a condition."""

    target: Id
    name: Title


class ConditionAdded(Event, tag="condition_added", frozen=True):
    target: Ref
    key: str
    condition: Condition


class ConditionEnded(Event, tag="condition_ended", frozen=True):
    target: Ref
    key: str
    name: str


def key_for(name: str) -> str:
    """An ASCII key that is the same however the name is capitalised or spaced."""
    words = re.split(r"[\s_]+", name.casefold())
    key = "_".join(words)
    return key if re.fullmatch(r"[a-z0-9_]+", key) else digest("key", key.encode()).hex()[:16]


def has(bearer: Bearer, name: str) -> bool:
    return key_for(name) in bearer.conditions


def impose(play: Play, bearer: Bearer, condition: Condition, rule: str) -> None:
    play.emit(ConditionAdded(bearer.ref, key_for(condition.name), condition, rule=rule))


def lift(play: Play, bearer: Bearer, key: str, rule: str) -> None:
    play.emit(ConditionEnded(bearer.ref, key, bearer.conditions[key].name, rule=rule))


def _bearers(state: State) -> dict[str, Bearer]:
    return {**state.characters, **state.combat.foes, **state.dungeon.groups}


def _add_offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"target": choices(_bearers(state).values())})


def _end_offers(state: State, seat: Seat) -> Iterator[Offer]:
    for bearer in _bearers(state).values():
        for each in bearer.conditions.values():
            yield Offer(f"{bearer.name}: end {each.name}", {"target": bearer.id, "name": each.name})


@decides("add_condition", AddCondition, OVERRIDE, referee_only=True, offers=_add_offers)
def add_condition(play: Play, command: AddCondition) -> None:
    bearer = find(_bearers(play.state), "character, foe or group", command.target)
    impose(play, bearer, Condition(command.name, command.transient), OVERRIDE)


@decides("end_condition", EndCondition, OVERRIDE, referee_only=True, offers=_end_offers)
def end_condition(play: Play, command: EndCondition) -> None:
    bearer = find(_bearers(play.state), "character, foe or group", command.target)
    # Not by key alone, because a ruling may have renamed the condition.
    keys = {key_for(each.name): key for key, each in bearer.conditions.items()}
    if key_for(command.name) not in keys:
        raise NotFound(f"{bearer.name} has no condition {excerpt(command.name)}")
    lift(play, bearer, keys[key_for(command.name)], OVERRIDE)


@reduces(ConditionAdded)
def _condition_added(event: ConditionAdded, state: State) -> Changes:
    yield Change((*_bearers(state)[event.target.id].path, "conditions", event.key), event.condition)


@reduces(ConditionEnded)
def _condition_ended(event: ConditionEnded, state: State) -> Changes:
    yield Change((*_bearers(state)[event.target.id].path, "conditions", event.key), UNSET)
