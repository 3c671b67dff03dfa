"""Our own rules, which say how the shared mechanics work in Stonehell."""

from rollbook.domain.kernel.rulebook import Rulebook

RULEBOOK = Rulebook()
RULE = RULEBOOK.glue(
    "preset.stonehell",
    "Stonehell",
    "Pick a playbook and go down. The hazard die keeps time, players choose how to meet each blow, "
    "spells always work but may be lost, and levels are bought with treasure.",
)
RULEBOOK.glue(
    "preset.stonehell.rows",
    "Rows in Stonehell",
    "A row is hit like any foe, at AC 10 unless given. Its front die is its damage, and its level "
    "its bonus whenever it has to roll.",
)
RULEBOOK.glue(
    "preset.stonehell.hazard",
    "The hazard die in Stonehell",
    "Minor harm is 1 hit point. Recovering rolls the pool again and brings spells back. The die "
    "also sets the order of a fight.",
)
