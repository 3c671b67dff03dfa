"""The result that every reader returns."""

from typing import Any, Literal, TypeVar

from msgspec import Struct
from pydantic import BaseModel, ValidationError

from rollbook.domain.errors import Invalid, explain
from rollbook.domain.material import Material
from rollbook.domain.material.stat_lines import StatLine

_Model = TypeVar("_Model", bound=BaseModel)


class Monster(Struct, frozen=True):
    line: str
    """What `spawn` takes."""
    stats: StatLine
    summary: str


class Reading(Struct, kw_only=True, omit_defaults=True):
    kind: Literal["table", "dungeon", "monsters", "house_rules"]
    format: str
    warnings: list[str]
    encoding: str | None = None
    """The encoding that a text file was read in."""
    material: Material | None = None
    fitting_dice: dict[str, str] = {}
    """By table, the dice that would fit its rows where the given ones do not."""
    monsters: list[Monster] = []
    toml: str | None = None
    """House rules, as `house_rules` takes them."""
    changes: dict[str, list[str]] = {}
    """By section, the entries that they name."""


def validated(model: type[_Model], data: Any, what: str) -> _Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Invalid(f"Cannot read {what}. {explain(error, [])}") from None
