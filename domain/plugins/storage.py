"""Where plug-ins' values lie in the state, and their types. All of it works from the log alone."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta

from rollbook.domain.kernel.changes import Change, child, value_at
from rollbook.domain.state import Named, Path, State
from rollbook.domain.state.plugins import Manifest, Scalar, ValueSpec

TABLE: Path = ("table",)
SECRETS: Path = ("table", "plugin_secrets")
LONGEST_TEXT = 1_000


def path_to(plugin: str, spec: ValueSpec, holder: Path) -> Path:
    """Where a holder's value is. Secrets lie apart, as public events copy characters whole."""
    if spec.secret:
        return (*SECRETS, holder[-1], plugin, spec.name)
    return (*holder, "plugins", plugin, spec.name)


def holders(state: State, spec: ValueSpec) -> list[Path]:
    """Those that have the value from the start. An item has one only once it is set."""
    if spec.holder == "table":
        return [TABLE]
    things: dict[str, Mapping[str, Named]] = {
        "character": state.characters,
        "foe": state.combat.foes,
        "group": state.dungeon.groups,
    }
    return [thing.path for thing in things.get(spec.holder, {}).values()]


def putting(state: State, path: Path, value: Scalar) -> Iterator[Change]:
    """The change that sets a value, with any maps that lead to it. A missing holder gets none."""
    root = len(SECRETS) if path[:2] == SECRETS else len(path) - 2
    if not is_plugin_value(path) or value_at(state, path[: root - 1]) is UNSET:
        return
    nested: Any = value
    while len(path) > root and value_at(state, path[:-1]) is UNSET:
        path, nested = path[:-1], {path[-1]: nested}
    yield Change(path, nested)


def is_plugin_value(path: Path) -> bool:
    return len(path) == 5 if path[:2] == SECRETS else path[-3:-2] == ("plugins",)


def spec_at(state: State, path: Path) -> ValueSpec | None:
    """What the log says of the plug-in's value at a path, if one is there."""
    manifest = is_plugin_value(path) and child(state.table.manifests, path[-2])
    specs = manifest.values if isinstance(manifest, Manifest) else ()
    return next((spec for spec in specs if spec.name == path[-1]), None)


def title_at(state: State, path: Path) -> str | None:
    """Such as "Mira's Luck", if a plug-in's value is at the path."""
    if not (spec := spec_at(state, path)):
        return None
    if spec.holder == "table":
        return spec.title
    things: dict[str, Named] = {**state.dungeon.groups, **state.combat.foes, **state.characters}
    name = child(things.get(path[2]) if spec.secret else value_at(state, path[:-3]), "name")
    return f"{name}'s {spec.title}" if name else spec.title


def type_of(spec: ValueSpec) -> Any:
    if isinstance(spec.start, bool):
        return bool
    if isinstance(spec.start, int):
        return Annotated[int, Meta(ge=spec.least, le=spec.most)]
    return Literal[spec.choices] if spec.choices else Annotated[str, Meta(max_length=LONGEST_TEXT)]


def fitted(spec: ValueSpec, stored: Any) -> Scalar:
    """A stored value as this version of its plug-in allows it, or else the one to start with."""
    if type(stored) is not type(spec.start) or (spec.choices and stored not in spec.choices):
        return spec.start
    fitting: Scalar = max(spec.least, min(spec.most, stored)) if type(stored) is int else stored
    return fitting


def in_words(value: Scalar) -> str:
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)
