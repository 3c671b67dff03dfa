"""The games that a table can play. Importing this registers every event, step and rule."""

from typing import Any

from rollbook.domain.core import tables
from rollbook.domain.errors import Invalid, excerpt
from rollbook.domain.kernel.preset import PRESETS
from rollbook.domain.presets.hexagram import HEXAGRAM
from rollbook.domain.presets.odd import ODD
from rollbook.domain.presets.pool import POOL
from rollbook.domain.presets.stonehell import STONEHELL

__all__ = ["HEXAGRAM", "ODD", "POOL", "PRESETS", "STONEHELL", "create_table"]

PRESETS.update({preset.name: preset for preset in (STONEHELL, HEXAGRAM, POOL, ODD)})


def create_table(
    table: str, name: str, preset: str, options: dict[str, Any]
) -> tables.TableCreated:
    if preset not in PRESETS:
        raise Invalid(f"There is no preset {excerpt(preset)}; choose {', '.join(PRESETS)}")
    return tables.create_table(table, name, PRESETS[preset], options)
