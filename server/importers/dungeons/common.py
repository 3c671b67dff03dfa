"""What the readers of dungeons share."""

from collections import defaultdict
from typing import Any

from rollbook.domain.material import Material
from rollbook.server.importers.result import Reading, validated

Plan = dict[str, Any]
"""A part of a `Material`, before it is checked."""
Square = tuple[int, int]


def read_dungeon(plan: Plan | Material, format: str, warnings: list[str]) -> Reading:
    material = validated(Material, plan, "the dungeon")
    if cut_off := _unreachable_areas(material):
        more = f" and {len(cut_off) - 8} more" if len(cut_off) > 8 else ""
        warnings.append(
            f"No passage leads from the start to {', '.join(cut_off[:8])}{more}"
            if material.passages
            else "Found no passages between the areas. Add them on the map, or as you play"
        )
    return Reading(kind="dungeon", format=format, warnings=warnings, material=material)


def _unreachable_areas(material: Material) -> list[str]:
    onward = defaultdict(list)
    for passage in material.passages:
        if passage.end:
            onward[passage.start].append(passage.end)
            if not passage.one_way:
                onward[passage.end].append(passage.start)
    waiting = [material.start or material.areas[0].id]
    reached = set(waiting)
    while waiting:
        fresh = set(onward[waiting.pop()]) - reached
        reached |= fresh
        waiting += fresh
    return [area.name for area in material.areas if area.id not in reached]


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(filter(None, texts))
