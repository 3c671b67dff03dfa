"""How a real die can lie: health is its top face, and attack the side towards the referee."""

from rollbook.domain.errors import Refused
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import DiceRow

OPPOSITES = 7

RULEBOOK = Rulebook()
SPAWN = RULEBOOK.rule(
    "rows.spawn",
    "Dice-row monsters",
    "Zombie (2) is a line of two d6s. Each stands for a part of the body, with one face as its "
    "health and another as its attack.",
    "A d6 gives each part's health. A d4 then picks one of the four faces beside it, counting "
    "upwards, as its attack.",
)
GEOMETRY = RULEBOOK.rule(
    "rows.geometry",
    "Reading a die",
    "Health and attack are two faces of one die.",
    "They are its top and its front, so they can neither match nor add up to 7.",
)
TURN_DIE = RULEBOOK.rule(
    "rows.turn",
    "Turning a worn die",
    "A worn part is turned to show its new health, and so gets a different attack.",
    "The old health becomes the attack. Where a die cannot lie that way, the attack becomes "
    "7 less the old attack. An option of the table can leave it to a d4, or to the referee.",
)
# Which way each face points, on a die whose 1, 2 and 3 run anticlockwise about their corner.
_AXES = {1: (1, 0, 0), 2: (0, 1, 0), 3: (0, 0, 1), 4: (0, 0, -1), 5: (0, -1, 0), 6: (-1, 0, 0)}


def attacks_beside(health: int) -> list[int]:
    return [face for face in range(1, 7) if face not in (health, OPPOSITES - health)]


def right_face(die: tuple[int, int]) -> int:
    """The face on the referee's right. A position that no die has, from a ruling, gives 0."""
    (a, b, c), (x, y, z) = _AXES[die[0]], _AXES[die[1]]
    across = (b * z - c * y, c * x - a * z, a * y - b * x)
    return next((face for face, axis in _AXES.items() if axis == across), 0)


def roll_row(play: Play, name: str, dice: int) -> DiceRow:
    def part() -> tuple[int, int]:
        health = play.roll_die(6, f"{name}'s health", hidden=True)
        side = play.roll_die(4, f"{name}'s attack", hidden=True)
        return health, attacks_beside(health)[side - 1]

    return tuple(part() for _ in range(dice))


def entered_row(pairs: list[list[int]]) -> DiceRow:
    for health, attack in pairs:
        if attack not in (legal := attacks_beside(health)):
            raise Refused(
                GEOMETRY,
                f"No die shows {health}/{attack}: "
                f"with {health} on top, the attack is one of {', '.join(map(str, legal))}",
            )
    return tuple((health, attack) for health, attack in pairs)


def turned(die: tuple[int, int], health: int) -> tuple[int, int]:
    old_health, old_attack = die
    if old_health + health == OPPOSITES:
        return health, OPPOSITES - old_attack
    return health, old_health
