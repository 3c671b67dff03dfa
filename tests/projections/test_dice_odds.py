from collections import defaultdict
from fractions import Fraction

import pytest

from rollbook.domain.dice.notation import parse
from rollbook.domain.dice.rolling import roll
from rollbook.domain.errors import TooLarge
from rollbook.projections.dice_odds import distribution


def by_rolling(text, smallest=Fraction(1, 10**6)):
    """Roll every sequence of faces that is not rarer than `smallest`."""
    chances, pending = defaultdict(Fraction), [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        left = list(faces)

        def draw(sides, left=left):
            if not left:
                raise LookupError(sides)
            return left.pop(0)

        try:
            chances[roll(parse(text), draw, 1000).value] += chance
        except LookupError as more:
            [sides] = more.args
            if chance / sides >= smallest:
                pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return chances


@pytest.mark.parametrize(
    "text",
    [
        *("2d6+1", "4d6kh3", "3d6kl2", "3d4dh1", "2d6kh3", "2d6dl2", "0d6", "4dF", "d66", "2-in-6"),
        *("3d6>=4", "4d4kh3>=3", "2d6ro<=2", "3d4ro1kh2", "2d6min3max5", "-1d4", "(1d4-4)/2"),
        *("12/1d4", "1d4*1d4-1d2", "2d4xo", "2d4xo>=3kh2", "2d4ro1xodl1", "2d4xomin2cs>=3"),
        *("2d4xokl1", "2d4xodh1"),
    ],
)
def test_odds_are_exactly_those_of_rolling_every_face(text):
    found = distribution(parse(text))
    assert (found.chances, found.exact) == (by_rolling(text), True)


@pytest.mark.parametrize(
    ("text", "exact"),
    [("1d6!", False), ("2d4!kh2", False), ("2d4!dl1", False), ("1d6rr1", True)],
)
def test_odds_of_endless_rolls_agree_with_rolling_all_but_the_rarest(text, exact):
    found, rolled = distribution(parse(text)), by_rolling(text)
    unrolled = 1 - sum(rolled.values())
    assert unrolled < 1e-3
    assert all(0 <= chance - rolled[total] <= unrolled for total, chance in found.chances.items())
    assert found.exact == exact


def test_a_thousand_dice_can_be_counted():
    assert distribution(parse("1000d6>=4")).chances[0] == Fraction(1, 2**1000)


def test_dice_with_thousands_of_faces_can_be_kept():
    assert distribution(parse("1d1000kl")).chances[1000] == Fraction(1, 1000)
    assert distribution(parse("2d5000kh1>=2501")).chances == {0: Fraction(1, 4), 1: Fraction(3, 4)}


@pytest.mark.parametrize(
    "text", ["1000d1000", "1d1000000", "1d100!>=2", "50d6!dl9", "d999*d999*d9"]
)
def test_odds_that_would_take_too_long_are_refused(text):
    with pytest.raises(TooLarge, match="fewer or smaller dice"):
        distribution(parse(text))
