"""What the server tells a referee who is about to rule or rewind."""

import pytest

from rollbook.domain.games import PRESETS
from rollbook.projections.ruling_forms import sequels, warnings
from support.delve import Delve


def ruled(delve, name, field, value):
    before = delve.state
    delve.rule(name, field, value)
    return before, delve.state


def labels(states):
    return [each.label for each in sequels(*states)]


@pytest.mark.parametrize(
    ("preset", "likeliest"),
    [("stonehell", "falls unconscious"), ("pool", "falls unconscious"), ("odd", "stays standing")],
)
def test_death_is_offered_at_0_hp_and_more_than_the_maximum_is_warned_of(preset, likeliest):
    delve = Delve(PRESETS[preset])
    delve.sheet("Ash", hp=30)
    assert list(warnings(*ruled(delve, "Ash", "hp", 99))) == [
        "Ash would have 99 HP, which is more than the maximum of 30."
    ]
    states = ruled(delve, "Ash", "hp", 0)
    assert (list(warnings(*states)), labels(states)[::2]) == ([], [f"Ash {likeliest}", "Ash dies"])


@pytest.mark.parametrize("numbers", [{"hp": 9}, {"row": [[3, 5]]}])
def test_a_foe_that_is_revived_has_something_to_lose_again(delve, numbers):
    delve.play("spawn", monster="Ogre", **numbers)
    delve.play("harm", target="Ogre", amount=20)
    first, *_ = sequels(*ruled(delve, "Ogre", "dead", False))
    delve.play("amend", changes=first.changes, reason="It twitches")
    delve.play("harm", target="Ogre", amount=0)
    assert delve["Ogre"].fighting
