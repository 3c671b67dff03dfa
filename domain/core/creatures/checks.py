"""Ability checks, in whatever style the preset makes them, and advantage."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from pydantic import Field

from rollbook.domain.core.conditions import entries_on
from rollbook.domain.core.lookup import acting_character, for_each_character, once_per_character
from rollbook.domain.core.prompts.narration import ask_referee
from rollbook.domain.core.turns import require_standing
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Choices, Command, Id, Offer, decides
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.kernel.preset import Check, Grade
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, Dice, Ref, State

# Every game makes checks for these reasons. How the dice are read is the preset's `check`.
RULEBOOK = Rulebook()
ABILITY_CHECK = RULEBOOK.rule(
    "check.ability",
    "Ability checks",
    "A check sets a d20 against one ability score.",
    "Roll the score or less to pass. A 1 always passes and a 20 always fails. A modifier is "
    "added to the score. At a table with graded checks, the d20 is graded instead, with the "
    "score's bonus, and a C or better passes.",
)
DIFFICULTY = RULEBOOK.rule(
    "check.difficulty",
    "Difficulty",
    "An easy task takes a grade of C, a moderate one B, and a hard one A.",
    "The referee says how hard a task is.",
)
SAVE = RULEBOOK.rule(
    "check.save",
    "Saves",
    "INT saves against magic. CON saves against poison and tests endurance.",
    "For any other danger the referee names the ability.",
)
REACTION = RULEBOOK.rule(
    "check.reaction",
    "Reactions",
    "A CHA check shows how a stranger takes to a character.",
    "The referee says what the result means.",
)
ADVANTAGE = RULEBOOK.glue(
    "core.advantage",
    "Advantage and disadvantage",
    "Roll two dice; advantage keeps the one that serves you better, and disadvantage the other. "
    "Having both, from however many causes, is the same as having neither.",
)
PHYSICAL = RULEBOOK.glue(
    "core.physical",
    "Physical rolls",
    "Attack rolls and checks of STR, DEX or CON are physical. Damage rolls never are.",
)
_PHYSICAL_ABILITIES = ("str", "dex", "con")
_NEEDED = {"easy": Grade.C, "moderate": Grade.B, "hard": Grade.A}
_SAVES = {"magic": "int", "poison": "con", "endurance": "con"}

Leaning = Literal["advantage", "disadvantage"]


class MakeCheck(Command):
    """Make an ability check."""

    character: Id | None = None
    ability: Id
    modifier: int = Field(0, ge=-20, le=20)
    edge: Leaning | None = None
    difficulty: Literal["easy", "moderate", "hard"] = "easy"


class Save(Command):
    """Make a saving throw."""

    character: Id | None = None
    against: Literal["magic", "poison", "endurance"]
    modifier: int = Field(0, ge=-20, le=20)


class Reaction(Command):
    """See how a stranger takes to the character."""

    character: Id | None = None
    modifier: int = Field(0, ge=-20, le=20)


@changes_nothing
class TaskJudged(Event, tag="task_judged", frozen=True):
    """Whether a check was good enough for a task's difficulty."""

    character: Ref
    difficulty: str
    needed: Grade
    passed: bool

    def sentence(self) -> str:
        verdict = "is good enough" if self.passed else "falls short"
        takes = f"A {self.difficulty} task takes grade {self.needed.value}"
        return f"{takes}, so {self.character.name} {verdict}."


class Edge(Struct, frozen=True):
    """Why a d20 is rolled twice, if it is."""

    sign: int = 0
    reasons: tuple[str, ...] = ()

    @property
    def dice(self) -> Dice:
        return Dice(2 if self.sign else 1, 20)

    def natural(self, faces: Faces, *, low_is_better: bool = False) -> int:
        return min(faces) if (self.sign > 0) == low_is_better else max(faces)

    @property
    def note(self) -> str | None:
        if not self.sign:
            return None
        name = "advantage" if self.sign > 0 else "disadvantage"
        return f"{name}: {', '.join(self.reasons)}" if self.reasons else name


def burdens(play: Play, character: Character) -> tuple[str, ...]:
    conditions = [each.name for each in entries_on(play.state, character).values() if each.burden]
    return (*filter(None, (burden(character) for burden in play.preset.burdens)), *conditions)


def physical_edge(
    play: Play, character: Character, *, advantage: bool = False, disadvantage: bool = False
) -> Edge:
    reasons = burdens(play, character)
    return Edge(advantage - (disadvantage or bool(reasons)), reasons)


def edge_of(play: Play, character: Character, check: Check) -> Edge:
    if check.ability not in _PHYSICAL_ABILITIES:
        return Edge(check.advantage - check.disadvantage)
    return physical_edge(
        play, character, advantage=check.advantage, disadvantage=check.disadvantage
    )


def passes(play: Play, character: Character, ability: str, purpose: str) -> bool:
    return play.preset.check(play, character, Check(ability, purpose)).passed


def manages(play: Play, character: Character, task: str, check: Check) -> bool:
    """Try a task by the game's own roll for it, or else by this check."""
    if roll := play.preset.tasks.get(task):
        return roll(play, character, check)
    return play.preset.check(play, character, check).passed


def resists(play: Play, character: Character, ability: str, condition: str) -> bool:
    """Save against a condition that this score resists."""
    if play.preset.save:
        return saves(play, character, "poison" if ability == "con" else "magic")
    return passes(play, character, ability, f"save against being {condition}")


def saves(play: Play, character: Character, against: str, modifier: int = 0) -> bool:
    if play.preset.save:
        return play.preset.save(play, character, against, modifier)
    check = Check(_SAVES[against], f"save against {against}", modifier)
    return play.preset.check(play, character, check).passed


def checker(play: Play, wanted: str | None) -> Character:
    character = acting_character(play, wanted)
    if character.dead:
        raise Refused(ABILITY_CHECK, f"{character.name} is dead")
    require_standing(play, character)
    return character


def ability_of(character: Character, wanted: str) -> str:
    if wanted.lower() not in character.scores:
        raise Invalid(
            f"The ability must be one of {', '.join(character.scores).upper()}",
            arguments=["ability"],
        )
    return wanted.lower()


def abilities(character: Character) -> Choices:
    return {ability: ability.upper() for ability in character.score_names}


def _offers(state: State, character: Character) -> Iterator[Offer]:
    yield Offer("Make a check", choices={"ability": abilities(character)})


_check_offers = for_each_character(_offers)


@decides(
    "check",
    MakeCheck,
    ABILITY_CHECK,
    title="Make a check",
    rolls=True,
    offers=_check_offers,
    section="character",
    main=True,
)
def check(play: Play, command: MakeCheck) -> None:
    character, needed = checker(play, command.character), _NEEDED[command.difficulty]
    asked = Check(
        ability_of(character, command.ability),
        "check",
        command.modifier,
        advantage=command.edge == "advantage",
        disadvantage=command.edge == "disadvantage",
        graded=True,
    )
    grade = play.preset.check(play, character, asked)
    play.foretell("check", "passes" if grade.reaches(needed) else None)
    play.foretell("grade", f"grade {grade.value}")
    if needed is not Grade.C:
        judged = (character.ref, command.difficulty, needed, grade.reaches(needed))
        play.emit(TaskJudged(*judged, rule=DIFFICULTY))


_save_offers = once_per_character("Make a save")
_reaction_offers = once_per_character("Roll for a stranger's reaction")


@decides(
    "save", Save, SAVE, title="Make a save", rolls=True, offers=_save_offers, section="character"
)
def save(play: Play, command: Save) -> None:
    saved = saves(play, checker(play, command.character), command.against, command.modifier)
    play.foretell("save", "saves" if saved else None)


@decides(
    "reaction",
    Reaction,
    REACTION,
    title="Roll for a reaction",
    rolls=True,
    offers=_reaction_offers,
    section="character",
)
def reaction(play: Play, command: Reaction) -> None:
    character = checker(play, command.character)
    asked = Check("cha", "check for a reaction", command.modifier)
    passed = play.preset.check(play, character, asked).passed
    play.foretell("reaction", "goes well" if passed else None)
    how = "well" if passed else "badly"
    ask_referee(play, f"{character.name} comes across {how}. What is the reaction?", REACTION)
