"""Rolling a pool, and the dice that go into one."""

from dataclasses import dataclass
from typing import NamedTuple

from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for
from rollbook.domain.errors import Invalid, excerpt
from rollbook.domain.kernel.face_readers import FaceReader
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, Dice, State, Wound

RULEBOOK = Rulebook()
CHECK = RULEBOOK.rule(
    "pool.check",
    "Pool checks",
    "Roll a d6 for each attribute die, skill die and bonus. Every 4, 5 or 6 is a success, and "
    "the check needs as many as its target number: 1 is easy and 7 all but impossible.",
    "The referee sets the target, and says which skill goes with which attribute. Where another "
    "rule calls for a check, such as forcing a door, the target is 2.",
)
RULEBOOK.rule(
    "pool.attribute_dice",
    "Attribute dice",
    "Every full 3 points of a score give one die.",
    "The sheet shows both, because hit points, slots and wounds go by the score.",
)
DOMAINS = RULEBOOK.rule(
    "pool.domains",
    "Domains in place of skills",
    "A table may rate the six domains, and not the skills within them.",
    "The dice and the cap are the same.",
)
WOUND = RULEBOOK.rule(
    "pool.wound",
    "Wounds",
    "A minor wound fills 1 slot and takes 1 die from rolls of STR, a major one fills 3 and takes "
    "2, and a dire one fills 5 and takes 3.",
    "They add up, count for melee attacks, and leave the score itself alone.",
)
SKILLS_OR_DOMAINS = TableOption(
    "pool_skills",
    "What skill dice are put in",
    DOMAINS,
    {"skills": "Single skills", "domains": "Whole domains"},
)
WOUND_SLOTS = {"minor": 1, "major": 3, "dire": 5}
WOUND_DICE = {"minor": 1, "major": 2, "dire": 3}
SUCCESS = 4
CRITICAL_SIXES = 3

Parts = tuple[tuple[str, int], ...]
"""The dice of a pool, by where they come from."""


class Tally(NamedTuple):
    successes: int
    sixes: int


@dataclass(frozen=True)
class Successes(FaceReader):
    """Reads a pool as its number of successes, counting no further than the rule cares."""

    alike = (range(1, SUCCESS), range(SUCCESS, 6), range(6, 7))
    better = "high"
    enough: int
    sixes: int = 0

    def __call__(self, faces: Faces) -> Tally:
        found = tally(faces)
        return Tally(min(found.successes, self.enough), min(found.sixes, self.sixes))


class Pool(NamedTuple):
    faces: Faces
    might: Faces

    @property
    def tally(self) -> Tally:
        return tally(self.faces + self.might)


def tally(faces: Faces) -> Tally:
    return Tally(sum(face >= SUCCESS for face in faces), faces.count(6))


def size(parts: Parts) -> int:
    return min(200, max(0, sum(dice for _, dice in parts)))


def roll_pool(
    play: Play, dice: int, purpose: str, read: Successes, might: int = 0, *, hidden: bool = False
) -> Pool:
    play.roll(Dice(dice, 6), purpose, read, hidden=hidden)
    faces = play.shown
    # Each Might die that succeeds is spent, so all of those are counted.
    play.roll(Dice(might, 6), f"{purpose}, Might", Successes(might, read.sixes))
    return Pool(faces, play.shown)


def attribute_dice(character: Character, ability: str) -> int:
    return character.score(ability) // 3


def wound_penalty(wounds: tuple[Wound, ...]) -> int:
    return sum(WOUND_DICE[wound.severity] for wound in wounds)


def attribute_parts(character: Character, ability: str) -> Parts:
    wounds = wound_penalty(character.wounds) if ability == "str" else 0
    return (ability.upper(), attribute_dice(character, ability)), ("wounds", -wounds)


def trainable(state: State) -> dict[str, tuple[str, str]]:
    """The name and domain of everything that can have skill dice here, by its key."""
    content = content_of(state)
    if SKILLS_OR_DOMAINS.of(state) == "skills":
        return content.skills
    return {key_for(key): (each.name, key_for(key)) for key, each in content.domains.items()}


def skill_named(state: State, wanted: str) -> str:
    """Find a skill by name. Where whole domains are rated, a skill stands for its domain."""
    key, skills = key_for(wanted), content_of(state).skills
    if key in trainable(state):
        return key
    if key in skills:
        return skills[key][1]
    raise Invalid(f"There is no skill {excerpt(wanted)} at this table")


def rating(state: State, character: Character, key: str) -> int:
    """A character's dice in a skill.

    A table may change pool_skills midway, so dice in a domain and in its skills both count.
    """
    skills = content_of(state).skills
    related = (
        [skills[key][1]] if key in skills else [each for each in skills if skills[each][1] == key]
    )
    return max(
        character.skills.get(each, 0) + character.borrowed_skills.get(each, 0)
        for each in (key, *related)
    )


def skill_label(state: State, key: str) -> str:
    content = content_of(state)
    domains = {key_for(name): each.name for name, each in content.domains.items()}
    return (
        content.skills[key][0] if key in content.skills else domains.get(key, key.replace("_", " "))
    )


def successes_in_words(count: int) -> str:
    return f"{count} success{'' if count == 1 else 'es'}"


def dice_in_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count or 'no'} dice"
