"""The values that a plug-in keeps, and changes to them."""

from dataclasses import dataclass
from typing import Generic, TypeVar, cast

import msgspec

from rollbook.domain.plugins.storage import TABLE, in_words, path_to, type_of
from rollbook.domain.plugins.subjects import Subject
from rollbook.domain.state import Path
from rollbook.domain.state.plugins import Scalar, ValueSpec

T = TypeVar("T", bool, int, str)


@dataclass(frozen=True)
class Effect:
    """A change to a value. It happens when it is given to `Play.record`."""

    _path: Path
    _value: Scalar
    _secret: bool
    _sentence: str
    """For those who may know of the change, but not of the sentence that it came with."""


class Value(Generic[T]):
    """A number, a flag or a word that a plug-in keeps. `Plugin.keeps` makes one."""

    def __init__(self, plugin: str, spec: ValueSpec) -> None:
        self._plugin = plugin
        self._spec = spec

    def to(self, value: T, of: Subject | None = None) -> Effect:
        """The effect of setting it for `of`, or for the table. A number stops at its bounds."""
        spec, new = self._spec, cast(Scalar, value)
        if type(spec.start) is int and type(value) is int:
            new = max(spec.least, min(spec.most, value))
        settled = msgspec.convert(new, type_of(spec))
        whose = f" of {of.name}" if of else ""
        sentence = f"{spec.title}{whose}: {in_words(settled)}."
        return Effect(self._path_for(of), settled, spec.secret, sentence)

    def _path_for(self, holder: Subject | None) -> Path:
        kind = type(holder).__name__.lower() if holder else "table"
        if kind != self._spec.holder:
            raise TypeError(f"{self._spec.name} is kept on a {self._spec.holder}, not a {kind}")
        return path_to(self._plugin, self._spec, holder._path if holder else TABLE)
