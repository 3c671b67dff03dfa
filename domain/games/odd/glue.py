"""Our own rules, which say how the shared mechanics work in Odd."""

from rollbook.domain.kernel.rulebook import Rulebook

RULEBOOK = Rulebook()
RULE = RULEBOOK.glue(
    "preset.odd",
    "Odd",
    "The quickest game, after Into the Odd: three scores, attacks that always hit, and monsters "
    "read off rows of dice. The hazard die runs everything but fights.",
)
RULEBOOK.glue(
    "preset.odd.rows",
    "Rows in Odd",
    "A weapon's die goes straight into the row. Its front die, less armour, is its damage.",
)
RULEBOOK.glue(
    "preset.odd.hazard",
    "The hazard die in Odd",
    "Minor harm is 1 hit point, or with none left 1 STR and a save. Recovering counts as a week.",
)
