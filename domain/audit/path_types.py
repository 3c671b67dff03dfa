"""What the state's own types say about a path, so that a new field needs no code here."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import UNSET, Struct, UnsetType

from rollbook.domain.core.table.track_places import track_title_at
from rollbook.domain.kernel.changes import Change, Changes, child, path_of, value_at
from rollbook.domain.log.canonical import canonical
from rollbook.domain.plugins.storage import title_at
from rollbook.domain.state import Entity, FieldMark, Named, Path, State, Value


def hints_along(path: Path) -> list[Any]:
    """The type of each step of a path."""
    return list(accumulate(path, _hint_inside, initial=State))[1:]


def _hint_inside(hint: Any, key: str) -> Any:
    for form in _forms(hint):
        if get_origin(form) is dict:
            return get_args(form)[1]
        if hasattr(form, "__struct_fields__"):
            return _fields(form)[key]
    return Any


def respelled(pointer: str, text: str | None) -> str | None:
    """A stored value as this release would write it, with the fields that it has gained since."""
    hint = hints_along(path_of(pointer))[-1]
    return text and canonical(msgspec.json.decode(text, type=hint)).decode()


def marks_of(hint: Any) -> set[FieldMark]:
    return {each for each in getattr(hint, "__metadata__", ()) if isinstance(each, FieldMark)}


def is_always_secret(hint: Any) -> bool:
    """Whether players never see this value.

    A secret that can be UNSET is in a player's view only if it was revealed to them.

    Any other stands there at its default, which may happen to be the truth.
    """
    return FieldMark.SECRET in marks_of(hint) and UnsetType not in _forms(hint)


def is_number(hint: Any) -> bool:
    return list(_forms(hint)) == [int]


def is_record(hint: Any) -> bool:
    return all(type(form) is type(Value) and issubclass(form, Value) for form in _forms(hint))


def written(state: State, pointer: str, text: str | None) -> Changes:
    """Put a value that an event holds as JSON text, or with None remove what is there.

    A fold that lacks the place is left alone: its own, narrower event sees to it.
    """
    path = path_of(pointer)
    if isinstance(parent := value_at(state, path[:-1]), (dict, Struct)):
        hint, decode = _typed(path)
        if text is None and isinstance(parent, Struct) and UnsetType not in _forms(hint):
            raise ValueError(f"{pointer} cannot be without a value")
        yield Change(path, UNSET if text is None else decode(text))


@lru_cache(maxsize=1024)
def _typed(path: Path) -> tuple[Any, Callable[[str], Any]]:
    hint = hints_along(path)[-1]
    return hint, msgspec.json.Decoder(hint).decode


def in_words(state: State, path: Path, *values: object) -> str:
    """A path in words.

    Such as "Mira's max hp". `values` may name a thing that the state does not hold.
    """
    if title := title_at(state, path) or track_title_at(state, path):
        return title
    node: Any = state
    owner, words = "", list[str]()
    for depth, key in enumerate(path, 1):
        node = child(node, key)
        if node is UNSET and depth == len(path):
            node = next((value for value in values if value is not UNSET), UNSET)
        if isinstance(node, Entity):
            kind = type(node).__name__.lower()
            owner, words = node.name if isinstance(node, Named) else f"the {kind}", []
        elif isinstance(name := child(node, "name"), str) and depth > 1 and name:
            words.append(name)
        elif not isinstance(node, dict) or depth == len(path):
            known = state.characters.get(key) or state.combat.foes.get(key)
            words.append(f"{path[depth - 2]} ({known.name})" if known else key)
    said = " ".join(words).replace("_", " ")
    return f"{owner}'s {said}" if owner and said else owner or said


def _forms(hint: Any) -> Iterator[Any]:
    if get_origin(hint) is Annotated:
        yield from _forms(get_args(hint)[0])
    elif get_origin(hint) in (Union, UnionType):
        for each in get_args(hint):
            yield from _forms(each)
    else:
        yield hint


@cache
def _fields(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: hints[name] for name in kind.__struct_fields__}
