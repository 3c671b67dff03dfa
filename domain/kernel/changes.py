"""Changes to the state tree. Reducers yield them, and patches and `why` are made from them."""

from collections.abc import Iterable, Iterator
from typing import Any, cast, final

from msgspec import UNSET, Struct
from msgspec.structs import replace

from rollbook.domain.errors import Invalid, excerpt
from rollbook.domain.kernel.stand_ins import StandIn
from rollbook.domain.state import Entity, Named, Path, State


@final
class Change(Struct, frozen=True, gc=False):
    """Put a value at a path. UNSET removes what is there."""

    path: Path
    value: Any


@final
class Update(Struct, frozen=True, gc=False):
    """A change to each of some fields of one entity, which is then found and copied only once."""

    entity: Entity
    fields: dict[str, Any]


class Changed(Struct, gc=False):
    path: Path
    old: Any = UNSET
    new: Any = UNSET

    def __iter__(self) -> Iterator[Any]:
        return iter((self.path, self.old, self.new))


Changes = Iterable[Change | Update]


def put(entity: Entity) -> Change:
    return Change((*entity.collection, entity.id), entity)


def remove(entity: Entity) -> Change:
    return Change(entity.path, UNSET)


def update(entity: Entity, **fields: object) -> Changes:
    return (Update(entity, fields),)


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
    return changing(state, (change,))


def changing(state: State, changes: Changes, changed: list[Changed] | None = None) -> State:
    """The state after the changes. Those that make a difference are added to `changed`.

    Only the nodes along a path are copied, so that old and new states share the rest.
    """
    if type(state) is not State:
        return cast(StandIn, state).after(changes)
    for change in changes:
        if type(change) is Update:
            state = _updated(state, change.entity, change.fields, changed)
            continue
        path, new, nodes = change.path, change.value, []
        old: Any = state
        for key in path:
            nodes.append(old)
            # As `child` does. A replay spends much of its time here.
            old = old.get(key, UNSET) if type(old) is dict else getattr(old, key, UNSET)
        if old == new:
            continue
        if changed is not None:
            changed.append(Changed(path, old, new))
        for key in path[::-1]:
            node = nodes.pop()
            if type(node) is not dict:
                new = replace(node, **{key: new})
            elif new is UNSET:
                new = node.copy()
                del new[key]
            else:
                new = {**node, key: new}
        state = new
    return state


def _updated(
    state: State, entity: Entity, fields: dict[str, Any], changed: list[Changed] | None
) -> State:
    """The state with one entity's fields changed.

    A collection is a field of the state, or of one of its parts.
    """
    collection, id = entity.collection, entity.id
    part: Any = getattr(state, collection[0]) if len(collection) > 1 else state
    members = getattr(part, collection[-1])
    old = members[id]
    if old == (new := replace(old, **fields)):
        return state
    if changed is not None:
        for name, value in fields.items():
            if (was := getattr(old, name)) != value:
                changed.append(Changed((*collection, id, name), was, value))
    rebuilt: State = replace(part, **{collection[-1]: {**members, id: new}})
    return rebuilt if part is state else replace(state, **{collection[0]: rebuilt})


def pointer(path: Path) -> str:
    """The path as an RFC 6901 pointer."""
    plain = "/" + "/".join(path)
    if "~" not in plain and plain.count("/") == len(path):
        return plain
    return "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in path)


def path_of(text: str) -> Path:
    if not text.startswith("/"):
        raise Invalid(f"{excerpt(text)} is not a path: write one such as /characters/ID/hp")
    if "~" not in text:
        return tuple(text[1:].split("/"))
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
    """A hint for a path that has a name in place of an id.

    Moves take a name where paths need an id, which makes that an easy mistake.
    """
    node: Any = state
    for key in path:
        for each in node.values() if isinstance(node, dict) else ():
            if isinstance(each, Named) and each.called(key) and key.casefold() != each.id:
                return f"; a path names {each.name} by id, which is {each.id}"
        node = child(node, key)
    return ""
