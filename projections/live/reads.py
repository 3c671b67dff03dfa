"""Finds which values of a state some code reads, and which of them differ in another state.

The code is given a stand-in for the state, which notes the path of each value that it hands out.
A stand-in is neither a struct nor a dict underneath. So whatever would read it unseen, such as an
encoder or `replace`, raises a TypeError, and no read can go unnoted.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from types import FunctionType
from typing import Any, NoReturn, cast

from msgspec import UNSET, Struct

from rollbook.domain.kernel.changes import Changes, changing, value_at
from rollbook.domain.kernel.stand_ins import StandIn
from rollbook.domain.state import Character, Combat, Dungeon, Fight, Foe, Group, State, Table

Read = tuple[object, ...]
"""The path of a value. For a part that has a stand-in, it means only that the part is there."""

_KEYS, _WHOLE = object(), object()
"""After the path of such a part, they mean its keys in their order, and all that it holds."""
_LIVING: Read = ("living", _KEYS)

# These two decide only how finely reads are told apart. Any other value is handed out as it is,
# and counts as read whole.
_BY_FIELD: set[type[Struct]] = {State, Table, Dungeon, Combat, Character, Foe, Group, Fight}
_DICTS_BY_KEY = {State, Dungeon, Combat, Group, Fight}


class Reads:
    """What has been read through the stand-ins of one piece of work."""

    def __init__(self, lookups: "Lookups", within_lookup: bool = False) -> None:
        self.paths: set[Read] = set()
        self.lookups = lookups
        self.within_lookup = within_lookup
        self._made: dict[tuple[int, Read], _Part] = {}

    def watch(self, state: State) -> State:
        return cast(State, self.stand_in(state, ()))

    def stand_in(self, node: object, path: Read) -> "_Part":
        """The same one each time, so that `is` tells what it would of the real things."""
        key = id(node), path
        part = self._made.get(key)
        if part is None:
            part = self._made[key] = _STAND_INS[type(node)](node, path, self)
        return part

    def finish(self) -> set[Read]:
        self._made.clear()  # They refer back to this, and would wait for the garbage collector.
        return self.paths


class _Place(Struct, frozen=True):
    """An entity, as an argument or an answer of a lookup. It outlasts changes to the entity."""

    path: Read


class Lookups:
    """The answers of `shared` lookups on one state. A function with its arguments is a `Read`."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._answers: dict[Read, tuple[Any, set[Read]]] = {}
        self._before: dict[Read, object] = {}
        self._nodes: dict[Read, object] = {}

    def advance(self, state: State, changed: set[Read]) -> set[Read]:
        """Returns the lookups whose answers are in doubt."""
        self.state, self._nodes = state, {}
        doubtful = {
            key for key, (_, reads) in self._answers.items() if not changed.isdisjoint(reads)
        }
        self._before = {key: self._answers.pop(key)[0] for key in doubtful}
        return doubtful

    def differ(self, doubtful: set[Read]) -> bool:
        try:
            return any(self.answer(key)[0] != self._before[key] for key in doubtful)
        except Exception:
            return True  # What it asked about has gone.

    def answer(self, key: Read) -> tuple[Any, set[Read]]:
        """With the values that it read."""
        if key not in self._answers:
            reads, lookup = Reads(self, within_lookup=True), cast(Callable[..., object], key[0])
            found = lookup(reads.watch(self.state), *self.stand_ins(key[1:], reads))
            answer = self.places(found) if type(found) is list else self.places([found])[0]
            self._answers[key] = answer, reads.finish()
        return self._answers[key]

    def places(self, values: Iterable[Any]) -> list[Any]:
        return [self._place(each) if isinstance(each, _Part) else each for each in values]

    def stand_ins(self, values: Iterable[Any], reads: Reads) -> list[Any]:
        return [
            reads.stand_in(self.node(each.path), each.path) if type(each) is _Place else each
            for each in values
        ]

    def node(self, path: Any) -> object:
        if path not in self._nodes:
            self._nodes[path] = value_at(self.state, path)
        return self._nodes[path]

    def _place(self, part: "_Part") -> _Place:
        if self.node(part._path) is not part._node:
            raise TypeError("This entity is of another state")
        return _Place(part._path)


def differences(old: State, new: State) -> set[Read]:
    """The reads that might give another value. States share what no event touched."""
    found: set[Read] = set()
    if old is not new:
        _compare(old, new, (), found)
    if old.characters is not new.characters and list(old.living) != list(new.living):
        found.add(_LIVING)
    return found


def _compare(old: Any, new: Any, path: Read, found: set[Read]) -> None:
    found.add((*path, _WHOLE))
    if type(old) is dict:
        if list(old) != list(new):
            found.add((*path, _KEYS))
            found.update((*path, key) for key in new.keys() - old.keys())
        pairs = [(key, was, new.get(key, UNSET)) for key, was in old.items()]
    else:
        pairs = [(key, getattr(old, key), getattr(new, key)) for key in old.__struct_fields__]
    for key, was, now in pairs:
        if was is now:
            continue
        if type(was) is type(now) and _has_stand_in(type(old), was):
            _compare(was, now, (*path, key), found)
        else:
            found.add((*path, key))


def _has_stand_in(owner: type, value: object) -> bool:
    return type(value) in _BY_FIELD or (type(value) is dict and owner in _DICTS_BY_KEY)


class _Part(StandIn):
    def __init__(self, node: Any, path: Read, reads: Reads) -> None:
        self._node = node
        self._path = path
        self._reads = reads

    def _whole(self) -> Any:
        self._reads.paths.add((*self._path, _WHOLE))
        return self._node

    def after(self, changes: Changes) -> State:
        # What a change writes was worked out from reads, so a later read of it needs no other path.
        return self._reads.watch(changing(self._node, changes))

    def look_up(self, lookup: Callable[..., Any], args: tuple[object, ...]) -> Any:
        reads, lookups = self._reads, self._reads.lookups
        if self._node is not lookups.state:
            return lookup(self, *args)  # A rule that is being tried has changed it.
        key = (lookup, *lookups.places(args))
        answer, paths = lookups.answer(key)
        if reads.within_lookup:
            reads.paths |= paths
        else:
            reads.paths.add(key)
        if type(answer) is list:
            return lookups.stand_ins(answer, reads)
        return lookups.stand_ins([answer], reads)[0]

    def __eq__(self, other: object) -> bool:
        return self is other or bool(self._whole() == other)

    def __hash__(self) -> int:
        return hash(self._whole())

    def __repr__(self) -> str:
        return repr(self._whole())


class _Field:
    """Notes the first read of a field, and leaves the value where later reads will find it."""

    def __init__(self, owner: type, name: str) -> None:
        self._owner = owner
        self._name = name
        self._key = (name,)

    def __get__(self, part: _Part, kind: type) -> Any:
        name = self._name
        value, path = getattr(part._node, name), part._path + self._key
        part._reads.paths.add(path)
        if type(value) in _STAND_INS and _has_stand_in(self._owner, value):
            value = part._reads.stand_in(value, path)
        setattr(part, name, value)
        return value


class _Living:
    """Stands in for `State.living`, so that a rule which wants the living reads no dead."""

    def __get__(self, part: _Part, kind: type) -> dict[str, _Part]:
        reads = part._reads
        reads.paths.update((_LIVING, ("characters", _KEYS)))
        living = {
            id: reads.stand_in(each, ("characters", id)) for id, each in part._node.living.items()
        }
        vars(part)["living"] = living
        return living


class _Dict(_Part, Mapping[str, Any]):
    __class__ = dict  # type: ignore[assignment]

    def get(self, key: str, default: Any = None) -> Any:
        path = (*self._path, key)
        self._reads.paths.add(path)
        value = self._node.get(key, default)
        watched = type(value) in _BY_FIELD and value is not default
        return self._reads.stand_in(value, path) if watched else value

    def __getitem__(self, key: str) -> Any:
        if (value := self.get(key, _KEYS)) is _KEYS:
            raise KeyError(key)
        return value

    def __contains__(self, key: object) -> bool:
        self._reads.paths.add((*self._path, key))
        return key in self._node

    def __iter__(self) -> Iterator[str]:
        self._reads.paths.add((*self._path, _KEYS))
        return cast(Iterator[str], iter(self._node))

    def __len__(self) -> int:
        self._reads.paths.add((*self._path, _KEYS))
        return len(self._node)

    def __or__(self, other: Mapping[str, Any]) -> dict[str, Any]:
        return {**self._members, **other}

    def values(self) -> Any:
        return self._members.values()

    def items(self) -> Any:
        return self._members.items()

    @cached_property
    def _members(self) -> Mapping[str, Any]:
        node, reads = self._node, self._reads
        if type(next(iter(node.values()), None)) not in _BY_FIELD:
            return cast(Mapping[str, Any], self._whole())
        return {key: reads.stand_in(node[key], (*self._path, key)) for key in self}

    def __getattr__(self, name: str) -> NoReturn:
        # Not an AttributeError, which `getattr` with a default would take for an answer.
        raise TypeError(f"A stand-in for a dict has no {name}")


def _stand_in_class(kind: type[Struct]) -> type[_Part]:
    """A class with the methods and properties of a struct, which passes for it in `isinstance`."""
    members: dict[str, object] = {
        name: member
        for base in kind.__mro__[kind.__mro__.index(Struct) - 1 :: -1]
        for name, member in vars(base).items()
        if not name.startswith("__") or isinstance(member, FunctionType)
    }
    members |= {name: _Field(kind, name) for name in kind.__struct_fields__}
    members |= {"__class__": kind, "__struct_fields__": kind.__struct_fields__}
    if kind is State:
        members["living"] = _Living()
    return type(kind.__name__, (_Part,), members)


_STAND_INS: dict[type, type[_Part]] = {
    dict: _Dict,
    **{kind: _stand_in_class(kind) for kind in _BY_FIELD},
}
