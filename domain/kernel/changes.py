"""Changes to the state tree. Reducers yield them, and patches and `why` are made from them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import UNSET, Struct
from msgspec.structs import replace

from rollbook.domain.errors import Invalid, excerpt
from rollbook.domain.state import Entity, Named, Path, State


class Change(Struct, frozen=True):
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
    path = entity.path
    for name, value in fields.items():
        yield Change((*path, name), value)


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
    return changing(state, change.path, change.value)[0]


def changing(state: State, path: Path, new: Any) -> tuple[State, Any]:
    """The state with this at the path, and what was there. If that is equal, the same state.

    Only the nodes along the path are copied, so that old and new states share the rest.
    """
    nodes = []
    old: Any = state
    for key in path:
        nodes.append(old)
        # As `child` does. This runs three times for each change of each command.
        if type(old) is dict:
            old = old.get(key, UNSET)
        else:
            old = getattr(old, key) if key in getattr(old, "__struct_fields__", ()) else UNSET
    if old == new:
        return state, old
    for key in reversed(path):
        node = nodes.pop()
        if type(node) is not dict:
            new = replace(node, **{key: new})
        elif new is UNSET:
            new = node.copy()
            del new[key]
        else:
            new = {**node, key: new}
    return new, old


def pointer(path: Path) -> str:
    """The path as an RFC 6901 pointer."""
    plain = "/" + "/".join(path)
    if "~" not in plain and plain.count("/") == len(path):
        return plain
    return "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in path)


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
