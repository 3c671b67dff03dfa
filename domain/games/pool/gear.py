"""Armour class and slots."""

from rollbook.domain.content.entries import UNARMOURED
from rollbook.domain.content.successes import converted
from rollbook.domain.core.items.equipment import enchanted_ac, holds, worn
from rollbook.domain.core.items.inventory import slots_for
from rollbook.domain.games.pool.dice import WOUND_SLOTS, attribute_dice
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.preset import Load
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, State

RULEBOOK = Rulebook()
RULEBOOK.rule(
    "pool.equipment",
    "Equipment in the pool game",
    "Gear is that of B/X, at its prices. A +1 weapon gives every attack a success for free.",
    "A +2 gives two, and so on. Those never count towards a critical hit, or towards damage.",
)
SLOTS = RULEBOOK.rule(
    "pool.slots",
    "Slots in the pool game",
    "Anything up to the size of a longsword fills a slot. So do ten things smaller than a fist, "
    "or a hundred coins. Wounds fill slots too.",
    "A slot that is partly full is used. Bigger things fill one until the referee says otherwise.",
)
AC = RULEBOOK.rule(
    "pool.ac",
    "Armour class in the pool game",
    "AC is how many successes it takes to hit. To convert a descending AC, take it from 21 and "
    "divide by 3, rounding down.",
    "It is never less than 1.",
)
ARMOUR = RULEBOOK.rule(
    "pool.armour",
    "Armour in the pool game",
    "With no armour, AC is the character's DEX dice; in armour, DEX is no help. Plate gives 5, and "
    "a shield adds 1.",
    "Chain gives 4 and leather 3. The conversion gives other figures, and an option of the table "
    "can use it.",
)
ARMOUR_FIGURES = TableOption(
    "pool_armour",
    "Where armour's AC comes from",
    ARMOUR,
    {"sheet": "The sample character: 3, 4 and 5", "formula": "The conversion from B/X: 4, 5 and 6"},
)
COINS_TO_A_SLOT = 100
TINY_TO_A_SLOT = 10


def armour_class(state: State, character: Character) -> int:
    shield, suits = holds(character, "shield") + enchanted_ac(character), worn(character)
    if not suits:
        return max(1, attribute_dice(character, "dex") + shield)
    ac = max(suit.ac for suit in suits)
    if ARMOUR_FIGURES.of(state) == "formula" or (character.follower and character.follower.charmed):
        return converted(ac + shield)
    return max(1, 2 + (ac - UNARMOURED) // 2 + shield)


def load(character: Character) -> Load:
    items = character.items.values()
    small = sum(item.count for item in items if "coin" in item.traits)
    used = slots_for(
        (item for item in items if "coin" not in item.traits), {"tiny": TINY_TO_A_SLOT}
    )
    used += -(-(character.coins + small) // COINS_TO_A_SLOT)
    return Load(
        used + sum(WOUND_SLOTS[each.severity] for each in character.wounds), character.score("str")
    )
