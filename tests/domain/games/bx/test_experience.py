"""Treasure in B/X: carrying it, and the XP for bringing it home."""

import pytest

from rollbook.domain.errors import Refused
from support.bx import table, told

rules = pytest.mark.rules


def go_home(delve):
    return delve.play("take_turn", [3], kind="haven")


def find(delve, coins, *items):
    delve.play("treasure", coins=coins, items=list(items))
    delve.play("share", pile="Treasure")


@rules("bx.xp")
def test_treasure_counts_once_when_it_is_brought_home_and_starting_gold_never():
    delve = table(coins=100, str=13)
    delve.sheet("Bo", playbook="thief", by="p2")
    delve.play("hire", [4], leader="Ash", kind="sellsword", name="Cy")
    find(delve, 400, "idol (200 gp)")
    delve.play("take", character="Bo", source="Treasure", item="idol")
    assert delve["Ash"].xp == 0
    assert "worth 600 gp is brought safely home" in told(go_home(delve))
    delve.play("sell", character="Bo", item="idol")
    go_home(delve)
    assert [delve[each].xp for each in ("Ash", "Bo", "Cy")] == [210, 200, 100]


def test_treasure_that_is_left_lying_counts_only_when_it_is_fetched():
    delve = table(coins=1_000)
    delve.play("treasure", coins=300)
    go_home(delve)
    assert delve["Ash"].xp == 0
    delve.play("share", pile="Treasure")
    go_home(delve)
    assert delve["Ash"].xp == 300


def test_the_dead_take_no_share_and_what_they_carried_stays_behind():
    delve = table()
    delve.sheet("Bo", playbook="thief", by="p2")
    find(delve, 400)
    delve.play("harm", target="Bo", amount=20)
    go_home(delve)
    assert (delve["Ash"].xp, delve["Bo"].xp) == (200, 0)


def test_one_haul_gives_at_most_one_level_which_waits_for_the_end_of_a_fight():
    delve = table()
    find(delve, 50_000)
    assert "cut short of a second level" in told(go_home(delve))
    assert delve["Ash"].xp == 3_999
    delve.foe()
    with pytest.raises(Refused, match="no time"):
        delve.play("level_up", by="p1")


@rules("bx.load")
@pytest.mark.parametrize(("armour", "speed"), [((), 120), (("leather",), 90), (("chain",), 60)])
def test_armour_and_treasure_slow_a_character(armour, speed):
    delve, speeds = table("fighter", *armour), []
    for coins in (400, 1, 1_199, 1):
        find(delve, coins)
        speeds.append(int(delve.line("Ash", "Speed").value))
    assert speeds == [speed, speed - 30, speed - 30, 0]
    assert "overburdened" in delve["Ash"].conditions


def test_the_starter_dungeon_holds_a_level_for_four_fighters():
    delve = table()
    delve.play("load_starter")
    areas = delve.state.dungeon.areas.values()
    assert sum(hoard.coins for area in areas for hoard in area.treasure) > 4 * 2_000
    for band in (band for area in areas for band in area.foes):
        delve.play("spawn", monster=band.monster)
    assert all(foe.hp and foe.xp and foe.level <= 3 for foe in delve.state.combat.foes.values())
