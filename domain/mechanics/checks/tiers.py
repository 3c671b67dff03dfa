"""Rolls with three outcomes: success, a mixed result, or worse."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rollbook.domain.core.creatures.checks import abilities, ability_of, checker
from rollbook.domain.core.creatures.scores import bonus
from rollbook.domain.core.lookup import for_each_character
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import summed
from rollbook.domain.state import Character, Dice, Ref, State

RULEBOOK = Rulebook()
THREE_TIER = RULEBOOK.rule(
    "check.three_tier",
    "A d20 with three outcomes",
    "A d20 and a bonus succeed from 19, give a mixed result from 10, and otherwise make it worse.",
    "A natural 20 always succeeds, and a natural 1 is always the worst.",
)
TWO_DICE = RULEBOOK.rule(
    "check.2d6",
    "2d6 with three outcomes",
    "2d6 and a bonus succeed from 10, give a mixed result from 7, and otherwise make it worse.",
)

Tier = Literal["worse", "mixed", "success"]


class Gamble(Command):
    """Make a roll that can succeed, succeed at a price, or make things worse."""

    character: Id | None = None
    dice: Literal["d20", "2d6"] = "d20"
    ability: Id | None = Field(None, description="Adds its bonus")
    modifier: int = Field(0, ge=-20, le=20)


_TIERS = {"success": "a success", "mixed": "a mixed result", "worse": "things get worse"}


@changes_nothing
class Gambled(Event, tag="gambled", frozen=True):
    """A character's roll, and the tier of outcome that it reaches."""

    character: Ref
    purpose: str
    faces: tuple[int, ...]
    bonus: int
    tier: Tier

    def sentence(self) -> str:
        working = summed(self.faces, (("", self.bonus),))
        working += ", a natural" if self.faces in ((1,), (20,)) else ""
        return f"{self.character.name}'s {self.purpose} comes to {working}: {_TIERS[self.tier]}."


def roll_tier(play: Play, character: Character, dice: str, plus: int, purpose: str) -> Tier:
    d20 = dice == "d20"
    mixed, success = (10, 19) if d20 else (7, 10)

    def read(faces: Faces) -> Tier:
        if d20 and faces[0] in (1, 20):
            return "worse" if faces[0] == 1 else "success"
        total = sum(faces) + plus
        return "success" if total >= success else "mixed" if total >= mixed else "worse"

    tier = play.roll(Dice(1, 20) if d20 else Dice(2, 6), f"{character.name}'s {purpose}", read)
    cited = THREE_TIER if d20 else TWO_DICE
    play.emit(Gambled(character.ref, purpose, play.shown, plus, tier, rule=cited))
    return tier


def _offers(state: State, character: Character) -> Iterator[Offer]:
    yield Offer("Make a roll with three outcomes", choices={"ability": abilities(character)})


@decides(
    "gamble",
    Gamble,
    THREE_TIER,
    rolls=True,
    offers=for_each_character(_offers),
    section="character",
)
def gamble(play: Play, command: Gamble) -> None:
    character = checker(play, command.character)
    score = character.score(ability_of(character, command.ability)) if command.ability else 0
    tier = roll_tier(play, character, command.dice, bonus(score) + command.modifier, "gamble")
    play.foretell("tier", tier)
