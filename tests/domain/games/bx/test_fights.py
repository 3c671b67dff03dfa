"""Meeting and fighting monsters in B/X."""

from fractions import Fraction

import pytest
from msgspec import UNSET

from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.errors import Refused
from rollbook.projections.throws import dice_for
from support.bx import card, next_round, table, told
from support.bx_figures import MONSTER_ATTACKS, MONSTER_SAVES, MONSTER_XP, SAVES

rules = pytest.mark.rules


def meeting(hit_dice="1", more="", armour=(), **sheet):
    delve = table("fighter", "sword", *armour, **sheet)
    delve.play("spawn", monster=f"Orc: AC 6, HD {hit_dice}, hp 9, #AT 1, D 1d6, ML 8{more}")
    return delve


def orc_hits(delve, face, **more):
    next_round(delve)
    return "is hit" in told(delve.play("foes_attack", [face], roll_rest=True, target="Ash", **more))


@pytest.mark.parametrize(("ends", "bonus"), MONSTER_ATTACKS.items())
def test_a_monster_attacks_by_its_hit_dice(ends, bonus):
    for hit_dice in ends:
        delve = meeting(hit_dice, armour=["plate +3"])
        assert (orc_hits(delve, 19 - bonus), orc_hits(delve, 18 - bonus)) == (True, False)


@pytest.mark.parametrize(("ends", "targets"), MONSTER_SAVES.items())
def test_a_monster_saves_by_its_hit_dice(ends, targets):
    for hit_dice in ends:
        delve = meeting(hit_dice)
        for against, target in zip(SAVES, targets, strict=True):
            for face, verdict in ((target, "succeeds"), (target - 1, "fails")):
                events = delve.play("foe_save", [face], foe="Orc", against=against)
                public = told(each for each in events if each.public)
                assert verdict in public and "needing" not in public


@rules("bx.xp")
@pytest.mark.parametrize(("ends", "worth"), [*MONSTER_XP.items(), (("23",), (3000, 2500))])
def test_a_monster_is_worth_xp_by_its_hit_dice_and_stars(ends, worth):
    for hit_dice in ends:
        for stars in (0, 2):
            delve = meeting(hit_dice + "*" * stars, level=9)
            delve.play("harm", target="Orc", amount=9)
            delve.play("end_fight")
            assert delve["Ash"].xp - 240_000 == worth[0] + stars * worth[1]


@rules("bx.monster")
@pytest.mark.parametrize(
    ("more", "saves", "xp"),
    [
        ("", "D12 W13 P14 B15 S16", "10"),
        (", Save: F4", "D10 W11 P12 B13 S14", "10"),
        (", Save As: Dwarf 1, XP 1,100", "D8 W9 P10 B13 S12", "1,100"),
        (", Save NM", "D14 W15 P16 B17 S18", "10"),
        (", SV D11 W12 P14 B16 S15 (C1), XP 25", "D11 W12 P14 B16 S15", "25"),
        (", Save 17, CL/XP 1/15", "D17 W17 P17 B17 S17", "10"),
    ],
)
def test_a_stat_line_gives_its_own_saves_and_xp(more, saves, xp):
    shown = card(meeting(more=more), "Orc")
    assert (shown["Saves"], shown["XP"]) == (saves, xp)


def test_a_name_and_hit_dice_roll_d8s_and_no_row():
    delve = table()
    delve.play("spawn", [8, 3], monster="Zombie (2)", damage="1d8")
    shown = card(delve, "Zombie")
    assert [shown[each] for each in ("HP", "Attack", "Damage", "XP")] == ["11", "+1", "1d8", "20"]
    assert delve.folds.public.combat.foes[delve["Zombie"].id].xp is delve["Zombie"].row is UNSET


def test_a_normal_human_attacks_and_saves_worse_than_any_class():
    delve = meeting()
    delve.play("hire", [2], leader="Ash", kind="torchbearer", name="Bo")
    delve.play("hire", [2], leader="Ash", kind="acolyte", name="Cy")
    for name, targets in (("Bo", [14, 15, 16, 17, 18]), ("Cy", [11, 12, 14, 16, 15])):
        chances = [delve.odds("save", character=name, against=each)["saves"] for each in SAVES]
        assert [21 - 20 * each for each in chances] == targets
    next_round(delve)
    assert "13 - 1 level = 12" in told(delve.play("attack", [13], character="Bo"))


@rules("bx.attack")
def test_a_20_hits_for_plain_damage_a_1_misses_and_a_hit_deals_at_least_1():
    delve = table("fighter", "sword", str=3)
    delve.foe(ac=30, attack_bonus=30)
    next_round(delve)
    said = told(delve.play("attack", [20, 1], by="p1"))
    assert (delve["Ogre"].hp, "critical" in said) == (29, False)
    assert not orc_hits(delve, 1)
    next_round(delve)
    delve.play("foes_attack", [20, 6], target="Ash")
    assert delve["Ash"].hp == 14


def test_an_enchanted_weapon_and_a_halflings_aim_count():
    delve = table("halfling", "sling +1")
    delve.foe(ac=15)
    next_round(delve)
    delve.play("attack", [14, 2], by="p1", modifier=-1)
    assert delve["Ogre"].hp == 27


@rules("bx.hp", "bx.healing")
def test_rest_heals_slowly_and_death_comes_at_0():
    delve = table()
    delve.play("harm", [], target="Ash", amount=19)
    delve.play("rest", [], span="night")
    delve.play("rest", [2], span="day")
    delve.play("take_turn", [3], kind="haven")
    delve.play("recover", [1] * 7, by="p1")
    assert delve["Ash"].hp == 10
    delve.play("harm", [], target="Ash", amount=10)
    assert delve["Ash"].dead


def test_poison_is_resisted_by_the_save_against_death():
    delve = table()
    delve.play("add_condition", [12], target="Ash", name="poisoned")
    assert not delve["Ash"].conditions
    delve.play("add_condition", [11], target="Ash", name="poisoned")
    assert "poisoned" in delve["Ash"].conditions


@rules("bx.ac")
@pytest.mark.parametrize(
    ("shown", "ac", "orc", "attack"),
    [("ascending", "16", "13", ("Attack", "+2")), ("descending", "3", "6", ("THAC0", "17"))],
)
def test_armour_class_is_shown_either_way_with_the_same_chances(shown, ac, orc, attack):
    delve = table("fighter", "chain", "shield", dex=13, level=4, options={"armour_class": shown})
    assert f"AC {orc}," in told(delve.play("spawn", monster="Orc: AC 6, HD 1, hp 9"))
    assert (delve.line("Ash", "AC").value, card(delve, "Orc")["AC"]) == (ac, orc)
    assert delve.line("Ash", attack[0]).value == attack[1]
    assert (orc_hits(delve, 16), orc_hits(delve, 15)) == (True, False)
    assert f"at AC {ac}." in told(delve.log[-3:])


@rules("bx.initiative")
def test_sides_roll_each_round_and_ties_are_rolled_again():
    delve = meeting()
    assert told(delve.play("take_turn", [3, 3, 5, 5, 2, 4], kind="combat")).count("A tie") == 2
    with pytest.raises(Refused, match="foes act before Ash"):
        delve.play("attack", by="p1")
    next_round(delve)
    delve.play("attack", [2], by="p1")


def test_a_slow_weapon_strikes_after_the_foes():
    delve = table("fighter", "polearm")
    delve.foe()
    assert "The foes act before Ash" in told(next_round(delve))


def test_real_dice_are_asked_for_once_a_side_and_again_after_a_tie():
    delve = meeting()

    def asked(*faces):
        args = {"kind": "combat"}
        found = dice_for(delve.state, "ref", 0, DiceLimits(), "take_turn", args, faces)
        return [each["purpose"] for each in found["throws"]]

    assert asked() == ["the party's initiative", "the foes' initiative"]
    assert asked(4, 4) == asked() * 2


@rules("bx.surprise")
@pytest.mark.parametrize(("faces", "idle"), [([2, 3], "Ash"), ([3, 2], "Orc")])
def test_a_surprised_side_loses_the_first_round_only(faces, idle):
    delve = meeting()
    delve.play("surprise", faces)
    delve.play("take_turn", [], kind="combat")
    assert list(delve.party.moved) == [delve[idle].id]
    next_round(delve)
    assert not (delve.party.moved or delve[idle].conditions)


@pytest.mark.parametrize("faces", [[1, 1], [3, 3]])
def test_surprise_is_rolled_once_and_is_no_gain_if_even(faces):
    delve = meeting()
    delve.play("surprise", faces)
    assert not delve.offers("ref", "surprise")["moves"]
    next_round(delve)
    assert not delve.party.moved


@rules("bx.reaction")
def test_a_good_reaction_lets_the_referee_call_off_the_fight_for_no_xp():
    delve = meeting()
    assert sorted(delve.odds("reaction", by="p1").values()) == [
        Fraction(each, 36) for each in (1, 1, 9, 9, 16)
    ]
    delve.play("reaction", [2, 3], by="p1")
    assert not delve.state.prompts
    delve.play("reaction", [4, 5], by="p1")
    delve.answer("neutral")
    assert delve["Orc"].attitude == "neutral"
    delve.play("end_fight")
    assert delve["Ash"].xp == 0
    assert "they accept" in told(delve.play("reaction", [4, 5], by="p1", hiring=True))


def test_foes_who_break_are_defeated():
    delve = table()
    delve.play("spawn", monster="Orc: AC 6, HD 1, hp 4, ML 8", count=3)
    next_round(delve)
    delve.play("harm", target="Orc", amount=4)
    next_round(delve)
    delve.answer("test", [4, 5])
    delve.answer("fled")
    delve.play("end_fight")
    assert delve["Ash"].xp == 30


@rules("bx.check")
def test_a_check_is_rolled_under_the_score():
    delve = table(dex=13)
    assert "passes" in told(delve.play("check", [13], by="p1", ability="dex"))
    assert "fails" in told(delve.play("check", [14], by="p1", ability="dex"))
