"""Stonehell's characters, their hit points, gear and advancement."""

import pytest

from rollbook.domain.core.creatures.scores import bonus
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.games.stonehell.abilities import largest_die, load, over_limit
from rollbook.domain.mechanics.checks.roll_under import RolledUnder
from rollbook.domain.mechanics.defence.classic import armour_class
from support.delve import Delve, the

rules = pytest.mark.rules
KNIGHT = {"playbook": "Knight", "str": 14, "con": 14}


@rules("stonehell.playbook", "preset.stonehell")
@pytest.mark.parametrize(
    ("playbook", "die", "hp", "scores", "spells"),
    [
        ("bandit", 10, 10, [16, 12, 12, 9, 9, 9], 0),
        ("deprived", 4, 4, [9, 9, 9, 9, 9, 9], 0),
        ("Knight", 12, 13, [14, 10, 14, 9, 10, 11], 0),
        ("pyromancer", 6, 6, [10, 10, 10, 12, 10, 9], 2),
        ("summoner", 6, 6, [9, 12, 10, 13, 10, 12], 3),
    ],
)
def test_t48_a_playbook_gives_scores_and_hit_points(delve, playbook, die, hp, scores, spells):
    events = delve.play("create_character", [die], by="p1", name="Ash", playbook=playbook)
    ash = delve["Ash"]
    assert events[1].sides == (die,)
    assert (ash.hp, ash.max_hp, ash.owner, len(ash.spells)) == (hp, hp, "p1", spells)
    assert [ash.scores[name] for name in ("str", "dex", "con", "int", "wis", "cha")] == scores
    assert not ash.conditions
    assert not any(over_limit(ash, item) for item in ash.items.values())


def test_a_kit_can_be_changed_within_the_playbooks_limit(delve):
    with pytest.raises(Refused, match="d12 weapon, and their STR allows a d10"):
        delve.knight(weapon="greataxe")
    with pytest.raises(Invalid, match="weapon must be one of caestus"):
        delve.knight(weapon="laser")
    delve.knight(weapon="Mace", armour="none", shield=False)
    held = {key: item.held for key, item in delve["Mira"].items.items()}
    assert held == {"mace": "hand", "rations": None, "torches": None}


def test_t49_scores_set_the_largest_weapon():
    assert [largest_die(score) for score in (8, 9, 10, 12, 14, 16, 18)] == [4, 4, 6, 8, 10, 12, 12]


@rules("stonehell.bonus")
def test_t61_bonuses_begin_at_13():
    assert [bonus(score) for score in (12, 13, 15, 16, 17, 18)] == [0, 1, 1, 2, 2, 3]


def test_b30_a_weakling_has_no_penalty_but_no_weapon_suits_them(delve):
    delve.sheet("Ash", "dagger", str=7)
    assert (bonus(7), over_limit(delve["Ash"], delve["Ash"].items["dagger"])) == (0, True)


@rules("stonehell.armour")
@pytest.mark.parametrize(
    ("con", "items", "ac", "faces"),
    [(14, ["chain"], 14, [3]), (14, ["plate"], 16, [3, 4]), (9, [], 10, [3])],
)
def test_t54_armour_above_con_is_a_burden(delve, con, items, ac, faces):
    delve.sheet("Ash", *items, con=con)
    assert the(RolledUnder, delve.play("check", faces, ability="str")).natural == faces[-1]
    assert armour_class(delve["Ash"]) == ac


@rules("stonehell.shield")
def test_a_shield_adds_one_only_in_hand_and_is_no_burden(delve):
    delve.sheet("Ash", "chain", "shield", con=14)
    assert the(RolledUnder, delve.play("check", [3], ability="str")).edge is None
    assert armour_class(delve["Ash"]) == 15
    delve.play("stow", item="shield")
    assert armour_class(delve["Ash"]) == 14


def in_haven(delve):
    delve.play("take_turn", [4], kind="haven")
    delve.answer("told")


@rules("stonehell.hp", "preset.stonehell.hazard")
def test_t56_the_pool_has_a_die_for_each_level_and_one_bonus(delve):
    delve.sheet(level=3, hp=1, **KNIGHT)
    in_haven(delve)
    assert delve.play("recover", [7, 2, 5])[1].sides == (12, 6, 6)
    assert (delve["Ash"].hp, delve["Ash"].max_hp) == (15, 15)


def test_b31_a_worse_roll_stands_and_there_is_one_a_turn(delve):
    delve.knight(hp=9)
    with pytest.raises(Refused, match="no safe place"):
        delve.play("recover")
    in_haven(delve)
    delve.play("recover", [2])
    assert (delve["Mira"].hp, delve["Mira"].max_hp) == (3, 3)
    with pytest.raises(Refused, match="already recovered"):
        delve.play("recover")


@rules("stonehell.zero_hp")
@pytest.mark.parametrize(("face", "status"), [(14, "unconscious"), (15, "dead")])
def test_b32_at_zero_a_con_check_decides(delve, face, status):
    delve.knight()
    delve.play("harm", [face], target="Mira", amount=40)
    assert (delve["Mira"].hp, delve["Mira"].status) == (0, status)


def test_more_damage_at_zero_repeats_the_check_and_healing_wakes(delve):
    delve.knight()
    delve.play("harm", [1], target="Mira", amount=12)
    delve.play("harm", [], target="Mira", amount=2, armour=True)
    delve.play("heal", target="Mira", amount=99)
    assert (delve["Mira"].hp, delve["Mira"].status) == (12, "standing")
    delve.play("harm", [1], target="Mira", amount=12)
    delve.play("harm", [15], target="Mira", amount=1)
    assert delve["Mira"].dead


def test_a_table_may_play_without_the_check():
    delve = Delve(zero_hp="dead")
    delve.knight()
    delve.play("harm", [], target="Mira", amount=12)
    assert delve["Mira"].dead


@rules("stonehell.slots")
def test_t57_a_bundle_takes_one_slot_and_what_is_worn_or_held_none(delve):
    delve.sheet("Ash", "dagger", "leather", "6 throwing knives", coins=900)
    assert load(delve["Ash"]).used == 1
    delve.play("grant", to="Ash", items=["throwing knives"])
    assert load(delve["Ash"]).used == 2


@rules("stonehell.advance")
def test_t60_a_level_is_bought(delve):
    delve.sheet(level=2, coins=2000, hp=9, **KNIGHT)
    in_haven(delve)
    delve.play("level_up", [], by="p1", ability="dex")
    ash = delve["Ash"]
    assert (ash.level, ash.coins, ash.hit_dice, ash.scores["dex"], ash.hp) == (
        3,
        0,
        (12, 6, 6),
        11,
        9,
    )


@pytest.mark.parametrize(
    ("sheet", "refusal"),
    [
        ({"coins": 999}, "takes 1,000 coins, and Ash has 999"),
        ({"coins": 10_000, "level": 10}, "Levels stop at 10"),
        ({"coins": 1_000, "str": 18}, "scores at 18"),
    ],
)
def test_b33_a_level_has_a_price_and_limits(delve, sheet, refusal):
    delve.sheet(**sheet)
    with pytest.raises(Refused, match=refusal):
        delve.play("level_up", ability="str")


def test_just_enough_treasure_is_sold_for_a_level_and_only_to_a_merchant(delve):
    delve.sheet("Ash", "5 opals (300 gp)", coins=500)
    delve.play("take_turn", [3], kind="dungeon")
    with pytest.raises(Refused, match="no merchant"):
        delve.play("level_up", ability="str")
    delve.play("add_condition", target="party", name="Merchant")
    delve.play("level_up", ability="str")
    assert (delve["Ash"].coins, delve["Ash"].items["opals"].count) == (100, 3)


@pytest.fixture
def lent_sword(delve):
    delve.knight()
    delve.sheet("Tam", by="p2", str=14)
    in_haven(delve)
    delve.play("enchant", character="Mira", weapon="longsword")
    delve.play("give", by="p1", to="Tam", item="longsword")
    return delve


@rules("stonehell.soul_link")
def test_b34_an_enchanted_weapon_shares_its_wielders_wounds(lent_sword):
    lent_sword.play("harm", target="Tam", amount=1)
    assert lent_sword["Mira"].hp == 12, "it is only in his pack"
    lent_sword.play("equip", by="p2", item="longsword")
    lent_sword.play("harm", [], target="Tam", amount=4, armour=True)
    assert (lent_sword["Tam"].hp, lent_sword["Mira"].hp) == (15, 8)


@pytest.mark.parametrize(("option", "plus"), [("fades", 0), ("legend", 1)])
def test_the_referee_says_whether_the_magic_outlives_its_owner(lent_sword, option, plus):
    lent_sword.play("harm", [20], target="Mira", amount=12)
    lent_sword.answer(option)
    assert lent_sword["Tam"].items["longsword"].weapon.plus == plus


@rules("stonehell.bleeding", "hazard.condition")
def test_b35_bleeding_costs_a_point_a_round_until_the_fight_ends(delve):
    delve.knight(hp=5)
    delve.foe()
    for _ in range(2):
        delve.play("add_condition", target="Mira", name="bleeding")
    delve.combat_turn(5)
    delve.combat_turn(5)
    delve.play("end_round", [])
    delve.play("end_fight", [])
    assert (delve["Mira"].hp, delve["Mira"].conditions) == (3, {})


@rules("stonehell.poison")
def test_poison_allows_a_save_and_then_works_until_the_antidote(delve):
    delve.sheet("Ash", "antidote", "plate", con=16)
    delve.play("add_condition", [16], target="Ash", name="poisoned")
    assert not delve["Ash"].conditions
    delve.play("add_condition", [17], target="Ash", name="poisoned")
    for _ in range(3):
        delve.play("take_turn", [3], kind="dungeon")
    delve.play("use", item="antidote")
    delve.play("end_turn")
    assert (delve["Ash"].hp, delve["Ash"].conditions, "antidote" in delve["Ash"].items) == (
        18,
        {},
        False,
    )


def test_a_name_means_the_senders_own_character_first(delve):
    delve.knight("Mira", by="p1")
    delve.bandit("Mira", by="p2")
    assert delve.play("check", [15], by="p2", character="mira", ability="str")[-1].score == 16


def test_a_rest_says_why_the_maximum_changes(delve):
    delve.knight(hp=11)
    in_haven(delve)
    told = [each.sentence() for each in delve.play("recover", [7], by="p1")]
    assert "Rest sets Mira's hit points afresh, maximum and all: 8 HP, where there were 11." in told
