"""Spells: knowing them, casting them, and what they do."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.magic import (
    cast_in_progress,
    casting,
    effects,
    focus,
    minions,
    outcomes,
    sheet,
    spellbook,
    summoning,
)

MAGIC = Mechanic(
    name="magic",
    **defined_in(
        cast_in_progress, casting, effects, focus, minions, outcomes, spellbook, summoning
    ),
    options=(outcomes.CAST_METHOD,),
    moves=(
        casting.cast,
        focus.conjure_flame,
        focus.dismiss_flame,
        minions.compel,
        summoning.specialise,
        spellbook.learn_spell,
    ),
)

SPELL_LIST = Mechanic(name="spell list", sheet=sheet.sections)
"""A paper sheet can list spells even in a game that has no casting."""
