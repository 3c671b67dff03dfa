"""What a class may use, what armour is worth, and how fast a load lets a character move."""

from rollbook.domain.games.bx.content import class_of, content_of, modifier
from rollbook.domain.games.bx.enchantments import bonuses, least_ac
from rollbook.rules import game
from rollbook.rules.game import Character, Item, Load, State

RULEBOOK = game.Rulebook()
ARMOUR_CLASS = RULEBOOK.rule(
    "bx.ac",
    "Armour class",
    "AC comes from armour, a shield, DEX and any enchantment. Unarmoured it is 10 ascending, which "
    "is 9 descending.",
    "The table chooses which way it is shown. The chances are the same.",
)
LOAD = RULEBOOK.rule(
    "bx.load",
    "Load and speed",
    "A character explores 120 feet a turn in no armour, 90 in leather and 60 in metal, and 30 less "
    "with much treasure. Nobody can move with more than the weight of 1,600 coins.",
    "Only treasure is weighed, and each valuable counts as 10 coins. Much treasure is over 400.",
)
AC_SHOWN = game.TableOption(
    "armour_class",
    "How armour class is shown",
    ARMOUR_CLASS,
    {"ascending": "Ascending: higher is better", "descending": "Descending: lower is better"},
)

UNARMOURED, LEATHER = 10, 12
AC_SUM = 19
"""Of an ascending AC and the descending one that means the same."""
MOST_COINS, MUCH_TREASURE, A_VALUABLE = 1_600, 400, 10
FULL_SPEED, SLOWING = 120, 30


def descends(state: State) -> bool:
    return AC_SHOWN.of(state) == "descending"


def shown_ac(state: State, ac: int) -> int:
    return AC_SUM - ac if descends(state) else ac


def _suit_ac(character: Character) -> int:
    suits = (each.armour for each in character.items.values() if each.held == "worn")
    return max((each.ac for each in suits if each), default=UNARMOURED)


def ac_parts(
    state: State, character: Character, *, missile: bool = False
) -> tuple[tuple[str, int], ...]:
    """What makes a character's AC better or worse than an unarmoured one."""
    in_use = [each for each in character.items.values() if each.held]
    parts = (
        ("armour", _suit_ac(character) - UNARMOURED),
        ("shield", int(any("shield" in each.traits for each in in_use))),
        ("enchantment", sum(each.armour.plus for each in in_use if each.armour)),
        ("DEX", modifier(state, character, "armour class")),
    )
    spell, least = least_ac(state, character, missile=missile)
    shortfall = max(0, least - UNARMOURED - sum(amount for _, amount in parts))
    return (*parts, (spell, shortfall), *bonuses(state, character, "ac"))


def armour_class(state: State, character: Character, *, missile: bool = False) -> int:
    """Ascending."""
    return UNARMOURED + sum(amount for _, amount in ac_parts(state, character, missile=missile))


def barred(state: State, character: Character, item: Item) -> str | None:
    """Why a character's class may not use an item. Anyone may throw a flask."""
    calling, content = class_of(state, character), content_of(state)
    if "shield" in item.traits:
        denied = calling.no_shields
    elif item.armour:
        denied = calling.best_armour is not None and item.armour.ac > calling.best_armour
    elif item.weapon and not {"innate", "shatters"} & set(item.traits):
        ware = content.ware(item.name)
        allowed = not calling.only_weapons or ware in map(content.ware, calling.only_weapons)
        denied = not allowed or ware in map(content.ware, calling.barred_weapons)
    else:
        denied = False
    return f"No {calling.name.lower()} may use the {item.name}" if denied else None


def load(character: Character) -> Load:
    valuables = sum(each.count for each in character.items.values() if each.value)
    return Load(character.coins + A_VALUABLE * valuables, MOST_COINS, "Load", LOAD)


def speed(character: Character) -> int:
    """In feet a turn. A third of it is the speed in a round."""
    weight, suit = load(character).used, _suit_ac(character)
    slowed = (suit > UNARMOURED) + (suit > LEATHER) + (weight > MUCH_TREASURE)
    return 0 if weight > MOST_COINS else FULL_SPEED - SLOWING * slowed
