import pytest

from rollbook.domain.errors import Invalid
from rollbook.domain.mechanics.magic.outcomes import CatastropheRolled
from support.delve import Delve, the


def misfired(toml=""):
    delve = Delve(cast_method="target")
    delve.play("house_rules", toml=toml)
    delve.sheet("Ash", "catalyst", spells=["Ward"], int=13)
    delve.play("cast", [1], spell="Ward")
    return delve


def test_the_referee_can_fall_back_on_the_general_table():
    delve = misfired()
    assert delve.options() == ["roll", "told"]
    assert "slaps" in the(CatastropheRolled, delve.answer("roll", [4, 2])).text
    assert (delve["Ash"].hp, list(delve["Ash"].conditions)) == (18, ["prone"])


def test_a_catastrophe_that_is_told_rolls_nothing():
    delve = misfired()
    delve.answer("told", [])
    assert (delve["Ash"].hp, delve.state.prompts) == (20, {})


def test_house_rules_replace_the_general_table_or_empty_it():
    delve = misfired("magic.catastrophes = { text = 'Frogs', harm = 3 }")
    delve.answer("roll", [])
    assert delve["Ash"].hp == 17
    assert misfired("magic.catastrophes = []").options() == ["told"]
    with pytest.raises(Invalid, match="only a spell's own table"):
        misfired("magic.catastrophes = { text = 'Darts', effect = 'wild_missiles' }")
