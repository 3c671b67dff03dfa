"""Making a character, and their saves."""

from msgspec.structs import replace

from rollbook.domain.core.creatures.scores import STAND_INS
from rollbook.domain.core.lookup import for_each_group, groups_to_join
from rollbook.domain.core.party.creation import (
    NewCharacter,
    blank,
    from_playbook,
    playbook_offers,
    playbook_or_first,
    welcome,
)
from rollbook.domain.games.odd.damage import HP_THEN_STR
from rollbook.domain.kernel.moves import Id, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Check, Grade
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.checks.graded import check_in_table_style
from rollbook.domain.state import Character, State

RULEBOOK = Rulebook()
CREATE = RULEBOOK.rule(
    "odd.create",
    "A character in Odd",
    "Roll 3d6 for each of STR, DEX and WIL, and then a d6 for hit points. Most weapons deal a d6 "
    "or a d8, and armour stops 1.",
    "The starting kits are ours.",
)
SAVE = RULEBOOK.rule(
    "odd.save",
    "Saves in Odd",
    "A d20 that is no higher than the score passes. A 1 always does, and a 20 never.",
    "Where another rule asks for CON, STR is used, and WIL for INT, WIS or CHA.",
)
ABILITIES = ("str", "dex", "wil")


class CreateCharacter(NewCharacter):
    """Make a character, with 3d6 for each score and a d6 of hit points."""

    playbook: Id | None = None


@decides(
    "create_character",
    CreateCharacter,
    CREATE,
    title="Make a character",
    rolls=True,
    offers=for_each_group(playbook_offers, groups_to_join),
    section="character",
)
def create_character(play: Play, command: CreateCharacter) -> None:
    playbook = playbook_or_first(play.state, command.playbook)
    character = from_playbook(play, blank(play, command), playbook)
    if play.preset.hit_points != "none":
        hp = play.roll_die(playbook.hit_die, f"{character.name}'s hit points")
        character = replace(character, hp=hp, max_hp=hp)
    welcome(play, play.preset.adopt(play.state, character), CREATE)


def adopt(state: State, character: Character) -> Character:
    return replace(character, harm_model=HP_THEN_STR, full_scores=character.scores)


def save(play: Play, character: Character, check: Check) -> Grade:
    ability, purpose = STAND_INS.get(check.ability, check.ability), check.purpose
    return check_in_table_style(
        play,
        character,
        replace(check, ability=ability, purpose=purpose.replace("check", "save", 1)),
        SAVE,
    )
