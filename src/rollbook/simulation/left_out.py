"""What a simulated fight does not play, in words for the report."""

import re
from collections.abc import Iterable, Iterator

from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for
from rollbook.domain.core.lookup import members
from rollbook.domain.games import PRESETS
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.state import Character, Foe, State
from rollbook.domain.state.combat import Notes
from rollbook.simulation.spells import has_a_use, ready_spells

ALWAYS = "Surprise, range, terrain, talk, retreat and clever plans."
_UNUSED_MOVES = {
    "parry": "Parrying, and choosing a style of attack.",
    "intercede": "Blocking for an ally.",
    "skirmish": "Might dice, and free attacks on foes that flee.",
    "thief_skill": "Hiding, in order to backstab.",
}
_SPECIAL_ATTACK = re.compile(
    r"\b(?:paraly[sz]|poison|venom|drain|petrif|disease|breath|gaze|charm|regenerat|swallow|spell)"
    r"[a-z]*",
    re.IGNORECASE,
)


def powers_of(foes: Iterable[Foe]) -> Iterator[str]:
    for foe in foes:
        notes = foe.notes or Notes()
        powers = [each.name for each in notes.powers] or _named_in(notes.stat_line)
        quirks = (each.partition(" (picked by")[0] for each in foe.quirks or ())
        unnamed = ["special abilities"] if foe.specials and not powers else []
        for power in (*powers, *quirks, *unnamed):
            yield f"{foe.kind}, for the referee to judge: {power.rstrip('.')}."


def _named_in(stat_line: str) -> list[str]:
    """The powers that a stat line mentions after its name, as in `1d3 + paralysis`."""
    after_name = re.split(r"\b(?:AC|HD|HP)\b", stat_line, maxsplit=1)[-1]
    return _SPECIAL_ATTACK.findall(after_name)


def unused_spells(state: State, party: Iterable[Character]) -> Iterator[str]:
    for caster in party:
        for spell in ready_spells(state, caster):
            if not has_a_use(state, spell):
                yield f"{spell.name} is never cast: the referee would have to judge its use."


def unused_moves(state: State, group: str) -> Iterator[str]:
    game, shipped = preset_of(state), PRESETS[state.table.preset].fitted(state.table.options)
    yield from (words for move, words in _UNUSED_MOVES.items() if move in game.moves_by_name)
    labels = {key_for(name): each.label for name, each in content_of(state).moves.items()}
    for move in game.moves:
        if move.name not in shipped.moves_by_name:
            title = labels.get(move.name) or move.title or move.name.replace("_", " ").capitalize()
            yield f"Nobody makes the move “{title}”."
    if any(each.follower for each in members(state, group)):
        yield "Followers never test their morale."
