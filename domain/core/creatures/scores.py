"""Ability scores: rolling them, and the bonus that they give."""

from dataclasses import dataclass

from rollbook.domain.kernel.face_readers import FaceReader
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, Dice

SIX_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
STAND_INS = {"con": "str", "int": "wil", "wis": "wil", "cha": "wil"}
"""For a character who has only STR, DEX and WIL."""

# The id names the text that the rule comes from. Stonehell, Hexagram and their mechanics share it.
RULEBOOK = Rulebook()
BONUS = RULEBOOK.rule(
    "stonehell.bonus",
    "Bonuses",
    "A score of 13 is worth +1, 16 is worth +2, and 18 is worth +3. STR helps melee attacks and "
    "their damage, DEX missiles, CON hit points, INT spells, WIS miracles, and CHA the attacks "
    "of minions. No bonus improves AC.",
    "A low score has no penalty.",
)


@dataclass(frozen=True)
class _BestThree(FaceReader):
    def __call__(self, faces: Faces) -> int:
        return sum(faces[-3:])


def bonus(score: int) -> int:
    return (score >= 13) + (score >= 16) + (score >= 18)


def bonus_of(character: Character, ability: str) -> int:
    own = STAND_INS.get(ability, ability) if "wil" in character.scores else ability
    return bonus(character.score(own))


def roll_score(play: Play, name: str, ability: str, dice: int = 3) -> int:
    return play.roll(Dice(dice, 6), f"{name}'s {ability.upper()}", _BestThree())
