"""Ways to make an ability check."""

from rollbook.domain.core.creatures import checks
from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.checks import graded, roll_under, tiers, to_hit

ROLLS = Mechanic(
    name="rolls",
    **defined_in(graded, roll_under, tiers, to_hit),
)
"""The kinds of roll, which any game's rules may make."""

CHECKS = Mechanic(
    name="checks",
    options=(graded.CHECK_STYLE, roll_under.CRIT_FAIL),
    moves=(checks.check, checks.save, checks.reaction, tiers.gamble),
)
"""The Necropraxis games' checks and saves, as moves."""
