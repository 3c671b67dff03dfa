"""What a plug-in is written with. docs/plugins.md is the guide, and `__all__` the whole API."""

# A shipped game imports `game`, which imports what the games share, so the games must come first.
import rollbook.domain.games  # noqa: F401
from rollbook.domain.plugins.play import Play
from rollbook.domain.plugins.plugin import Plugin
from rollbook.domain.plugins.subjects import Character, Foe, Group, Item
from rollbook.domain.plugins.values import Effect, Value

__all__ = ["Character", "Effect", "Foe", "Group", "Item", "Play", "Plugin", "Value"]
