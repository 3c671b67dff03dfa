"""The choice after a critical hit, and a foe's parry."""

import pytest

from rollbook.domain.errors import Refused
from rollbook.domain.games import HEXAGRAM, STONEHELL
from support.delve import Delve


def fighting(*items, preset=STONEHELL, **foe):
    delve = Delve(preset)
    delve.sheet("Ash", *items or ["short sword"])
    delve.foe(**foe)
    delve.combat_turn()
    return delve


@pytest.mark.parametrize("preset", [STONEHELL, HEXAGRAM], ids=lambda each: each.name)
@pytest.mark.parametrize(("answer", "faces", "hp"), [("double", [5, 4], 21), ("full", [], 24)])
def test_a_player_who_asks_chooses_once_the_hit_is_critical(preset, answer, faces, hp):
    delve = fighting(preset=preset)
    delve.play("attack", [20], by="p1", critical="ask")
    assert [each.label for each in delve.prompt.options] == ["Double: roll 2d6", "Full: a sure 6"]
    with pytest.raises(Refused, match="waits for an answer"):
        delve.play("foes_attack", target="Ash")
    delve.answer(answer, faces)
    assert delve["Ogre"].hp == hp


@pytest.mark.parametrize(("args", "faces"), [({}, [20, 1, 2]), ({"critical": "ask"}, [15, 3])])
def test_nothing_is_asked_of_a_program_or_after_an_ordinary_hit(args, faces):
    delve = fighting()
    delve.play("attack", faces, **args)
    assert (delve["Ogre"].hp, delve.state.prompts) == (27, {})


@pytest.mark.parametrize(("hp", "exposed"), [(6, False), (7, True)])
def test_a_strong_attack_exposes_only_if_the_chosen_damage_does_not_kill(hp, exposed):
    delve = fighting(hp=hp)
    delve.play("attack", [15], style="strong", critical="ask")
    delve.answer("full", by="p1")
    assert ("exposed" in delve["Ash"].conditions) == exposed


def test_the_last_thrown_knife_can_still_be_chosen_for():
    delve = fighting("throwing knives")
    delve.play("attack", [20], critical="ask")
    delve.answer("full")
    assert (delve["Ogre"].hp, delve["Ash"].items) == (26, {})


def parrying(*items):
    delve = fighting(*items, attack_bonus=2, ac=30, damage="1d6", armed=True)
    delve.play("foe_parries", foe="Ogre")
    return delve


@pytest.mark.parametrize(
    ("faces", "ash", "ogre"),
    [
        ([12, 10, 3, 4], 14, 30),  # A tie. Leather stops 1 of the doubled blow.
        ([12, 9, 5], 20, 25),
        ([2, 1, 5], 20, 25),
        ([20, 17, 5, 5], 20, 20),
        ([20, 20, 1, 1], 19, 30),
    ],
)
def test_a_foes_parry_is_a_contest_in_which_ac_plays_no_part(faces, ash, ogre):
    delve = parrying("short sword", "leather")
    delve.rule("Ash", "scores/con", 12)
    delve.play("attack", faces)
    assert (delve["Ash"].hp, delve["Ogre"].hp, delve["Ogre"].conditions) == (ash, ogre, {})


def test_an_arrow_is_not_parried_and_the_wait_ends_when_the_foe_next_acts():
    delve = parrying("shortbow")
    with pytest.raises(Refused, match="move is spent"):
        delve.play("foes_attack", target="Ash", foes=["Ogre"])
    delve.play("attack", [12])
    delve.combat_turn()
    assert list(delve["Ogre"].conditions) == ["parrying"]
    delve.play("foes_wait")
    assert delve["Ogre"].conditions == {}


def test_a_sneak_attack_is_not_parried():
    delve = parrying()
    delve.play("add_condition", target="Ash", name="concealed")
    delve.play("attack", [20, 1, 3, 3, 1], style="sneak")
    assert delve["Ogre"].hp == 24


def test_a_counterblow_that_kills_leaves_no_second_swing():
    delve = parrying("short sword", "dagger")
    delve.play("equip", item="dagger")
    delve.rule("Ash", "hp", 1)
    delve.play("attack", [5, 15, 3, 3, 20], style="dual")
    assert delve["Ash"].dead


def test_an_unarmed_foe_cannot_parry():
    with pytest.raises(Refused, match="No weapon"):
        fighting(armed=False).play("foe_parries", foe="Ogre")


def test_putting_the_choice_off_leaves_the_odds_as_they_are():
    delve = fighting(hp=6)
    asked = delve.odds("attack", style="strong", critical="ask")
    assert (asked, "kills Ogre" in asked) == (delve.odds("attack", style="strong"), True)
