"""A sentence for every event."""

from rollbook.projections.sentences import delving, fighting, table
from rollbook.projections.sentences.registry import sentence

__all__ = ["delving", "fighting", "sentence", "table"]
