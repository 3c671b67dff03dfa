"""Bringing monsters into a fight."""

from rollbook.domain.mechanics.spawning.mustering import bring_on, check_monster, muster, spawn

__all__ = ["bring_on", "check_monster", "muster", "spawn"]
