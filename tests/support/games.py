"""The presets that most tests are for."""

from rollbook.domain.games import PRESETS

WHOLE_GAMES = {name: preset for name, preset in PRESETS.items() if name != "bare"}
"""Those with scores, attacks and gear."""
