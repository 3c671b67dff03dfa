"""What a referee prepares: a dungeon's plan, random tables and monsters.

Every reader gives a `Material`, and the move `load_material` takes one. These models are also the
TOML format that docs/dungeons.md describes.
"""

from rollbook.domain.material.monsters import MonsterPlan
from rollbook.domain.material.plans import (
    AreaPlan,
    FeaturePlan,
    FoesPlan,
    Material,
    PassagePlan,
    TreasurePlan,
    ZonePlan,
)
from rollbook.domain.material.tables import RowPlan, TablePlan

__all__ = [
    "AreaPlan",
    "FeaturePlan",
    "FoesPlan",
    "Material",
    "MonsterPlan",
    "PassagePlan",
    "RowPlan",
    "TablePlan",
    "TreasurePlan",
    "ZonePlan",
]
