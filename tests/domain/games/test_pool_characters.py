"""Making a character in the pool game, their checks, and the seven kin."""

import pytest

from rollbook.domain.errors import Refused
from rollbook.domain.games import POOL
from rollbook.domain.games.pool.abilities import might_dice
from rollbook.domain.games.pool.checks import PoolRolled, Tricked
from rollbook.domain.games.pool.dice import attribute_dice
from rollbook.domain.games.pool.gear import converted, load
from support.delve import Delve, the
from support.wark import SCORES, wark

rules = pytest.mark.rules
SCORE_FACES = [6, 5, 4, 1, 4, 4, 3, 2, 6, 4, 4, 3, 3, 2, 2, 1, 3, 3, 3, 3, 5, 4, 4, 2]


def created(options=None, faces=(*SCORE_FACES, 3, 3, 2), **choices):
    delve = Delve(POOL, **options or {})
    choices = {"domain": "crafts", "ready_made": False, **choices}
    delve.play("create_character", faces, by="p1", name="Wark", **choices)
    return delve


def figures(delve, *labels):
    return [delve.line("Wark", label).value for label in labels]


@rules("pool.scores", "pool.create", "preset.pool")
def test_t12_scores_are_the_best_three_of_four_dice():
    assert created()["Wark"].scores == SCORES
    assert created({"pool_scores": "3d6"}, [1, 2, 3] * 7)["Wark"].scores["cha"] == 6


def test_the_referee_can_arrange_scores_until_play_begins():
    delve = created()
    delve.play("swap_scores", character="Wark", one="con", other="int")
    assert (delve["Wark"].hp, delve["Wark"].skill_dice["free"]) == (7, 6)
    delve.play("take_turn", [3], kind="dungeon")
    with pytest.raises(Refused, match="has begun to play"):
        delve.play("swap_scores", character="Wark", one="con", other="int")


@rules("pool.attribute_dice")
def test_t13_t18_a_die_for_every_full_three_points():
    assert [attribute_dice(created()["Wark"], ability) for ability in SCORES] == [5, 3, 4, 2, 3, 4]
    assert [attribute_dice(wark(str=score)["Wark"], "str") for score in (9, 7, 15, 14)] == [
        3,
        2,
        5,
        4,
    ]


@rules("pool.derived")
def test_t14_the_rest_follows_from_the_scores():
    delve = created()
    assert figures(delve, "HP", "Speed", "AC", "Perception", "Followers") == [
        "14",
        "30 ft",
        "3",
        "3",
        "4",
    ]
    assert load(delve["Wark"]).slots == 15
    for _ in range(4):
        delve.play("hire", leader="Wark", kind="porter")
    with pytest.raises(Refused, match="no more than 4"):
        delve.play("hire", leader="Wark", kind="porter")


@rules("pool.sample", "pool.skills", "pool.fighter")
def test_t15_the_sample_character_has_two_dice_left():
    delve = created()
    for skill, dice in (("Swords", 4), ("Blacksmithing", 2), ("Cooking", 1), ("Engineering", 1)):
        delve.play("train", by="p1", skill=skill, dice=dice)
    assert (sum(delve["Wark"].skills.values()), delve["Wark"].skill_dice) == (8, {"free": 2})
    with pytest.raises(Refused, match="domain must be one of wilds, crafts, social"):
        created(domain="lore")


@rules("pool.kin.human", "pool.class")
def test_t16_a_human_has_two_abilities():
    made = created(abilities=["Skirmisher", "brutality"])["Wark"]
    assert (made.abilities, might_dice(made)) == (
        ("Talented", "Mighty Deeds", "Skirmisher", "Brutality"),
        1,
    )
    assert created(kin="dwarf", abilities=["Skirmisher"])["Wark"].abilities[1:] == (
        "Mighty Deeds",
        "Skirmisher",
    )
    for kin, abilities in (("human", ["Brutality"] * 2), ("elf", ["Brutality", "Skirmisher"])):
        with pytest.raises(Refused, match="Only a human begins with two"):
            created(kin=kin, abilities=abilities)


@rules("pool.gold", "bx.armour", "bx.weapons", "bx.gear")
def test_t17_gold_buys_a_kit():
    delve = created()
    for item in ("plate", "shield", "longsword"):
        delve.play("buy", by="p1", item=item)
    assert figures(delve, "Coins", "AC") == ["0", "6"]
    assert str(delve["Wark"].items["longsword"].weapon.damage) == "1d8"
    with pytest.raises(Refused, match="Wark has no coins"):
        delve.play("buy", item="torches")


@pytest.mark.parametrize(
    ("gold", "armour"), [([1, 1, 1], []), ([1, 1, 2], ["leather"]), ([6, 6, 6], ["chain"])]
)
def test_a_ready_made_character_can_fight_at_once(gold, armour):
    made = created(faces=[*SCORE_FACES, *gold], ready_made=True)["Wark"]
    assert (made.skills, made.items["sword"].held) == ({"swords": 4}, "hand")
    assert [item.name for item in made.items.values() if item.held == "worn"] == armour


@rules("pool.ac")
def test_t19_b73_descending_armour_classes_convert():
    descending = (10, 0, 9, 7, 6, 3, 2, -3, 20)
    assert [converted(19 - ac) for ac in descending] == [3, 7, 4, 4, 5, 6, 6, 8, 1]


@rules("pool.armour")
def test_b74_armour_replaces_dex_even_if_it_is_worse():
    tables = (
        wark(dex=18),
        wark("leather", dex=18),
        wark("plate", "shield", options={"pool_armour": "formula"}),
    )
    assert [figures(delve, "AC") for delve in tables] == [["6"], ["3"], ["6"]]


@rules("pool.slots")
def test_t23_a_sword_ten_trinkets_or_a_hundred_coins_fill_a_slot():
    tables = (wark(), wark("7 garlic", "3 wolfsbane"), wark("longsword", coins=100))
    assert [load(delve["Wark"]).used for delve in tables] == [1, 1, 1 + 1]


def test_b77_a_slot_that_is_partly_full_is_used():
    assert load(wark("11 garlic", coins=101)["Wark"]).used == 4


@rules("pool.check")
def test_t24_a_check_counts_fours_and_up():
    rolled = the(
        PoolRolled,
        wark().play("check", [1, 2, 3, 4, 5, 6], ability="int", skill="swords", needed=3),
    )
    assert (rolled.successes, rolled.outcome) == (3, "pass")


@rules("pool.domains")
def test_a_table_may_rate_whole_domains():
    delve = created({"pool_skills": "domains"})
    delve.play("train", skill="Weapons", dice=4)
    rolled = the(PoolRolled, delve.play("check", ability="str", skill="Axes"))
    assert rolled.parts == (("STR", 5), ("Weapons", 4))


def test_b72_dice_are_capped_and_stay_in_their_domain():
    with pytest.raises(Refused, match="more than 4 dice"):
        created().play("train", skill="Swords", dice=5)
    elf = created(kin="elf")
    elf.play("train", skill="Axes", dice=4)
    elf.play("train", skill="Swords")
    with pytest.raises(Refused, match="too few dice that can go into Swords"):
        elf.play("train", skill="Swords")
    assert elf["Wark"].skill_dice["lore"] == 2


@rules("pool.multiclass")
def test_a_level_in_another_class_gives_a_lesser_ability_but_not_the_core_one():
    delve = wark()
    delve.play(
        "house_rules",
        toml="classes.Thief = { hit_die = 4, core = 'Backstab', abilities = ['Nimble'] }",
    )
    assert delve.play("level_up", [3], character="Wark", playbook="thief", ability="nimble")[
        1
    ].sides == (4,)
    made = delve["Wark"]
    assert (made.level, made.max_hp, made.abilities) == (
        2,
        17,
        ("Talented", "Mighty Deeds", "Nimble"),
    )


@rules("pool.kin.halfling", "core.session")
def test_b69_luck_rerolls_a_pool_with_no_success_once_a_session():
    delve = wark(kin="Halfling")
    delve.play("check", [4, 1, 1], ability="dex")
    assert not delve.state.prompts
    delve.play("check", [1, 2, 3], ability="dex")
    assert the(PoolRolled, delve.answer("lucky", [4, 5, 1], by="p1")).outcome == "pass"
    delve.play("check", [1, 2, 3], ability="dex")
    assert (delve.state.prompts, figures(delve, "Lucky")) == ({}, ["used"])
    delve.next_session()
    delve.play("check", [1, 2, 3], ability="dex")
    assert delve.options() == ["lucky", "stand"]


@rules("pool.kin.gnome")
def test_b70_trickery_saves_only_thievery_and_social_checks():
    delve = wark(kin="Gnome")
    delve.play("check", [1, 1, 1], ability="dex", skill="Climbing", needed=3)
    assert not delve.state.prompts
    delve.play("check", [1, 1, 1], ability="dex", skill="Stealth", needed=3)
    assert the(Tricked, delve.answer("trickery", [])).character.name == "Wark"


@rules("pool.kin.elf")
def test_an_elf_cannot_be_charmed():
    with pytest.raises(Refused, match="immunity"):
        wark(kin="Elf").play("add_condition", target="Wark", name="Charmed")


@rules("pool.kin.dwarf")
def test_only_a_dwarf_can_ask_what_lies_behind_stone():
    delve = wark(kin="Dwarf")
    delve.play("stonecunning", by="p1")
    assert (delve.prompt.seat, delve.prompt.rule) == ("ref", "pool.kin.dwarf")
    with pytest.raises(Refused, match="does not have Stonecunning"):
        wark().play("stonecunning")


@rules("pool.kin.half_elf")
def test_a_half_elf_borrows_two_dice_until_the_next_night():
    delve = wark(kin="Half-elf")
    delve.play("versatile", skill="Swords")
    assert (
        dict(the(PoolRolled, delve.play("check", ability="str", skill="Swords")).parts)["Swords"]
        == 6
    )
    with pytest.raises(Refused, match="0 dice to place"):
        delve.play("versatile", skill="Bows")
    delve.play("rest", span="night")
    delve.play("versatile", skill="Bows", dice=1)
    assert delve["Wark"].borrowed_skills == {"bows": 1}


def test_a_paper_character_keeps_the_dice_that_they_have_not_placed():
    skills = {"Swords": 4, "Blacksmithing": 2, "Cooking": 1, "Engineering": 1}
    assert wark(skills=skills)["Wark"].skill_dice == {"free": 2}
