"""A sentence for every event."""

from rollbook.projections.sentences import delving, fighting, places, rulings, table
from rollbook.projections.sentences.registry import sentence

__all__ = ["delving", "fighting", "places", "rulings", "sentence", "table"]
