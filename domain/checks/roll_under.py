"""The roll-under check: a d20 against the score itself."""

from rollbook.domain.core.checks import ABILITY_CHECK, edge_of
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.kernel.preset import Check, Grade
from rollbook.domain.state import Character, Ref

CLEAR_MARGIN = 4


@changes_nothing
class RolledUnder(Event, tag="rolled_under", frozen=True, kw_only=True):
    character: Ref
    ability: str
    purpose: str
    score: int
    modifier: int = 0
    natural: int
    edge: str | None = None
    grade: Grade


def grade_of(natural: int, target: int) -> Grade:
    if natural in (1, 20):
        return Grade.A if natural == 1 else Grade.F
    if natural > target:
        return Grade.D
    return Grade.B if target - natural >= CLEAR_MARGIN else Grade.C


def roll_under(play: Play, character: Character, check: Check) -> Grade:
    score, edge = character.scores[check.ability], edge_of(play, character, check)

    def read(faces: Faces) -> Grade:
        return grade_of(edge.natural(faces, low_is_better=True), score + check.modifier)

    purpose = f"{character.name}'s {check.ability.upper()} {check.purpose}"
    grade = play.roll(edge.dice, purpose, read)
    play.emit(
        RolledUnder(
            character=character.ref,
            ability=check.ability,
            purpose=check.purpose,
            score=score,
            modifier=check.modifier,
            natural=edge.natural(play.shown, low_is_better=True),
            edge=edge.note,
            grade=grade,
            rule=ABILITY_CHECK,
        )
    )
    return grade
