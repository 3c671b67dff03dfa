"""A sentence for every event."""

from rollbook.projections.sentences import (
    belongings,
    bodies,
    characters,
    fighting,
    magic,
    mettle,
    people,
    places,
    pool,
    rulings,
    table,
    turns,
)
from rollbook.projections.sentences.registry import sentence

__all__ = [
    "belongings",
    "bodies",
    "characters",
    "fighting",
    "magic",
    "mettle",
    "people",
    "places",
    "pool",
    "rulings",
    "sentence",
    "table",
    "turns",
]
