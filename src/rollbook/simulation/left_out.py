"""What a simulated fight does not play, in words for the report."""

from collections.abc import Iterable, Iterator

from rollbook.domain.core.lookup import members
from rollbook.domain.games import PRESETS
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.state import Character, Foe, State
from rollbook.simulation.spells import has_a_use, ready_spells

ALWAYS = "Surprise, range, terrain, talk, retreat and clever plans."
_UNUSED_MOVES = {
    "parry": "Parrying, and choosing a style of attack.",
    "intercede": "Blocking for an ally.",
    "skirmish": "Might dice, and free attacks on foes that flee.",
    "thief_skill": "Hiding, in order to backstab.",
}


def powers_of(foes: Iterable[Foe]) -> Iterator[str]:
    for foe in foes:
        powers = [each.name for each in foe.notes.powers] if foe.notes else []
        for power in (*powers, *(foe.quirks or ())):
            yield f"{foe.kind}, for the referee to judge: {power.rstrip('.')}."
        if foe.specials and not powers:
            yield f"{foe.kind}, for the referee to judge: special abilities."


def unused_spells(state: State, party: Iterable[Character]) -> Iterator[str]:
    for caster in party:
        for spell in ready_spells(state, caster):
            if not has_a_use(state, spell):
                yield f"{spell.name} is never cast: the referee would have to judge its use."


def unused_moves(state: State, group: str) -> Iterator[str]:
    game, shipped = preset_of(state), PRESETS[state.table.preset].fitted(state.table.options)
    yield from (words for move, words in _UNUSED_MOVES.items() if move in game.moves_by_name)
    for move in game.moves:
        if move.name not in shipped.moves_by_name:
            title = move.title or move.name.replace("_", " ").capitalize()
            yield f"Nobody makes the move “{title}”."
    if any(each.follower for each in members(state, group)):
        yield "Followers never test their morale."
