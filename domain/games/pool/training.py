"""Placing skill dice, and gaining levels."""

from collections.abc import Iterator

from msgspec import UNSET
from pydantic import Field

from rollbook.domain.content.content import pick
from rollbook.domain.content.entries import CharacterClass
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import plain
from rollbook.domain.core.creatures.hit_points import set_hp
from rollbook.domain.core.creatures.levels import LevelGained
from rollbook.domain.core.lookup import acting_character, for_each_character, now
from rollbook.domain.core.turns import require_peace
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.games.pool.abilities import can
from rollbook.domain.games.pool.dice import dice_in_words, skill_named, trainable
from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import MOST, Character, Dice, Ref, State

RULEBOOK = Rulebook()
SKILLS = RULEBOOK.rule(
    "pool.skills",
    "Skills",
    "A skill runs from 1 die for a novice to 5 for a master, and a new character can have no more "
    "than 4 in any. Dice from a kin or class must stay in their domain; free ones go anywhere.",
    "Dice can be kept and placed later. From a character's first turn, a skill can go up to 5.",
)
MULTICLASS = RULEBOOK.rule(
    "pool.multiclass",
    "Later levels",
    "A new level can be taken in another class, for its hit die and one of its lesser abilities. "
    "Only the first class gives its core ability.",
    "The referee awards levels. Each adds a roll of the hit die to maximum hit points.",
)
CAP = 4
MASTER = 5
FREE = "free"
TOP_LEVEL = 100


class Train(Command):
    """Put unspent dice into a skill."""

    character: Id | None = None
    skill: Id
    dice: int = Field(1, ge=1, le=20)


class LevelUp(Command):
    """Award a level."""

    character: Id
    playbook: Id | None = Field(None, title="Class", description="Their own, if not given")
    ability: Id | None = Field(None, description="One of another class's lesser abilities")
    roll_ability: bool = Field(False, title="Roll for the ability")


class Trained(Event, tag="trained", frozen=True):
    """A character puts dice into a skill."""

    character: Ref
    key: str
    skill: str
    dice: int
    unspent: dict[str, int]

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        yield Change((*character.path, "skills", self.key), self.dice)
        yield from update(character, skill_dice=self.unspent)

    def sentence(self) -> str:
        return f"{self.character.name} now has {dice_in_words(self.dice)} in {self.skill}."


class FreeDiceCounted(Event, tag="free_dice_counted", frozen=True):
    """How many dice a character has left to put into skills."""

    character: Ref
    dice: int

    def reduce(self, state: State) -> Changes:
        yield Change((*state.characters[self.character.id].path, "skill_dice", FREE), self.dice)

    def sentence(self) -> str:
        return f"{self.character.name} has {dice_in_words(self.dice)} left to put into skills."


def _cap(character: Character) -> int:
    return CAP if character.fresh else MASTER


def dice_for(state: State, character: Character, key: str) -> int:
    """How many more dice could go into a skill."""
    unspent = character.skill_dice.get(trainable(state)[key][1], 0) + character.skill_dice.get(
        FREE, 0
    )
    return min(unspent, _cap(character) - character.skills.get(key, 0))


def place_dice(play: Play, character: Character, key: str, dice: int) -> None:
    character = now(play, character)
    (name, domain), unspent = trainable(play.state)[key], dict(character.skill_dice)
    own = min(dice, unspent.get(domain, 0))
    unspent |= {domain: unspent.get(domain, 0) - own, FREE: unspent.get(FREE, 0) - (dice - own)}
    total, unspent = (
        character.skills.get(key, 0) + dice,
        {each: n for each, n in unspent.items() if n},
    )
    play.emit(Trained(character.ref, key, name, total, unspent, rule=SKILLS))


def _train_offers(state: State, character: Character) -> Iterator[Offer]:
    if unspent := sum(character.skill_dice.values()):
        skills = {
            key: f"{name} ({domain})"
            for key, (name, domain) in trainable(state).items()
            if dice_for(state, character, key) > 0
        }
        yield Offer(
            f"Place a skill die, of {unspent} left",
            {"dice": 1},
            {"skill": skills},
            main=character.fresh,
        )


@decides(
    "train", Train, SKILLS, offers=for_each_character(_train_offers), section="character", main=True
)
def train(play: Play, command: Train) -> None:
    character, key = (
        acting_character(play, command.character),
        skill_named(play.state, command.skill),
    )
    name = trainable(play.state)[key][0]
    if character.skills.get(key, 0) + command.dice > _cap(character):
        when = " before the character's first turn" * character.fresh
        raise Refused(SKILLS, f"No skill can be given more than {_cap(character)} dice{when}")
    if command.dice > dice_for(play.state, character, key):
        raise Refused(SKILLS, f"{character.name} has too few dice that can go into {name}")
    require_peace(play, character.group, SKILLS)
    place_dice(play, character, key, command.dice)


def lesser_ability(calling: CharacterClass, wanted: str) -> str:
    for ability in calling.abilities:
        if plain(ability) == plain(wanted):
            return ability
    raise Invalid(f"A {calling.name}'s abilities are {', '.join(calling.abilities) or 'none'}")


def roll_ability(play: Play, name: str, among: list[str]) -> str:
    """One of these abilities, on a die with a face for each."""
    if len(among) == 1:
        return among[0]
    return play.roll(Dice(1, len(among)), f"{name}'s ability", lambda faces: among[faces[0] - 1])


def _level_offers(state: State, character: Character) -> Iterator[Offer]:
    for key, calling in content_of(state).classes.items():
        own = plain(character.playbook or "") == key
        new = {each: each for each in calling.abilities if not (own or can(character, each))}
        yield Offer(
            f"Award a level as {calling.name}",
            {"playbook": key} | ({} if new else {"roll_ability": False}),
            {"ability": new},
        )


@decides(
    "level_up",
    LevelUp,
    MULTICLASS,
    rolls=True,
    referee_only=True,
    offers=for_each_character(_level_offers),
    section="character",
)
def level_up(play: Play, command: LevelUp) -> None:
    character, classes = acting_character(play, command.character), content_of(play.state).classes
    calling = pick("playbook", classes, command.playbook or character.playbook or "")
    ability = command.ability and lesser_ability(calling, command.ability)
    if character.dead or character.follower or character.level >= TOP_LEVEL:
        raise Refused(MULTICLASS, f"{character.name} can gain no level")
    if ability and can(character, ability):
        raise Refused(MULTICLASS, f"{character.name} has {ability} already")
    own = plain(calling.name) == plain(character.playbook or "")
    lacking = [each for each in calling.abilities if not can(character, each)]
    if command.roll_ability and ability:
        raise Invalid("Choose the ability or roll for it, not both")
    if command.roll_ability and not lacking:
        raise Refused(MULTICLASS, f"{character.name} has every ability of a {calling.name}")
    wanted = ability or command.roll_ability
    play.require(
        not (wanted and own), MULTICLASS, "Only a level in another class brings an ability"
    )
    if command.roll_ability:
        ability = roll_ability(play, character.name, lacking)
    play.emit(LevelGained(character.ref, character.level + 1, None, ability, rule=MULTICLASS))
    if character.hp is UNSET:
        return
    gained = play.roll_die(calling.hit_die, f"{character.name}'s hit points")
    hp, most = (min(MOST, (each or 0) + gained) for each in (character.hp, character.max_hp))
    set_hp(play, character, hp if character.hp else 0, most, MULTICLASS)
