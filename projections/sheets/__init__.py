"""Sheets and foes' cards with their sums done, so that a client needs to know no rule."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rollbook.domain.core.lookup import living_foes, members
from rollbook.domain.games import PRESETS
from rollbook.domain.state import Character, State
from rollbook.projections.sheets import common, games
from rollbook.projections.sheets.foes import foe_lines
from rollbook.projections.sheets.lines import Section, Sheet


class _Very:
    """A state as a key: this very one, as comparing two would cost more than their sheets."""

    def __init__(self, state: State) -> None:
        self.state = state

    def __hash__(self) -> int:
        return id(self.state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Very) and other.state is self.state


def sheets_for(state: State) -> Mapping[str, Any]:
    """Players and spectators mostly share one state, and all ask as soon as it changes."""
    return _sheets(_Very(state))


@lru_cache(maxsize=16)
def _sheets(key: _Very) -> Mapping[str, Any]:
    state = key.state
    return {
        "order": {group: order_of(state, group) for group in state.combat.fights},
        "sheets": {id: sheet_of(state, character) for id, character in state.characters.items()},
        "foes": {id: foe_lines(state, foe) for id, foe in state.combat.foes.items()},
    }


def order_of(state: State, group: str) -> list[str]:
    """Who acts when this round."""
    late, party = state.combat.fights[group].after_foes, [each.id for each in members(state, group)]
    foes = [foe.id for foe in living_foes(state, group)]
    return [*(id for id in party if id not in late), *foes, *(id for id in party if id in late)]


def sheet_of(state: State, character: Character) -> Sheet:
    preset = PRESETS[state.table.preset]
    game = games.BY_PRESET[preset.name](state, character)
    sections = [
        Section(
            "Vitals",
            "stats",
            [*common.hit_points(character), *game.vitals, *common.means(preset, character)],
        ),
        Section(game.tracks_title, "tracks", game.tracks),
        Section("Scores", "stats", game.scores),
        Section("Conditions", "list", common.conditions(preset, character)),
        *game.lists,
        Section("Spells", "list", common.spells(state, character)),
        Section("Gear", "list", common.gear(character, game.weapon_note)),
    ]
    return Sheet(common.title(state, character), [each for each in sections if each.lines])
