"""Armour class as the successes that it takes to hit. A foe's is stored ascending, in any game."""

_DESCENDING = 19
MOST_SUCCESSES = 17


def converted(ascending: int) -> int:
    return max(1, (21 - (_DESCENDING - ascending)) // 3)


def ascending_for(successes: int) -> int:
    """The lowest ascending AC that converts to so many successes."""
    return 3 * successes - 21 + _DESCENDING
