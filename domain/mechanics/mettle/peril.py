"""Peril: what happens when there is no box left to mark."""

from typing import Literal, cast

from msgspec.structs import replace

from rollbook.domain.content.content import STANDARD_PERILS
from rollbook.domain.content.loading import content_of
from rollbook.domain.core.combat.attacks import ARMS
from rollbook.domain.core.creatures.characters import set_status
from rollbook.domain.core.lookup import members
from rollbook.domain.core.prompts.narration import ask_referee
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.face_readers import Row
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.procedures.effects import Scope, befall, may_go_on
from rollbook.domain.mechanics.procedures.outcomes import OutcomeRolled
from rollbook.domain.state import Character, Dice, Group, Injury, Location, Ref, State

RULEBOOK = Rulebook()
PERIL = RULEBOOK.rule(
    "mettle.peril",
    "Peril",
    "When damage finds no box, roll a d6: 1 is a messy death, 2 or 3 bleeding, 4 or 5 a fracture, "
    "and 6 a sprain. There is no other save against death.",
    "It is rolled once, however much damage is left over. House rules can change the faces, and "
    "add perils of their own.",
)
DEATH = RULEBOOK.rule(
    "mettle.death",
    "A messy death",
    "A 1 on the peril die kills. A gentler table leaves the character dying until the fight is "
    "over, when only a miracle can save them.",
    "The referee grants miracles, and says how long anyone lingers outside a fight.",
    phrases={"dead": "dies of a mortal wound", "dying": "is dying of a mortal wound"},
)
BLEEDING = RULEBOOK.rule(
    "mettle.bleeding",
    "Bleeding, with mettle",
    "One bleeding wound does nothing yet. A second, anywhere on the body, is death.",
    "It lasts until the character recovers in a haven.",
    phrases={"dead": "bleeds to death"},
)
SPRAIN = RULEBOOK.rule(
    "mettle.sprain",
    "Sprains",
    "A sprain disables a part as a fracture does, but one dungeon turn of rest mends it.",
    "A rest for fatigue will do. A sprain is not trauma.",
)
MESSY_DEATH = TableOption(
    "messy_death",
    "What a 1 on the peril die does",
    DEATH,
    {"dead": "Kills at once", "dying": "Kills when the fight ends, short of a miracle"},
)

Peril = Literal["death", "bleeding", "fracture", "sprain"]
_RULES = {"bleeding": BLEEDING, "fracture": ARMS, "sprain": SPRAIN}


@changes_nothing
class PerilRolled(Event, tag="peril_rolled", frozen=True):
    """A character in peril rolls for what befalls them."""

    character: Ref
    face: int
    peril: Peril

    def sentence(self) -> str:
        return f"{self.character.name} is in peril, and rolls {self.face}: {self.peril}."


class Injured(Event, tag="injured", frozen=True):
    """A character suffers an injury."""

    character: Ref
    injury: Injury
    trauma: int

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        return update(character, injuries=(*character.injuries, self.injury), trauma=self.trauma)

    def sentence(self) -> str:
        return f"{self.character.name} is injured: {injury_in_words(self.injury)}."


class ArmNamed(Event, tag="arm_named", frozen=True):
    """Which arm a character's injuries have disabled."""

    character: Ref
    injuries: tuple[Injury, ...]
    arm: str

    def reduce(self, state: State) -> Changes:
        return update(state.characters[self.character.id], injuries=self.injuries)

    def sentence(self) -> str:
        return f"{self.character.name} cannot use their {self.arm} arm."


def face_peril(play: Play, character: Character, location: Location) -> None:
    play.befalls("peril")
    content, purpose = content_of(play.state), f"{character.name}'s peril"
    faces = tuple(content.mettle.peril)
    peril = play.roll(Dice(1, len(faces)), purpose, Row(faces))
    if peril in STANDARD_PERILS:
        _suffer(play, character, cast(Peril, peril), location)
    elif may_go_on(play):
        result = content.results[peril]
        play.befalls(result.name)
        play.emit(
            OutcomeRolled(
                title="Peril",
                character=character.ref,
                total=play.shown[0],
                working=f"1d{len(faces)}",
                text=result.text,
                rule=PERIL,
            )
        )
        befall(play, result, Scope(PERIL, purpose, character.group, character.id))


def _suffer(play: Play, character: Character, peril: Peril, location: Location) -> None:
    play.emit(PerilRolled(character.ref, play.shown[0], peril, rule=PERIL))
    bled_out = peril == "bleeding" and any(each.kind == peril for each in character.injuries)
    if peril != "death" and not bled_out:
        play.befalls(peril)
    if bled_out:
        set_status(play, character, "dead", BLEEDING)
    elif peril == "death":
        _die(play, character)
    elif not any((each.kind, each.location) == (peril, location) for each in character.injuries):
        trauma = character.trauma + (peril != "sprain")
        play.emit(Injured(character.ref, Injury(peril, location), trauma, rule=_RULES[peril]))
        if peril != "bleeding":
            _ask_what_it_prevents(play, character, peril, location)


def _die(play: Play, character: Character) -> None:
    if MESSY_DEATH.of(play.state) == "dead":
        set_status(play, character, "dead", DEATH)
    elif character.status != "dying":
        set_status(play, character, "dying", DEATH)
        if character.group not in play.state.combat.fights:
            options = {"dead": "They die", "standing": "A miracle saves them"}
            play.ask(
                None,
                f"{character.name} is dying. How does it end?",
                Lingering(character.id),
                options,
                rule=DEATH,
            )


class Lingering(Step, frozen=True):
    name = "mettle.dying"
    character: str

    def resume(self, play: Play, reply: Reply) -> None:
        character = play.state.characters[self.character]
        set_status(play, character, "dead" if reply.option == "dead" else "standing", DEATH)

    def moot(self, state: State) -> bool:
        return state.characters[self.character].status != "dying"


def waking(state: State, character: Character) -> str:
    if character.status != "dying":
        return "Any healing wakes them, and so does recovering in a safe place."
    fighting = character.group in state.combat.fights
    end = "They die when the fight ends." if fighting else "The referee says how it ends."
    return f"Healing is no help: only a miracle from the referee can save them. {end}"


def the_dying_die(play: Play, group: Group) -> None:
    for character in members(play.state, group.id):
        if character.status == "dying":
            set_status(play, character, "dead", DEATH)


def _ask_what_it_prevents(play: Play, character: Character, kind: str, location: Location) -> None:
    if location != "arms":
        ask_referee(play, f"What does the {kind} to {character.name}'s {location} prevent?", ARMS)
        return
    options = {"weapon": "The weapon arm", "shield": "The shield arm"}
    question = f"Which of {character.name}'s arms has the {kind}?"
    play.ask(
        None, question, WhichArm(character.id, kind), options, rule=ARMS, holds=(character.id,)
    )


class WhichArm(Step, frozen=True):
    name = "mettle.which_arm"
    character: str
    kind: str

    def _is_it(self, injury: Injury) -> bool:
        return (injury.kind, injury.location, injury.arm) == (self.kind, "arms", None)

    def resume(self, play: Play, reply: Reply) -> None:
        character = play.state.characters[self.character]
        arm = "weapon" if reply.option == "weapon" else "shield"
        injuries = tuple(replace(i, arm=arm) if self._is_it(i) else i for i in character.injuries)
        play.emit(ArmNamed(character.ref, injuries, arm, rule=ARMS))

    def moot(self, state: State) -> bool:
        character = state.characters[self.character]
        return character.dead or not any(map(self._is_it, character.injuries))


def injury_in_words(injury: Injury) -> str:
    return f"{injury.kind} ({injury.location})"
