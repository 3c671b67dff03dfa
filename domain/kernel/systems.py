"""A system is a part of the rules that a table can drop into its game, by an option."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rollbook.domain.kernel.options import TableOption
from rollbook.domain.state import State

if TYPE_CHECKING:
    from rollbook.domain.kernel.preset import Preset

Fitting = Callable[["Preset"], "Preset"]
"""Gives a game the mechanics, and the answers at its seams, that one value of an option means."""


def unchanged(preset: "Preset") -> "Preset":
    return preset


@dataclass(frozen=True)
class Requirement:
    """A value of another option, without which a system cannot work."""

    option: TableOption
    value: str
    reason: str


@dataclass(frozen=True, kw_only=True, eq=False)
class System:
    option: TableOption
    fittings: Mapping[str, Fitting]
    """By the values that this game allows. The first is how it plays by default."""
    refusals: Mapping[str, str] = field(default_factory=dict)
    """Why this game cannot have each of these other values."""
    requirements: Mapping[str, Requirement] = field(default_factory=dict)
    """By the value that has one."""
    obstacle: Callable[[State, str], str | None] = lambda state, value: None
    """Why a table that is under way cannot change to a value, if it cannot."""

    @property
    def default(self) -> str:
        return next(iter(self.fittings))


def built_in(option: TableOption, *values: str) -> System:
    """A system for which a game's own rules read the option. The first value is the default."""
    return System(option=option, fittings=dict.fromkeys(values, unchanged))
