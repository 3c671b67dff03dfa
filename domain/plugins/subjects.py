"""Characters, foes, groups and items as a plug-in sees them: copies of their public facts."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import UNSET

from rollbook.domain import state as tree
from rollbook.domain.kernel.changes import value_at
from rollbook.domain.state import Path, State


@dataclass(frozen=True, kw_only=True)
class _Subject:
    name: str
    _path: Path = field(repr=False)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, kw_only=True)
class Item(_Subject):
    """Something that a character carries."""

    count: int
    held: bool
    """Whether it is in hand or worn."""


@dataclass(frozen=True, kw_only=True)
class Character(_Subject):
    """A character or a follower, as they were when the rule got them. `Play.now` renews one."""

    id: str
    level: int
    playbook: str | None
    status: str
    """One of `standing`, `unconscious`, `comatose`, `dying` and `dead`."""
    hp: int | None
    max_hp: int | None
    """Both are None in a game without hit points."""
    coins: int
    scores: Mapping[str, int]
    conditions: tuple[str, ...]
    items: tuple[Item, ...]


@dataclass(frozen=True, kw_only=True)
class Foe(_Subject):
    """A foe, without the numbers that only the referee knows."""

    id: str
    kind: str
    """Its name without its number."""
    hurt: bool
    dead: bool
    conditions: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Group(_Subject):
    """Characters who travel together."""

    id: str
    turn: str | None
    """The kind of turn that it is in: `haven`, `wilderness`, `dungeon` or `combat`."""
    conditions: tuple[str, ...]


Subject = Character | Foe | Group | Item


def subject_at(state: State, path: Path) -> Subject | None:
    """A copy of what is at a path, or None if it is gone."""
    thing = value_at(state, path)
    if isinstance(thing, tree.Item):
        return _item(thing, path)
    if isinstance(thing, tree.Character):
        return character_of(thing)
    if isinstance(thing, tree.Foe):
        return foe_of(thing)
    return group_of(thing) if isinstance(thing, tree.Group) else None


def character_of(character: tree.Character) -> Character:
    path = character.path
    return Character(
        _path=path,
        id=character.id,
        name=character.name,
        level=character.level,
        playbook=character.playbook,
        status=character.status,
        hp=None if character.hp is UNSET else character.hp,
        max_hp=None if character.max_hp is UNSET else character.max_hp,
        coins=character.coins,
        scores=dict(character.scores),
        conditions=_conditions(character),
        items=tuple(_item(item, (*path, "items", key)) for key, item in character.items.items()),
    )


def foe_of(foe: tree.Foe) -> Foe:
    return Foe(
        _path=foe.path,
        id=foe.id,
        name=foe.name,
        kind=foe.kind,
        hurt=foe.hurt,
        dead=foe.dead,
        conditions=_conditions(foe),
    )


def group_of(group: tree.Group) -> Group:
    turn = group.turn.kind if group.turn else None
    return Group(
        _path=group.path, id=group.id, name=group.name, turn=turn, conditions=_conditions(group)
    )


def _item(item: tree.Item, path: Path) -> Item:
    return Item(_path=path, name=item.name, count=item.count, held=item.held is not None)


def _conditions(bearer: tree.Body | tree.Group) -> tuple[str, ...]:
    return tuple(each.name for each in bearer.conditions.values())
