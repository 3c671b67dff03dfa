"""What a referee prepares: a dungeon's plan and random tables.

Every reader gives a `Material`, and the move `load_material` takes one. These models are also the
TOML format that docs/dungeons.md describes.
"""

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
    "PassagePlan",
    "RowPlan",
    "TablePlan",
    "TreasurePlan",
    "ZonePlan",
]
