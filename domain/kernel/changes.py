"""Changes to the state tree. Reducers yield them, and patches and `why` are made from them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import UNSET, Struct
from msgspec.structs import replace

from rollbook.domain.errors import Invalid, excerpt
from rollbook.domain.state import Entity, Named, Path, State


class Change(NamedTuple):
    """Put a value at a path. UNSET removes what is there."""

    path: Path
    value: Any


class Changed(NamedTuple):
    path: Path
    old: Any
    new: Any


Changes = Iterator[Change]


def put(entity: Entity) -> Change:
    return Change(entity.path, entity)


def remove(entity: Entity) -> Change:
    return Change(entity.path, UNSET)


def update(entity: Entity, **fields: object) -> Changes:
    for name, value in fields.items():
        yield Change((*entity.path, name), value)


def child(node: Any, key: str) -> Any:
    if isinstance(node, dict):
        return node.get(key, UNSET)
    if isinstance(node, Struct) and key in node.__struct_fields__:
        return getattr(node, key)
    return UNSET


def value_at(node: Any, path: Path) -> Any:
    for key in path:
        node = child(node, key)
    return node


def apply(state: State, change: Change) -> State:
    """Copy only the nodes along the path, so that old and new states share the rest."""
    applied: State = _assign(state, change.path, change.value)
    return applied


def _assign(node: Any, path: Path, value: Any) -> Any:
    key = path[0]
    if len(path) > 1:
        value = _assign(child(node, key), path[1:], value)
    if not isinstance(node, dict):
        return replace(node, **{key: value})
    copy = {**node, key: value}
    if value is UNSET:
        del copy[key]
    return copy


def pointer(path: Path) -> str:
    """The path as an RFC 6901 pointer."""
    return "".join(["/" + key.replace("~", "~0").replace("/", "~1") for key in path])


def path_of(text: str) -> Path:
    if not text.startswith("/"):
        raise Invalid(f"{excerpt(text)} is not a path: write one such as /characters/ID/hp")
    return tuple(key.replace("~1", "/").replace("~0", "~") for key in text[1:].split("/"))


def by_ids(state: State, path: Path) -> Path:
    """The path with each name that only one thing has replaced by that thing's id."""
    node: Any = state
    keys = []
    for key in path:
        if isinstance(node, dict) and key not in node:
            ids = [id for id, each in node.items() if isinstance(each, Named) and each.called(key)]
            key = ids[0] if len(ids) == 1 else key
        keys.append(key)
        node = child(node, key)
    return tuple(keys)


def id_hint(state: State, path: Path) -> str:
    """Moves take a name where paths need an id, which makes that an easy mistake."""
    node: Any = state
    for key in path:
        for each in node.values() if isinstance(node, dict) else ():
            if isinstance(each, Named) and each.called(key) and key.casefold() != each.id:
                return f"; a path names {each.name} by id, which is {each.id}"
        node = child(node, key)
    return ""
