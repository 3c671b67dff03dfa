"""Losing hit points, and what happens at zero."""

from typing import Literal

from rollbook.domain.core.checks import passes
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import glue
from rollbook.domain.state import Character, Ref, State
from rollbook.domain.stonehell.abilities import armour_rating

HP_POOL = "hp_pool"

ZERO_HP = glue(
    "stonehell.zero_hp",
    "At 0 hit points",
    "A CON check decides between unconsciousness and death, and is made again after any further "
    "damage. The referee says when someone wakes. With zero_hp set to dead there is no check.",
)


class HpLost(Event, tag="hp_lost", frozen=True, kw_only=True):
    character: Ref
    amount: int
    stopped: int = 0
    """By armour."""
    was: int
    hp: int


class Fell(Event, tag="fell", frozen=True):
    character: Ref
    status: Literal["unconscious", "dead"]


def lose_hp(play: Play, character: Character, blow: Blow) -> None:
    stopped = min(blow.amount, armour_rating(character)) if blow.armoured else 0
    was, lost = character.hp or 0, blow.amount - stopped
    hp = max(0, was - lost)
    play.emit(
        HpLost(
            character=character.ref,
            amount=blow.amount,
            stopped=stopped,
            was=was,
            hp=hp,
            rule=blow.rule,
        )
    )
    if lost and hp == 0:
        saved = play.option("zero_hp") == "save" and passes(play, character, "con", "check to live")
        play.emit(Fell(character.ref, "unconscious" if saved else "dead", rule=ZERO_HP))


@reduces(HpLost)
def _hp_lost(event: HpLost, state: State) -> Changes:
    yield from update(state.characters[event.character.id], hp=event.hp)


@reduces(Fell)
def _fell(event: Fell, state: State) -> Changes:
    yield from update(state.characters[event.character.id], status=event.status)
