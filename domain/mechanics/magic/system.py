"""Spells, in a game that has no magic of its own."""

from dataclasses import replace
from itertools import chain

from rollbook.domain.core.creatures.sheet_lines import against_magic
from rollbook.domain.core.lookup import now
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Preset, Recovery
from rollbook.domain.kernel.systems import System, unchanged
from rollbook.domain.mechanics.magic import MAGIC
from rollbook.domain.mechanics.magic.effects import respect_wards
from rollbook.domain.mechanics.magic.outcomes import CAST_METHOD
from rollbook.domain.mechanics.magic.spellbook import refresh_spells
from rollbook.domain.state import Character, Foe, State, names

_METHODS = ("retention", "target", "check")


def _with_magic(game: Preset) -> Preset:
    def recover(play: Play, character: Character, recovery: Recovery) -> None:
        refresh_spells(play, character)
        game.recover(play, now(play, character), recovery)

    def foes_strike(play: Play, character: Character, foes: list[Foe]) -> None:
        respect_wards(play, character, foes)
        game.foes_strike(play, character, foes)

    return replace(
        game.adding(MAGIC),
        more_content=(*game.more_content, "spells"),
        recover=recover,
        foes_strike=foes_strike,
        foe_lines=lambda state, foe: chain(game.foe_lines(state, foe), against_magic(foe)),
    )


def _obstacle(state: State, value: str) -> str | None:
    casters = [each.ref for each in state.characters.values() if each.spells and not each.dead]
    if value == "none" and casters:
        return f"That would leave {names(casters)} with spells and no way to cast them"
    return None


OR_MAGIC = System(
    option=CAST_METHOD,
    fittings={"none": unchanged, **dict.fromkeys(_METHODS, _with_magic)},
    obstacle=_obstacle,
)


def _with_catastrophes(game: Preset) -> Preset:
    return replace(game, more_content=(*game.more_content, "catastrophes"))


OR_CATASTROPHES = System(
    option=CAST_METHOD,
    fittings={"slots": unchanged, "target": _with_catastrophes, "check": _with_catastrophes},
)
"""For a game with spell slots, whose move calls `cast_at_risk` unless the option is `slots`."""
