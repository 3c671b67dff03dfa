"""Our own rules, which say how the shared mechanics work in the pool game."""

from rollbook.domain.kernel.rulebook import Rulebook

RULEBOOK = Rulebook()
RULE = RULEBOOK.glue(
    "preset.pool",
    "The d6 pool game",
    "Roll a fistful of d6s, counting each 4 or more. Seven kin, the Fighter, skills, and wounds "
    "that fill your pack. Fights have initiative and morale, and the hazard die runs the rest.",
)
RULEBOOK.glue(
    "preset.pool.systems",
    "Other systems in the pool game",
    "Where a spell or scavenging needs a grade, no successes are an F, too few a D, just enough a "
    "C, one more a B and two more an A. With mettle, a foe's critical hit doubles its damage and "
    "gives no wound, and Resilience has no use.",
)
RULEBOOK.glue(
    "preset.pool.rows",
    "Rows in the pool game",
    "A row has AC 4 unless given, and takes no wounds. With no pool of its own it rolls its front "
    "die's number plus the dice that it has left, and a hit deals that number.",
)
RULEBOOK.glue(
    "preset.pool.hazard",
    "The hazard die in the pool game",
    "Minor harm is 1 hit point. Recovering counts as a week: all hit points and Might come back, "
    "and wounds mend, though dire ones need a healer.",
)
