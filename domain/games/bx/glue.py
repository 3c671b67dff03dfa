"""Our own rules, which say how the shared mechanics work in B/X."""

from rollbook.rules import game

RULEBOOK = game.Rulebook()
RULE = RULEBOOK.glue(
    "preset.bx",
    "B/X",
    "The 1981 Basic and Expert game. Seven classes, five saves and rolls against armour class. "
    "Death comes at 0 hit points, and levels come from treasure brought home.",
)
