"""What a table holds of its plug-ins: their values, and enough about them to do without them."""

from typing import Literal

from rollbook.domain.state.basics import Value

Scalar = bool | int | str
PluginValues = dict[str, dict[str, Scalar]]
"""By the plug-in's name, and then by the value's."""
HolderKind = Literal["character", "foe", "item", "group", "table"]


class ValueSpec(Value, frozen=True, kw_only=True):
    """One value that a plug-in keeps. It has the type of its `start`."""

    name: str
    title: str
    holder: HolderKind
    start: Scalar
    least: int
    most: int
    choices: tuple[str, ...]
    secret: bool


class Manifest(Value, frozen=True, kw_only=True):
    """A plug-in as the log names it."""

    name: str
    title: str
    text: str
    package: str
    version: str
    moves: tuple[str, ...]
    values: tuple[ValueSpec, ...]

    @property
    def rule(self) -> str:
        return f"plugin.{self.name}"
