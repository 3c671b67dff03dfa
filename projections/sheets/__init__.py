"""Sheets and foes' cards with their sums done, so that a client needs to know no rule."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from rollbook.domain.core.lookup import living_foes, members
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.kernel.sheets import VITALS, Section, Sheet
from rollbook.domain.state import Character, State
from rollbook.projections.sheets import common
from rollbook.projections.sheets.foes import foe_lines


class _ByIdentity:
    """A cache key that compares states by identity. Comparing by value would cost more."""

    def __init__(self, state: State) -> None:
        self.state = state

    def __hash__(self) -> int:
        return id(self.state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.state is self.state


def sheets_for(state: State) -> Mapping[str, Any]:
    """The sheets, foes' cards and order of play. Cached, as most viewers share one state."""
    return _sheets(_ByIdentity(state))


@lru_cache(maxsize=16)
def _sheets(key: _ByIdentity) -> Mapping[str, Any]:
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
    """What every game shows of a character, with the lines of this table's mechanics."""
    preset = preset_of(state)
    own = [
        section
        for mechanic in preset.mechanics
        if mechanic.sheet
        for section in mechanic.sheet(state, character)
    ]
    joined: dict[str, Section] = {}
    for section in (
        Section(VITALS, "stats", common.hit_points(character)),
        *(each for each in own if each.kind == "tracks"),
        *(each for each in own if each.kind == "stats"),
        Section(VITALS, "stats", common.means(preset, character)),
        Section("Conditions", "list", common.conditions(preset, character)),
        Section("Conditions", "list", common.secret_conditions(state, character)),
        *(each for each in own if each.kind == "list"),
        Section(
            "Gear", "list", common.gear(character, partial(preset.weapon_note, state, character))
        ),
    ):
        if joined.setdefault(section.title, section) is not section:
            joined[section.title].lines += section.lines
    return Sheet(common.title(state, character), [each for each in joined.values() if each.lines])
