"""The one registry: every game and plug-in of this process, and their parts by name."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, Union

import msgspec

from rollbook.domain.kernel.rulebook import Rule
from rollbook.domain.state import State

if TYPE_CHECKING:
    from rollbook.domain.kernel.events import Event
    from rollbook.domain.kernel.mechanic import Mechanic
    from rollbook.domain.kernel.options import TableOption
    from rollbook.domain.kernel.preset import Preset
    from rollbook.domain.kernel.prompts import Step

T = TypeVar("T")


class Clash(Exception):
    """Two different things have one name."""


def by_name(kind: str, parts: Iterable[tuple[str, T, str]]) -> dict[str, T]:
    """Index triples of a name, a part and its mechanic. Mechanics may share the very same part."""
    found: dict[str, tuple[T, str]] = {}
    for name, part, mechanic in parts:
        first, owner = found.setdefault(name, (part, mechanic))
        if first is not part:
            raise Clash(f"The {kind} {name} is defined by both {owner} and {mechanic}")
    return {name: part for name, (part, _) in found.items()}


class Registry:
    def __init__(self) -> None:
        self.presets: dict[str, Preset] = {}
        self.rules: Mapping[str, Rule] = {}
        self.options: Mapping[str, TableOption] = {}
        self.events: Mapping[str, type[Event]] = {}
        self.steps: Mapping[str, type[Step]] = {}

    def add_presets(self, *presets: "Preset") -> None:
        """Add all of them, or raise a `Clash` and add none."""
        games = (*self.presets.values(), *presets)
        self._build(by_name("game", ((each.name, each, each.title) for each in games)))
        vars(self).pop("decode_event", None)

    @cached_property
    def decode_event(self) -> Callable[[bytes], "Event"]:
        return msgspec.json.Decoder(Union[tuple(self.events.values())]).decode  # noqa: UP007

    def _build(self, presets: Mapping[str, "Preset"]) -> None:
        mechanics: list[Mechanic] = [m for each in presets.values() for m in each.mechanics]
        by_name("mechanic", ((m.name, m, "another of its name") for m in mechanics))
        for preset in presets.values():
            _ = preset.moves_by_name
        for kind in (kind for mechanic in mechanics for kind in mechanic.events):
            if not (_defines(kind, "sentence") and kind.inert != _defines(kind, "reduce")):
                raise TypeError(
                    f"{kind.__name__} needs a sentence, and a reducer unless it is inert"
                )
        self.rules, self.options, self.events, self.steps = (
            by_name("rule", ((r.id, r, m.name) for m in mechanics for r in m.rules)),
            by_name("option", ((o.name, o, m.name) for m in mechanics for o in m.options)),
            by_name("event", ((e.tag(), e, m.name) for m in mechanics for e in m.events)),
            by_name("step", ((s.name, s, m.name) for m in mechanics for s in m.steps)),
        )
        self.presets.update(presets)


def _defines(kind: type["Event"], method: str) -> bool:
    return sum(method in vars(each) for each in kind.__mro__) > 1


REGISTRY = Registry()
"""`domain.games` adds the shipped games."""


def preset_of(state: State) -> "Preset":
    return REGISTRY.presets[state.table.preset]
