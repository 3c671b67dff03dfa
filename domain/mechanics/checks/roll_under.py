"""The roll-under check: a d20 against the score itself."""

from dataclasses import dataclass

from rollbook.domain.core.creatures.checks import ABILITY_CHECK, Edge, edge_of
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.face_readers import FaceReader
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.kernel.preset import Check, Grade
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import aside, plus, reworded
from rollbook.domain.state import Character, Ref

RULEBOOK = Rulebook()
DEGREE = RULEBOOK.rule(
    "check.degree",
    "Degrees of success",
    "The best face, or passing by 4 or more, is a critical success. A critical failure has "
    "degree -1, a failure 0, a success 1 and a critical success 2.",
    "Only a 20 fails critically, unless the table counts a wide miss too. On a graded d20 the "
    "degrees are F, D, C or B, and A.",
)
RULEBOOK.rule(
    "bx.check",
    "Checks in B/X",
    "A d20 that is no higher than the score passes. A 1 always does and a 20 never. The hardest "
    "and easiest tasks shift the score by 4.",
)
CRIT_FAIL = TableOption(
    "crit_fail",
    "What fails a roll-under check critically",
    DEGREE,
    {"natural": "Only a 20", "margin": "A 20, or failing by 4 or more"},
)
CLEAR_MARGIN = 4


@changes_nothing
class RolledUnder(Event, tag="rolled_under", frozen=True, kw_only=True):
    """A character tries to roll under an ability score."""

    character: Ref
    ability: str
    purpose: str
    score: int
    modifier: int = 0
    natural: int
    edge: str | None = None
    grade: Grade

    def sentence(self) -> str:
        verb = "passes" if self.grade.passed else "fails"
        return (
            f"{self.character.name} {verb} the {self.ability.upper()} {reworded(self.purpose)}: "
            f"{self.natural} against {self.score}{plus(self.modifier)}{aside(self.edge)}."
        )


@dataclass(frozen=True)
class _Under(FaceReader):
    better = "low"
    sign: int
    target: int
    by_margin: bool
    graded: bool

    def natural(self, faces: Faces) -> int:
        return Edge(self.sign).natural(faces, low_is_better=True)

    def grade(self, faces: Faces) -> Grade:
        natural = self.natural(faces)
        if natural in (1, 20):
            return Grade.A if natural == 1 else Grade.F
        if natural > self.target:
            return Grade.F if self.by_margin and natural - self.target >= CLEAR_MARGIN else Grade.D
        return Grade.B if self.target - natural >= CLEAR_MARGIN else Grade.C

    def __call__(self, faces: Faces) -> Grade | bool:
        return self.grade(faces) if self.graded else self.grade(faces).passed


def roll_under(play: Play, character: Character, check: Check, rule: str = ABILITY_CHECK) -> Grade:
    score, edge = character.score(check.ability), edge_of(play, character, check)
    by_margin = CRIT_FAIL.of(play.state) == "margin"
    read = _Under(edge.sign, score + check.modifier, by_margin, check.graded)
    play.roll(edge.dice, f"{character.name}'s {check.ability.upper()} {check.purpose}", read)
    grade = read.grade(play.shown)
    play.emit(
        RolledUnder(
            character=character.ref,
            ability=check.ability,
            purpose=check.purpose,
            score=score,
            modifier=check.modifier,
            natural=read.natural(play.shown),
            edge=edge.note,
            grade=grade,
            rule=rule,
        )
    )
    return grade
