"""Keeping time without the hazard die."""

import pytest

from rollbook.domain.errors import Refused
from support.casters import bring, bx_table, lasting, next_round, told

NO_WANDERERS = "[turns.dungeon]\nchance = 0\n[turns.wilderness]\nchance = 0\n"


def classic(rules=NO_WANDERERS):
    delve = bx_table(rules, time_keeping="classic")
    delve.sheet("Ash", "sword", "6 torches", "lantern", "oil", "14 rations", playbook="fighter")
    return delve


def turns(delve, count, kind="dungeon"):
    return [delve.play("take_turn", [], kind=kind) for _ in range(count)][-1]


@pytest.mark.rules("bx.wandering")
def test_every_second_turn_has_a_secret_check_on_which_a_1_brings_an_encounter():
    delve = classic("")
    turns(delve, 1)
    events = delve.play("take_turn", [2], kind="dungeon")
    assert [each.public for each in events if each.tag() == "wandering_checked"] == [False]
    assert not delve.state.prompts
    turns(delve, 1)
    delve.play("take_turn", [1], kind="dungeon")
    assert delve.prompt.question == "What does the party meet?"


@pytest.mark.parametrize(
    ("item", "light", "burns"), [("torches", "torchlight", 6), ("oil", "lamplight", 24)]
)
def test_a_light_burns_down(item, light, burns):
    delve = classic()
    turns(delve, 1)
    delve.play("light_torch", by="p1", item=item)
    turns(delve, burns - 1)
    assert lasting(delve.party)[light] == "1 dungeon turn"
    turns(delve, 1)
    assert light not in delve.party.conditions


@pytest.mark.rules("bx.classic_turn")
def test_a_torch_lit_under_the_hazard_die_burns_down_after_a_change_of_option():
    delve = bx_table(NO_WANDERERS)
    delve.sheet("Ash", "6 torches", playbook="fighter")
    delve.play("light_torch", by="p1")
    assert lasting(delve.party)["torchlight"] == ""
    with pytest.raises(Refused, match="the hazard die says"):
        delve.play("halt", by="p1")
    delve.play("set_option", name="time_keeping", value="classic")
    turns(delve, 1)
    assert lasting(delve.party)["torchlight"] == "6 dungeon turns"


@pytest.mark.rules("bx.resting")
def test_a_party_that_skips_its_sixth_turns_rest_is_weary_until_it_rests():
    delve = classic()
    assert "It is time for the party to rest for a turn, or else grow weary." in told(
        turns(delve, 6)
    )
    turns(delve, 1)
    bring(delve, "Goblin", ac=10)
    next_round(delve)
    delve.play("attack", [10], target="Goblin")
    next_round(delve)
    delve.play("attack", [11, 5], target="Goblin")
    assert delve["Goblin"].hp == 26
    delve.play("end_fight")
    turns(delve, 1)
    delve.play("halt", by="p1")
    assert "weary" not in delve.party.conditions


def test_a_party_that_rests_one_turn_in_six_never_tires():
    delve = classic()
    for _ in range(2):
        turns(delve, 6)
        assert "weary" not in delve.party.conditions
        delve.play("halt", by="p1")


def test_travel_costs_rations_and_one_day_in_seven():
    delve = classic()
    turns(delve, 7, "wilderness")
    assert ("weary" in delve.party.conditions, delve["Ash"].items["rations"].count) == (False, 7)
    turns(delve, 1, "wilderness")
    delve.play("rest", span="night")
    assert "weary" in delve.party.conditions
    delve.play("halt", by="p1")
    assert "weary" not in delve.party.conditions
