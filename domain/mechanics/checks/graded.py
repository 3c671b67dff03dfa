"""The graded d20, and the choice between it and rolling under."""

from collections.abc import Iterator
from dataclasses import dataclass

from rollbook.domain.core.combat.misses import (
    MayMiss,
    Miss,
    foe_named_in,
    missed_by_character,
)
from rollbook.domain.core.creatures.checks import ABILITY_CHECK, Edge, edge_of
from rollbook.domain.core.creatures.scores import bonus
from rollbook.domain.kernel.events import changes_nothing
from rollbook.domain.kernel.face_readers import FaceReader
from rollbook.domain.kernel.options import Label, TableOption
from rollbook.domain.kernel.past import PastEntry
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.kernel.preset import Check, Grade
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import aside, reworded, summed
from rollbook.domain.mechanics.checks.roll_under import roll_under
from rollbook.domain.state import Character, Ref, State

RULEBOOK = Rulebook()
GRADED = RULEBOOK.rule(
    "check.graded",
    "The graded d20",
    "Add a bonus to a d20. From 19 it is an A, a triumph; from 16 a B, a clean success; from 10 "
    "a C, success at a price; and below that a D, which makes matters worse. A natural 1 is an F, "
    "a disaster, whatever the bonus.",
    "A natural 20 is always an A, and a total under 2 an F. The referee names any price.",
)
CHECK_STYLE = TableOption(
    "check_style",
    "How ability checks are made",
    ABILITY_CHECK,
    {
        "roll_under": "Roll the score or less on a d20",
        "graded": "A d20 and a bonus, graded A to F",
        "pool": "A pool of d6s",
    },
    {
        "graded": Label(
            "Graded checks",
            "An ability check is a d20 and a bonus, read from A, a triumph, through C, "
            "success at a price, to F, a disaster.",
        )
    },
)
LEAST_TOTAL = {Grade.A: 19, Grade.B: 16, Grade.C: 10, Grade.D: 2}
_DEGREES = {Grade.A: 2, Grade.B: 1, Grade.C: 1, Grade.D: 0, Grade.F: -1}


_GRADES = {
    "A": "a triumph",
    "B": "a clean success",
    "C": "a narrow success",
    "D": "a failure",
    "F": "a disaster",
}


@changes_nothing
class RollGraded(MayMiss, tag="roll_graded", frozen=True, kw_only=True):
    """A roll against a target, and its grade."""

    character: Ref
    purpose: str
    natural: int
    bonus: int
    target: int | None = None
    edge: str | None = None
    grade: Grade

    def sentence(self) -> str:
        against = f" against {self.target}" if self.target else ""
        working = f"{summed((self.natural,), (('', self.bonus),))}{against}{aside(self.edge)}"
        grade = f"{self.grade.value}, {_GRADES[self.grade.value]}"
        return f"{self.character.name}'s {reworded(self.purpose)} is graded {grade}: {working}."

    def misses(self, state: State, entry: PastEntry) -> Iterator[Miss]:
        if entry.declared.move == "attack" and not self.grade.passed:
            foe = foe_named_in(state, self.purpose)
            weapon = (entry.declared.args.get("weapon") or "").replace("_", " ")
            yield from missed_by_character(state, self.character, foe, weapon, self.rule)


@dataclass(frozen=True)
class _Graded(FaceReader):
    better = "high"
    sign: int
    bonus: int
    finely: bool

    def grade(self, faces: Faces) -> Grade:
        natural = Edge(self.sign).natural(faces)
        if natural in (1, 20):
            return Grade.F if natural == 1 else Grade.A
        reached = (grade for grade, least in LEAST_TOTAL.items() if natural + self.bonus >= least)
        return next(reached, Grade.F)

    def __call__(self, faces: Faces) -> Grade | bool:
        return self.grade(faces) if self.finely else self.grade(faces).passed


def roll_graded(
    play: Play, character: Character, purpose: str, plus: int, edge: Edge, *, finely: bool = True
) -> Grade:
    read = _Graded(edge.sign, plus, finely)
    play.roll(edge.dice, f"{character.name}'s {purpose}", read)
    grade = read.grade(play.shown)
    play.emit(
        RollGraded(
            character=character.ref,
            purpose=purpose,
            natural=edge.natural(play.shown),
            bonus=plus,
            edge=edge.note,
            grade=grade,
            rule=GRADED,
        )
    )
    return grade


def check_in_table_style(
    play: Play, character: Character, check: Check, rule: str = ABILITY_CHECK
) -> Grade:
    if CHECK_STYLE.of(play.state) == "roll_under":
        return roll_under(play, character, check, rule)
    plus = bonus(character.score(check.ability)) + check.modifier
    purpose, edge = f"{check.ability.upper()} {check.purpose}", edge_of(play, character, check)
    return roll_graded(play, character, purpose, plus, edge, finely=check.graded)


def degree(state: State, grade: Grade) -> int:
    clear_pass = grade is Grade.B and CHECK_STYLE.of(state) == "roll_under"
    return _DEGREES[Grade.A if clear_pass else grade]
