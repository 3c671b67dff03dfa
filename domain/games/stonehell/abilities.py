"""What ability scores allow."""

from rollbook.domain.content.entries import UNARMOURED
from rollbook.domain.core.conditions import has
from rollbook.domain.core.items.equipment import best_protection
from rollbook.domain.core.items.inventory import INNATE, slots_for
from rollbook.domain.kernel.preset import Load
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.defence.classic import base_ac
from rollbook.domain.mechanics.weapons.styles import largest_die
from rollbook.domain.state import Character, Item, State

RULEBOOK = Rulebook()
WEAPON_LIMIT = RULEBOOK.rule(
    "stonehell.weapon_limit",
    "Weapons and scores",
    "A score of 8 is enough for a d4 weapon, and every 2 points more for the next die, up to a "
    "d12 at 16. STR counts in melee and DEX for missiles. A bigger weapon attacks with "
    "disadvantage and no bonus.",
    "The bonus is lost from both the attack and its damage. The referee rules on bare hands.",
)
ARMOUR = RULEBOOK.rule(
    "stonehell.armour",
    "Armour",
    "Anyone has AC 10 with no armour. Armour with an AC above the wearer's CON puts their "
    "physical rolls at disadvantage.",
    "Leather is AC 12, chain 14 and plate 16. A shield does not count towards the limit.",
)
SLOTS = RULEBOOK.rule(
    "stonehell.slots",
    "Slots",
    "Besides what they wear and hold, a character has one slot for each point of STR. Small things "
    "share a slot as a bundle, such as six throwing knives.",
    "Coins take no room.",
)


def over_limit(character: Character, item: Item) -> bool:
    if item.weapon is None or character.follower or INNATE in item.traits:
        return False
    return item.weapon.die > largest_die(
        character.score("dex" if "missile" in item.traits else "str")
    )


def too_big(character: Character, item: Item) -> bool:
    return "missile" not in item.traits and over_limit(character, item)


def heavy_armour(character: Character) -> str | None:
    too_heavy = base_ac(character) > max(UNARMOURED, character.score("con"))
    return "armour too heavy for their CON" if too_heavy and not character.follower else None


def armour_rating(state: State, character: Character) -> int:
    return 0 if has(character, "exposed") else best_protection(state, character)


def load(character: Character) -> Load:
    packed = (item for item in character.items.values() if not item.held)
    return Load(slots_for(packed), character.score("str"))


def most_spells(character: Character) -> int:
    return max(0, character.score("int") - 10)


def most_followers(leader: Character, charmed: bool) -> int | None:
    return max(0, leader.score("cha") - 10) if charmed else None
