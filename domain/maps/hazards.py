"""The results of the hazard die that depend on the place."""

from rollbook.domain.maps.encounters import ENCOUNTER, encounter, percept, postpone
from rollbook.domain.maps.locality import LOCALITY, dungeon_locality

__all__ = ["ENCOUNTER", "LOCALITY", "dungeon_locality", "encounter", "percept", "postpone"]
