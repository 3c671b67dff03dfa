"""Mettle and graded attacks."""

import pytest

from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.games import HEXAGRAM
from rollbook.domain.games.hexagram.characters import load
from rollbook.domain.mechanics.checks.graded import RollGraded
from rollbook.domain.mechanics.checks.to_hit import Attacked
from rollbook.domain.mechanics.mettle.boxes import MettleMarked, boxes
from rollbook.domain.mechanics.mettle.peril import PerilRolled
from support.delve import Delve, the

rules = pytest.mark.rules
LEATHER = [f"leather {piece}" for piece in ("helm", "cuirass", "skirt", "sleeves", "greaves")]


def ash(*items, options=None, **sheet):
    delve = Delve(HEXAGRAM, **options or {})
    delve.sheet("Ash", *items, **sheet)
    return delve


def hit(delve, amount, *faces):
    return delve.play("harm", faces, target="Ash", amount=amount, armour=True)


def marked(delve):
    return {place: count for place, count in delve["Ash"].marked.items() if count}


def injuries(delve):
    return [(each.kind, each.location) for each in delve["Ash"].injuries]


def fighting(*items, foe=None, **more):
    delve = ash(*items, **more)
    delve.foe(**foe or {})
    delve.combat_turn()
    return delve


@rules("preset.hexagram")
def test_a_character_rolls_scores_in_order_and_has_no_hit_points():
    delve = Delve(HEXAGRAM)
    delve.play("create_character", [6, 6, 5, *[1, 2, 3] * 5], by="p1", name="Ash")
    assert (delve["Ash"].scores["str"], delve["Ash"].scores["cha"], bool(delve["Ash"].hp)) == (
        17,
        6,
        False,
    )
    assert [delve.state.table.options[name] for name in ("check_style", "cast_method")] == [
        "graded",
        "target",
    ]
    with pytest.raises(Invalid, match="no hit points here, but mettle"):
        delve.sheet("Tam", max_hp=5)


@rules("check.armour")
def test_t37_better_armour_takes_a_better_grade():
    cases = ((10, 9), (10, 10), (12, 15), (12, 16), (16, 18), (16, 19))
    attacks = (
        fighting("sword", foe={"ac": ac}).play("attack", [face], roll_rest=True)
        for ac, face in cases
    )
    assert [the(Attacked, events).outcome for events in attacks] == ["miss", "hit"] * 3


@pytest.mark.parametrize(("faces", "hp"), [([15], 30), ([16, 4], 26)])
def test_b6_medium_armour_takes_a_b(faces, hp):
    delve = fighting("sword", foe={"ac": 14})
    delve.play("attack", faces)
    assert delve["Ogre"].hp == hp


@pytest.mark.parametrize(
    ("faces", "damage", "asks"),
    [([16, 2, 3], 5, False), ([13, 2], 2, False), ([7, 2], 2, True), ([6], 0, True)],
)
def test_a_grade_can_be_read_as_the_outcome_and_damage_has_no_bonus(faces, damage, asks):
    delve = fighting("sword", str=18, foe={"ac": 19}, options={"graded_attack": "outcome"})
    delve.play("attack", faces)
    assert (30 - delve["Ogre"].hp, bool(delve.state.prompts)) == (damage, asks)


@rules("preset.hexagram.rows")
def test_a_row_takes_a_c_to_hit_and_deals_its_front_die():
    delve = ash("sword")
    delve.play("spawn", monster="Worm", row=[[3, 2], [4, 1]])
    delve.combat_turn()
    delve.play("attack", [10, 3])
    delve.play("foes_attack", target="Ash")
    delve.answer("none", [5])
    assert (delve["Worm"].row, marked(delve)) == (((4, 1),), {"body": 1})


@rules("mettle.location")
def test_t43_a_die_picks_the_place():
    places = [the(MettleMarked, hit(ash(), 1, face)).location for face in range(1, 7)]
    assert places == ["head", "legs", "arms", "abdomen", "body", "body"]


@rules("mettle.peril")
def test_t44_a_die_picks_the_peril():
    perils = [the(PerilRolled, hit(ash(), 3, 5, face)).peril for face in range(1, 7)]
    assert perils == ["death", "bleeding", "bleeding", "fracture", "fracture", "sprain"]


@rules("mettle.armour")
@pytest.mark.parametrize(("face", "boxes"), [(1, {}), (5, {"body": 2})])
def test_t45_each_place_has_its_own_armour(face, boxes):
    delve = ash("plate helm", "leather cuirass")
    hit(delve, 3, face)
    assert marked(delve) == boxes


@rules("mettle.boxes")
def test_b44_filling_the_last_box_is_no_peril():
    delve = ash()
    hit(delve, 2, 5)
    assert (marked(delve), injuries(delve)) == ({"body": 2}, [])
    assert list(boxes(ash(con=16)["Ash"]).values()) == [1, 2, 2, 2, 2, 2, 0]


def test_b45_a_table_may_make_it_one():
    delve = ash(options={"peril_trigger": "last_box"})
    hit(delve, 2, 5, 6)
    assert (marked(delve), injuries(delve)) == ({"body": 2}, [("sprain", "body")])


@rules("mettle.damage")
@pytest.mark.parametrize(
    ("amount", "faces", "hurt"), [(2, [1], []), (3, [1, 4], [("fracture", "head")])]
)
def test_b46_floating_boxes_come_next(amount, faces, hurt):
    delve = ash(con=13)
    hit(delve, amount, *faces)
    assert (marked(delve), injuries(delve)) == ({"head": 1, "floating": 1}, hurt)


def test_b47_what_armour_stops_is_no_peril():
    delve = ash("plate cuirass")
    hit(delve, 5, 5)
    hit(delve, 3, 6)
    assert (marked(delve), injuries(delve)) == ({"body": 2}, [])


@rules("mettle.bleeding")
def test_b48_a_second_bleeding_wound_kills():
    delve = ash()
    hit(delve, 3, 3, 2)
    assert delve["Ash"].standing
    hit(delve, 3, 2, 3)
    assert delve["Ash"].dead


@rules("mettle.death")
def test_b49_the_dying_die_when_the_fight_ends():
    delve = fighting(options={"messy_death": "dying"})
    hit(delve, 6, 4, 1)
    assert delve["Ash"].status == "dying"
    delve.play("end_fight", [])
    assert delve["Ash"].dead


@rules("mettle.burden", "hazard.slots")
def test_b50_only_the_heaviest_piece_can_be_a_burden():
    light = ash(*LEATHER, str=13)
    assert (
        the(RollGraded, light.play("check", [9], ability="dex")).edge,
        load(light["Ash"]).used,
    ) == (None, 5)
    assert (
        the(RollGraded, ash("chain helm", str=13).play("check", [9, 3], ability="dex")).natural == 3
    )
    assert list(ash(*LEATHER, str=4)["Ash"].conditions) == ["overburdened"]


def recovered(con, *perils):
    delve = ash(con=con)
    for place, peril in perils:
        hit(delve, 9, place, peril)
    for prompt in delve.state.prompts:
        delve.play("dismiss", prompt=prompt)
    delve.play("add_condition", target="party", name="safe")
    delve.play("recover", [], by="p1")
    assert (marked(delve), injuries(delve)) == ({}, [])
    return delve


@rules("mettle.grit", "mettle.recover")
def test_b51_trauma_gives_grit_up_to_the_con_bonus():
    delve = recovered(13, (1, 2), (2, 4))
    delve.play("answer", by="p1", prompt=delve.prompt.id, text="A white streak")
    assert (delve["Ash"].grit, delve.state.prompts) == (("A white streak",), {})
    hit(delve, 3, 1)
    assert marked(delve) == {"head": 1, "floating": 1, "grit": 1}
    assert not recovered(12, (1, 2)).state.prompts
    assert not recovered(16, (1, 6)).state.prompts


@rules("preset.hexagram.hazard")
def test_b52_minor_harm_ignores_armour_and_can_bring_peril():
    delve = ash("plate helm")
    hit(delve, 4, 1)
    delve.play("take_turn", [2, 1, 2], kind="dungeon")
    assert injuries(delve) == [("bleeding", "head")]


def test_b53_fighting_off_comes_before_the_place_and_its_armour():
    delve = fighting("sword", *LEATHER, foe={"count": 2})
    delve.play("foes_attack", target="Ash")
    delve.answer("fight_off", [3, 2, 4, 3])
    assert (marked(delve), injuries(delve)) == ({"arms": 2}, [])


@rules("mettle.fracture")
def test_a_broken_weapon_arm_cannot_attack():
    delve = fighting("sword", "shield")
    hit(delve, 3, 3, 4)
    delve.answer("weapon")
    with pytest.raises(Refused, match="weapon arm is hurt"):
        delve.play("attack")


@rules("mettle.sprain")
def test_a_rest_for_fatigue_mends_a_sprain_but_no_fracture():
    delve = ash("rations")
    for faces in ((2, 6), (4, 4)):
        hit(delve, 3, *faces)
        delve.answer("told")
    delve.play("take_turn", [2], kind="dungeon")
    delve.answer("rest")
    assert injuries(delve) == [("fracture", "abdomen")]


def test_the_player_picks_which_boxes_healing_clears():
    delve = ash()
    hit(delve, 2, 5)
    hit(delve, 1, 1)
    delve.play("heal", target="Ash", amount=2)
    delve.answer("head", by="p1")
    assert (marked(delve), delve.state.prompts) == ({"body": 1}, {})


@pytest.mark.parametrize(("strength", "held"), [([4, 4, 4], None), ([5, 4, 4], "worn")])
def test_a_new_warrior_wears_only_what_is_no_burden(strength, held):
    delve = Delve(HEXAGRAM)
    delve.play("create_character", strength + [3] * 15, name="Ash", playbook="warrior")
    assert delve["Ash"].items["leather_helm"].held == held


def test_a_bow_takes_a_sound_shield_arm_too():
    delve = fighting("bow")
    hit(delve, 3, 3, 4)
    delve.answer("shield")
    with pytest.raises(Refused, match="two sound arms"):
        delve.play("attack")
