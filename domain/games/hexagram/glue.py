"""Our own rules, which say how the shared mechanics work in Hexagram."""

from rollbook.domain.kernel.rulebook import Rulebook

RULEBOOK = Rulebook()
RULEBOOK.glue(
    "preset.hexagram.rows",
    "Rows in Hexagram",
    "A row takes a C to hit unless it has an AC. Its front die is its damage.",
)
RULEBOOK.glue(
    "preset.hexagram.hazard",
    "The hazard die in Hexagram",
    "Minor harm marks one box at a rolled place, whatever the armour, and can bring peril. "
    "Recovering clears boxes and injuries, offers grit, and brings spells back.",
)
