"""Sentences about spells."""

from rollbook.domain.mechanics.magic.cast_in_progress import FoeSaved
from rollbook.domain.mechanics.magic.casting import SpellCast
from rollbook.domain.mechanics.magic.effects import SpellRolled
from rollbook.domain.mechanics.magic.minions import Compelled
from rollbook.domain.mechanics.magic.outcomes import SpellTurnedOut
from rollbook.domain.mechanics.magic.spellbook import SpellLearnt, SpellLost, SpellsReturned
from rollbook.domain.mechanics.magic.summoning import Specialised
from rollbook.domain.state import amid, names
from rollbook.projections.sentences.registry import aside, summed, tells

_TURNS_OUT = {
    "A": "works better than ever",
    "B": "works",
    "C": "works, with a side effect",
    "D": "fails, and has only its side effect",
    "F": "misfires badly",
}


@tells(SpellLearnt)
def _spell_learnt(event: SpellLearnt) -> str:
    return f"{event.character.name} learns {event.spell}."


@tells(SpellCast)
def _spell_cast(event: SpellCast) -> str:
    on = f" on {names(event.targets)}" if event.targets else ""
    return f"{event.character.name} casts {event.spell}{on}."


@tells(SpellTurnedOut)
def _spell_turned_out(event: SpellTurnedOut) -> str:
    turns_out = _TURNS_OUT[event.grade.value]
    return f"{event.character.name}'s {event.spell} {turns_out}{aside(event.twist)}."


@tells(SpellRolled)
def _spell_rolled(event: SpellRolled) -> str:
    on = f" on {event.target.name}" if event.target else ""
    return f"{event.spell}{on}: {summed(event.faces, (('', event.bonus),))}."


@tells(FoeSaved)
def _foe_saved(event: FoeSaved) -> str:
    outcome = "succeeds" if event.saved else "fails"
    return f"The save against {event.spell} {outcome} for {amid(event.foe)}."


@tells(SpellLost)
def _spell_lost(event: SpellLost) -> str:
    return f"{event.character.name} loses {event.spell}, until a rest in safety."


@tells(SpellsReturned)
def _spells_returned(event: SpellsReturned) -> str:
    return f"{event.character.name}'s lost spells come back."


@tells(Specialised)
def _specialised(event: Specialised) -> str:
    return f"{event.character.name} takes a specialty: {event.specialty}."


@tells(Compelled)
def _compelled(event: Compelled) -> str:
    return f"The hold on {amid(event.minion)} {'is firm' if event.obeys else 'breaks'}."
