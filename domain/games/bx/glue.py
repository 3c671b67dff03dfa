"""Our own rules, which say how the shared mechanics work in B/X."""

from rollbook.rules import game

RULEBOOK = game.Rulebook()
RULE = RULEBOOK.glue(
    "preset.bx",
    "B/X",
    "The 1981 Basic and Expert game. Seven classes, five saves and rolls against armour class. "
    "Death comes at 0 hit points, and levels come from treasure brought home. Exploring "
    "runs on the hazard die, unless you choose classic turns.",
)
RULEBOOK.glue(
    "preset.bx.systems",
    "Other systems in B/X",
    "With active defence, leather stops 1, chain 2 and plate 3, and whatever only betters AC does "
    "nothing. With active or classic defence, spells that take a whole attack still do, but those "
    "that change a foe's rolls or hasten it do not. With the weapon options, a backstab, a "
    "hastened attack and one on a helpless foe stay as they are in B/X. Saves are never graded.",
)
