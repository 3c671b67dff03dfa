"""The gifts of dwarves and half-elves, which are moves of their own."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.core.lookup import acting_character, for_each_character, once_per_character
from rollbook.domain.core.prompts.narration import ask_referee
from rollbook.domain.core.turns import require_peace, require_ready
from rollbook.domain.errors import Refused
from rollbook.domain.games.pool.abilities import can, require_ability
from rollbook.domain.games.pool.dice import dice_in_words, skill_label, skill_named, trainable
from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, Ref, State

RULEBOOK = Rulebook()
STONECUNNING = RULEBOOK.rule(
    "pool.kin.dwarf",
    "Dwarves",
    "A dwarf has 2 dice for Crafts skills. Stonecunning lets them feel rooms and hollows that are "
    "hidden behind stone.",
    "The referee says what they sense.",
)
VERSATILE = RULEBOOK.rule(
    "pool.kin.half_elf",
    "Half-elves",
    "A half-elf has 2 dice for Social skills. Being Versatile, they can put 2 more dice into any "
    "skill after a night's rest, until the next.",
    "The two can go to different skills, and past the cap of 4.",
)
BORROWED_DICE = 2


class Stonecunning(Command):
    """Feel for rooms and hollows behind the stone."""

    character: Id | None = None


class Versatile(Command):
    """Add dice to any skill, until the next night's rest."""

    character: Id | None = None
    skill: Id
    dice: int | None = Field(
        None, ge=1, le=BORROWED_DICE, description="All that are left, if not given"
    )


class SkillBorrowed(Event, tag="skill_borrowed", frozen=True):
    """A character adds dice to a skill for the day."""

    character: Ref
    key: str
    skill: str
    dice: int

    def reduce(self, state: State) -> Changes:
        yield Change(
            (*state.characters[self.character.id].path, "borrowed_skills", self.key), self.dice
        )

    def sentence(self) -> str:
        return f"{self.character.name} adds {dice_in_words(self.dice)} to {self.skill} for today."


class BorrowingEnded(Event, tag="borrowing_ended", frozen=True):
    """A character can borrow a skill again."""

    character: Ref

    def reduce(self, state: State) -> Changes:
        return update(state.characters[self.character.id], borrowed_skills={})

    def sentence(self) -> str:
        return f"{self.character.name} can be Versatile afresh."


def _dice_to_borrow(character: Character) -> int:
    return (
        BORROWED_DICE - sum(character.borrowed_skills.values())
        if can(character, "Versatile")
        else 0
    )


def forget_borrowed_skills(play: Play, character: Character) -> None:
    if character.borrowed_skills:
        play.emit(BorrowingEnded(character.ref, rule=VERSATILE))


@decides(
    "stonecunning",
    Stonecunning,
    STONECUNNING,
    offers=once_per_character("Feel the stone"),
    section="explore",
)
def stonecunning(play: Play, command: Stonecunning) -> None:
    character = acting_character(play, command.character)
    require_ability(character, "Stonecunning", STONECUNNING)
    require_ready(play, character)
    ask_referee(play, f"What does {character.name} sense behind the stone?", STONECUNNING)


def _offers(state: State, character: Character) -> Iterator[Offer]:
    if (left := _dice_to_borrow(character)) > 0:
        skills = {key: name for key, (name, _) in trainable(state).items()}
        yield Offer(
            "Be Versatile in a skill for today", {}, {"skill": skills}, {"dice": {"maximum": left}}
        )


@decides("versatile", Versatile, VERSATILE, offers=for_each_character(_offers), section="character")
def versatile(play: Play, command: Versatile) -> None:
    character = acting_character(play, command.character)
    require_ability(character, "Versatile", VERSATILE)
    key, left = skill_named(play.state, command.skill), _dice_to_borrow(character)
    if left < (command.dice or 1):
        raise Refused(
            VERSATILE, f"{character.name} has {max(0, left)} dice to place until a night's rest"
        )
    require_ready(play, character)
    require_peace(play, character.group, VERSATILE)
    dice = character.borrowed_skills.get(key, 0) + (command.dice or left)
    play.emit(SkillBorrowed(character.ref, key, skill_label(play.state, key), dice, rule=VERSATILE))
