"""What a player must be told without looking for it."""

import pytest

from rollbook.domain.games import PRESETS
from rollbook.projections.sheets import sheet_of
from support.delve import Delve


def card(delve):
    [character] = delve.state.characters.values()
    vitals, *others = sheet_of(delve.state, character).sections
    shown = [vitals, *(each for each in others if each.kind == "tracks")]
    return {line.label: line.value for each in shown for line in each.lines}


def in_sight(delve, move):
    offers = delve.offers("p1")["moves"]
    return [each["label"] for each in offers if each["move"] == move and each["main"]]


def test_an_odd_card_shows_str_and_what_a_hit_costs_at_0_hp():
    delve = Delve(PRESETS["odd"])
    delve.sheet("Ash", str=11)
    assert card(delve)["STR"] == "11"
    assert "At 0 HP" not in card(delve)
    delve.play("harm", target="Ash", amount=int(card(delve)["HP"]))
    assert "take STR" in card(delve)["At 0 HP"]


@pytest.mark.parametrize(("con", "limits"), [(9, "a coma at 9, death at 12"), (14, "death at 12")])
def test_a_pool_card_shows_how_many_wounds_kill(con, limits):
    delve = Delve(PRESETS["pool"])
    delve.sheet("Ash", str=12, con=con)
    assert "Wounds" not in card(delve)
    delve.rule("Ash", "wounds", [{"severity": "minor"}])
    assert card(delve)["Wounds"] == f"1 in all: {limits}"


def test_taking_everything_says_what_that_is():
    delve = Delve()
    delve.sheet("Ash", "rope")
    delve.play("grant", to="Ash", coins=1200)
    delve.play("drop", by="p1", item="rope")
    delve.play("drop", by="p1", coins=1200)
    [offer] = (each for each in delve.offers("p1")["moves"] if "Take everything" in each["label"])
    assert offer["about"] == "To be had: rope, 1,200 gp."


def test_in_a_fight_a_stowed_weapon_of_another_reach_is_in_sight():
    delve = Delve()
    delve.sheet("Ash", "short sword", "shortbow", "mace", dex=16)
    assert in_sight(delve, "equip") == []
    delve.foe()
    delve.combat_turn()
    assert in_sight(delve, "equip") == ["Take up shortbow"]
    delve.play("equip", by="p1", item="shortbow", swap=True)
    assert in_sight(delve, "equip") == ["Take up mace", "Take up short sword"]
