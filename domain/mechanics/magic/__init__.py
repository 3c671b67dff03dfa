"""Spells: knowing them, casting them, and what they do."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.magic import (
    cast_in_progress,
    casting,
    effects,
    focus,
    loose_minions,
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

LOOSE_MINIONS = Mechanic(
    name="loose minions",
    **defined_in(loose_minions),
    on_release=loose_minions.on_release,
    on_move_end=loose_minions.ask_about_the_masterless,
)

SPELL_LIST = Mechanic(name="spell list", sheet=sheet.sections)
"""A paper sheet can list spells even in a game that has no casting."""
