"""Hexagram's characters, which the sources leave undefined."""

from msgspec.structs import replace

from rollbook.domain.content.entries import UNARMOURED, USUAL_LOCATIONS
from rollbook.domain.core.items.inventory import slots_for
from rollbook.domain.core.lookup import for_each_group, groups_to_join
from rollbook.domain.core.party.creation import (
    NewCharacter,
    blank,
    from_playbook,
    playbook_offers,
    playbook_or_first,
    welcome,
)
from rollbook.domain.kernel.moves import Id, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Load, Recovery
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.defence import classic
from rollbook.domain.mechanics.magic.spellbook import refresh_spells
from rollbook.domain.mechanics.mettle.boxes import heavy_piece, protection_at, with_boxes
from rollbook.domain.mechanics.mettle.mending import RECOVER, recover_mettle
from rollbook.domain.state import Character, State

RULEBOOK = Rulebook()
HEXAGRAM = RULEBOOK.glue(
    "preset.hexagram",
    "Hexagram",
    "Boxes of mettle on each part of the body stand in for hit points. Checks and attacks are "
    "graded, foes are met with active defence, and spells can go badly wrong. Scores are 3d6 in "
    "order, and every weapon deals 1d6.",
)


class CreateCharacter(NewCharacter):
    """Make a character, with 3d6 for each score. For other scores, type one in from paper."""

    playbook: Id | None = None


@decides(
    "create_character",
    CreateCharacter,
    HEXAGRAM,
    title="Make a character",
    rolls=True,
    offers=for_each_group(playbook_offers, groups_to_join),
    section="character",
)
def create_character(play: Play, command: CreateCharacter) -> None:
    playbook = playbook_or_first(play.state, command.playbook)
    character = from_playbook(play, blank(play, command), playbook)
    if heavy_piece(character):  # Whether armour is worth its burden is for the player to say.
        items = character.items.items()
        character = replace(
            character, items={k: replace(i, held=None) if i.held == "worn" else i for k, i in items}
        )
    welcome(play, adopt(play.state, character), HEXAGRAM)


def adopt(state: State, character: Character) -> Character:
    return with_boxes(character)


def armour_class(character: Character) -> int:
    """For a table whose foes roll to hit. Each piece counts by how often its place is hit."""
    pieces = sum(protection_at(character, place) for place in USUAL_LOCATIONS) // 3
    suit = classic.base_ac(character) - UNARMOURED
    return classic.armour_class(character) + max(0, pieces - suit)


def load(character: Character) -> Load:
    return Load(slots_for(character.items.values()), character.score("str"))


def recover(play: Play, character: Character, recovery: Recovery) -> None:
    refresh_spells(play, character)
    recover_mettle(play, character, RECOVER)
