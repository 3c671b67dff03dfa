"""Sentences about characters and their checks."""

from rollbook.domain.core.creatures.characters import (
    CharacterCreated,
    CharacterLeft,
    PresenceChanged,
)
from rollbook.domain.core.creatures.checks import TaskJudged
from rollbook.domain.core.creatures.levels import LevelGained, ScoreChanged
from rollbook.domain.core.party.creation import SheetQueried
from rollbook.domain.core.party.followers import Promoted
from rollbook.domain.mechanics.checks.graded import RollGraded
from rollbook.domain.mechanics.checks.roll_under import RolledUnder
from rollbook.domain.mechanics.checks.tiers import Gambled
from rollbook.domain.mechanics.scavenging import RemainsNoted, Scavenged
from rollbook.domain.state import amid
from rollbook.projections.sentences.registry import aside, plus, reworded, summed, tells

_GRADES = {
    "A": "a triumph",
    "B": "a clean success",
    "C": "a narrow success",
    "D": "a failure",
    "F": "a disaster",
}
_TIERS = {"success": "a success", "mixed": "a mixed result", "worse": "things get worse"}


@tells(CharacterCreated)
def _character_created(event: CharacterCreated) -> str:
    character = event.character
    calling = " ".join(filter(None, (character.kin, character.playbook)))
    the = f" the {calling}" if calling and not character.name.startswith(calling) else ""
    joins = "follows the party" if character.follower else "joins the party"
    return f"{character.name}{the} {joins}{f', with {character.hp} HP' if character.hp else ''}."


@tells(SheetQueried)
def _sheet_queried(event: SheetQueried) -> str:
    return f"{event.character.name} is taken as written, although {event.warning}."


@tells(Promoted)
def _promoted(event: Promoted) -> str:
    return f"{event.character.name} becomes a player character."


@tells(CharacterLeft)
def _character_left(event: CharacterLeft) -> str:
    return f"{event.character.name} leaves the party."


@tells(PresenceChanged)
def _presence_changed(event: PresenceChanged) -> str:
    return f"{event.character.name} is {'away' if event.away else 'back'}."


@tells(LevelGained)
def _level_gained(event: LevelGained) -> str:
    learns = f", and learns {event.ability}" if event.ability else ""
    return f"{event.character.name} reaches level {event.level}{learns}."


@tells(ScoreChanged)
def _score_changed(event: ScoreChanged) -> str:
    return (
        f"{event.character.name}'s {event.ability.upper()} goes from {event.was} to {event.score}."
    )


@tells(RolledUnder)
def _rolled_under(event: RolledUnder) -> str:
    verb = "passes" if event.grade.passed else "fails"
    return (
        f"{event.character.name} {verb} the {event.ability.upper()} {reworded(event.purpose)}: "
        f"{event.natural} against {event.score}{plus(event.modifier)}{aside(event.edge)}."
    )


@tells(RollGraded)
def _roll_graded(event: RollGraded) -> str:
    against = f" against {event.target}" if event.target else ""
    working = f"{summed((event.natural,), (('', event.bonus),))}{against}{aside(event.edge)}"
    grade = f"{event.grade.value}, {_GRADES[event.grade.value]}"
    return f"{event.character.name}'s {reworded(event.purpose)} is graded {grade}: {working}."


@tells(Gambled)
def _gambled(event: Gambled) -> str:
    working = summed(event.faces, (("", event.bonus),))
    working += ", a natural" if event.faces in ((1,), (20,)) else ""
    return f"{event.character.name}'s {event.purpose} comes to {working}: {_TIERS[event.tier]}."


@tells(TaskJudged)
def _task_judged(event: TaskJudged) -> str:
    verdict = "is good enough" if event.passed else "falls short"
    takes = f"A {event.difficulty} task takes grade {event.needed.value}"
    return f"{takes}, so {event.character.name} {verdict}."


@tells(RemainsNoted)
def _remains_noted(event: RemainsNoted) -> str:
    return f"{event.corpse.name}: level {event.remains.level}, {event.remains.nature}."


@tells(Scavenged)
def _scavenged(event: Scavenged) -> str:
    gets = f"for a yield of {event.parts}" if event.parts else "and gets nothing of use"
    return f"{event.character.name} strips {amid(event.corpse)}, {gets}."
