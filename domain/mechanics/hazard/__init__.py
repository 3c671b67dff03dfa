"""The Hazard System: one d6 a turn keeps track of time and danger."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.hazard import (
    combat,
    die,
    dungeon,
    haven,
    projects,
    results,
    seasons,
    upkeep,
    wilderness,
)

HAZARD = Mechanic(
    name="hazard",
    **defined_in(combat, die, dungeon, haven, projects, results, seasons, upkeep, wilderness),
    options=(results.FREE_TURNS, die.CONFIRMING),
    moves=(
        die.waive_hazard,
        projects.begin_project,
        projects.work_on_project,
        projects.abandon_project,
        seasons.set_weather,
    ),
    sheet=projects.sections,
)
