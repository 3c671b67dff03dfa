"""The Hazard System: one d6 a turn keeps track of time and danger."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.hazard import (
    combat,
    die,
    dungeon,
    haven,
    results,
    upkeep,
    wilderness,
)

HAZARD = Mechanic(
    name="hazard",
    **defined_in(combat, die, dungeon, haven, results, upkeep, wilderness),
    options=(results.FREE_TURNS, die.CONFIRMING),
    moves=(die.waive_hazard,),
)
