"""The results of the hazard die that depend on the place."""

from rollbook.domain.mechanics.maps.encounters import ENCOUNTER, encounter, percept, postpone
from rollbook.domain.mechanics.maps.locality import LOCALITY, dungeon_locality

__all__ = ["ENCOUNTER", "LOCALITY", "dungeon_locality", "encounter", "percept", "postpone"]
