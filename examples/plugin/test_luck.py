from fractions import Fraction

import pytest
from rollbook_luck import POINTS, luck

from rollbook.testing import Delve, Refused


@pytest.mark.parametrize("preset", ["stonehell", "hexagram", "pool", "odd"])
def test_a_point_buys_an_even_chance(preset):
    delve = Delve(luck, preset=preset)
    delve.character("Mira")
    assert delve.odds("spend_luck") == {"lucky": Fraction(1, 2), "unlucky": Fraction(1, 2)}
    told = delve.play("spend_luck", faces=[4])
    assert told == ["Mira spends a luck point, rolls 4 and is lucky."]
    assert delve.get(POINTS, "Mira") == 2


def test_luck_runs_out_and_returns_in_a_haven():
    delve = Delve(luck)
    delve.character("Mira")
    for _ in range(3):
        delve.play("spend_luck")
    with pytest.raises(Refused, match="no luck left"):
        delve.play("spend_luck")
    delve.play("take_turn", kind="haven", faces=[6], roll_rest=True)
    assert delve.get(POINTS, "Mira") == 3
