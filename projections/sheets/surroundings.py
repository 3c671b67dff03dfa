"""What a group can tell of its surroundings: the dark, the season, the weather and tracks."""

from collections.abc import Iterator

from rollbook.domain.core.party.darkness import DARKNESS, is_dark
from rollbook.domain.kernel.sheets import SheetLine
from rollbook.domain.mechanics.hazard.seasons import SEASONS
from rollbook.domain.mechanics.procedures.sheets import shared_lines
from rollbook.domain.state import Group, State


def surroundings(state: State, group: str) -> list[SheetLine]:
    return list(_lines(state, state.dungeon.groups[group]))


def _lines(state: State, group: Group) -> Iterator[SheetLine]:
    if is_dark(state, group):
        yield SheetLine("It is dark", note="Nobody here has a light.", rule=DARKNESS)
    if season := state.dungeon.season:
        yield SheetLine("Season", season, "", "/dungeon/season", SEASONS)
    if weather := state.dungeon.weather:
        yield SheetLine("Weather", weather, "", "/dungeon/weather", SEASONS)
    yield from shared_lines(state, group)
