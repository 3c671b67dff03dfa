"""The pool game's classes, masters of a skill, and foes' AC."""

import pytest

from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.games import PRESETS
from rollbook.projections.sheets import sheets_for
from support.delve import Delve

THIEF = """
[classes.Thief]
hit_die = 4
abilities = ["Backstab", "Climb", "Fence", "Listen", "Lurk", "Tumble"]
weapons = ["Knives", "sling"]
armour = ["leather"]
kit = ["sword", "chain", "dagger", "leather"]
"""


@pytest.fixture
def pool():
    return Delve(PRESETS["pool"], combat_order="hazard")


def told(events, public=False):
    return " ".join(each.sentence() for each in events if each.public or not public)


def card(delve, name):
    return {line.label: line for line in sheets_for(delve.state)["foes"][delve[name].id]}


def test_the_referee_gives_and_reads_a_foes_ac_in_successes(pool):
    assert "AC 6," in told(pool.play("spawn", monster="Ogre", hp=9, successes=6))
    assert (card(pool, "Ogre")["AC"].value, card(pool, "Ogre")["AC"].note) == (
        "6",
        "successes to hit",
    )
    for successes in range(1, 18):
        assert not told(pool.play("set_foe_ac", foe="Ogre", successes=successes), public=True)
        assert card(pool, "Ogre")["AC"].value == str(successes)
    assert "AC 4," in told(pool.play("spawn", monster="Rat", hp=1, ac=11))
    with pytest.raises(Invalid, match="not both"):
        pool.play("spawn", monster="Rat", ac=11, successes=4)


def test_a_miss_says_what_was_needed_to_those_who_may_know(pool):
    pool.sheet("Ash", "sword", str=9)
    pool.foe(successes=5)
    pool.combat_turn()
    events = pool.play("attack", [4, 4, 4], character="Ash")
    assert "It takes 5 successes to hit Ogre." in told(events)
    assert "only the referee knows" in told(events, public=True)
    assert "5" not in told(events, public=True)
    pool.play("reveal_foe", foe="Ogre")
    pool.combat_turn()
    events = pool.play("attack", [4, 4, 4], character="Ash")
    assert "misses: 3 successes of 5 needed" in told(events, public=True)


def test_a_class_uses_only_its_own_weapons_and_armour(pool):
    pool.play("house_rules", toml=THIEF)
    pool.play("create_character", [6] * 27, by="p1", name="Ash", playbook="thief")
    assert [each.name for each in pool["Ash"].items.values() if each.held] == ["dagger", "leather"]
    for item in ("sword", "chain"):
        with pytest.raises(Refused, match=f"The Thief class may not use the {item}, only"):
            pool.play("equip", by="p1", item=item, swap=True)
    pool.play("equip", character="Ash", item="sword", swap=True, override="An heirloom")
    assert pool["Ash"].items["sword"].held


def test_abilities_can_be_rolled_and_are_never_the_same_twice(pool):
    pool.play("house_rules", toml=THIEF)
    faces = [6] * 24 + [5, 5] + [6] * 3
    pool.play("create_character", faces, name="Ash", playbook="thief", roll_abilities=True)
    assert pool["Ash"].abilities == ("Talented", "Lurk", "Tumble")
    pool.play("level_up", [3, 1], character="Ash", playbook="fighter", roll_ability=True)
    assert pool["Ash"].abilities[-1] == "Skirmisher"


def test_a_skill_reaches_five_only_in_play(pool):
    pool.play("create_character", [6] * 27, by="p1", name="Ash")
    with pytest.raises(Refused, match="more than 4 dice before"):
        pool.play("train", by="p1", skill="swords")
    pool.play("take_turn", [3], kind="haven")
    pool.play("train", by="p1", skill="swords")
    assert pool["Ash"].skills["swords"] == 5
    with pytest.raises(Refused, match="more than 5 dice"):
        pool.play("train", by="p1", skill="swords")


@pytest.mark.parametrize("game", ["pool", "hexagram"])
def test_a_spear_costs_three_gold_pieces(game):
    delve = Delve(PRESETS[game])
    delve.sheet("Ash", coins=10)
    delve.play("buy", by="p1", item="spear")
    assert delve["Ash"].coins == 7
