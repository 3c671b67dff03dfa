"""What ability scores allow."""

from rollbook.domain.kernel.rulebook import rule
from rollbook.domain.state import Character

WEAPON_LIMIT = rule(
    "stonehell.weapon_limit",
    "Weapons and strength",
    "STR 8 is enough for a d4 weapon, and every 2 points more for the next die, up to a d12 at "
    "16. A bigger weapon attacks with disadvantage and no bonus.",
    "The bonus is lost from both the attack and its damage.",
)
ARMOUR = rule(
    "stonehell.armour",
    "Armour",
    "Armour with an AC above the wearer's CON puts their physical rolls at disadvantage.",
    "Leather is AC 12, chain 14 and plate 16, and they stop 1, 2 and 3 damage.",
)
UNARMOURED = 10


def bonus(score: int) -> int:
    return (score >= 13) + (score >= 16) + (score >= 18)


def largest_die(score: int) -> int:
    return min(12, score // 2 * 2 - 4) if score >= 8 else 0


def heavy_armour(character: Character) -> str | None:
    armour = character.armour
    return f"{armour.name} is too heavy" if armour and armour.ac > character.scores["con"] else None


def armour_rating(character: Character) -> int:
    return max(0, (character.armour.ac - UNARMOURED) // 2) if character.armour else 0
