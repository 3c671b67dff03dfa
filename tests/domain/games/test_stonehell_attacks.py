"""Attacks in Stonehell."""

import pytest

from rollbook.domain.errors import Forbidden, Invalid, NotFound, Refused
from rollbook.domain.games.stonehell.abilities import armour_rating
from rollbook.domain.mechanics.checks.to_hit import Attacked
from rollbook.domain.mechanics.defence.classic import armour_class
from rollbook.domain.mechanics.weapons.parrying import Parried
from support.delve import Delve, the

rules = pytest.mark.rules


def fight(*items, foe=None, options=None, ready=(), **sheet):
    """By default a Knight, against 30 HP at AC 10."""
    delve = Delve(**options or {})
    delve.sheet("Ash", *items, **{"str": 14, "con": 14, **sheet})
    for item in ready:
        delve.play("equip", item=item)
    delve.foe(**foe or {})
    delve.combat_turn()
    return delve


def dealt(delve, faces, **args):
    before = delve["Ogre"].hp
    delve.play("attack", faces, **args)
    return before - delve["Ogre"].hp


@rules("stonehell.attack")
@pytest.mark.parametrize(
    ("ac", "faces", "damage"), [(14, [12], 0), (14, [13, 6], 7), (0, [1], 0), (40, [20, 1, 1], 3)]
)
def test_an_attack_must_reach_the_armour_class_naturals_aside(ac, faces, damage):
    assert dealt(fight("longsword", foe={"ac": ac}), faces) == damage


@rules("stonehell.weapon_limit")
def test_t50_a_weapon_over_the_limit_takes_two_hands_and_has_disadvantage():
    delve = fight("longsword", str=10)
    attacked = the(Attacked, delve.play("attack", [15, 9]))
    assert (attacked.natural, attacked.outcome) == (9, "miss")
    assert delve["Ash"].items["longsword"].held == "both_hands"


def test_t51_two_weapons_are_limited_by_the_lower_score():
    assert dealt(fight("2 short sword", ready=["short sword"]), [2, 2], style="dual") == 0
    with pytest.raises(Refused, match="mace is a d8, and STR and DEX allow only a d6"):
        fight("short sword", "mace", ready=["mace"]).play("attack", style="dual")


def hidden(*items, **more):
    delve = fight(*items, dex=12, **more)
    delve.play("add_condition", target="Ash", name="concealed")
    return delve


def test_t52_a_sneak_attack_is_limited_by_the_lower_score():
    delve = hidden("broadsword")
    assert dealt(delve, [2, 2, 12], style="sneak") == 0
    assert "concealed" in delve["Ash"].conditions
    with pytest.raises(Refused, match="allow only a d8"):
        hidden("longsword").play("attack", style="sneak")


@rules("stonehell.crit")
def test_t53_a_critical_is_double_or_full_before_the_bonus():
    assert dealt(fight("longsword"), [20, 3, 8]) == 11 + 1
    assert dealt(fight("longsword"), [20], critical="full") == 10 + 1


@rules("stonehell.attack_bonus")
def test_t55_the_withdrawn_bonus_rises_with_level():
    def bonuses(level, weapon="club"):
        delve = fight(weapon, level=level, str=10, options={"attack_bonus": "level"})
        return the(Attacked, delve.play("attack", [1] if weapon == "club" else [1, 1])).bonuses

    assert [bonuses(level) for level in (1, 3, 5, 7, 9)] == [(("level", n),) for n in range(2, 7)]
    assert bonuses(9, "halberd") == ()


@rules("stonehell.missile")
def test_t62_a_bow_takes_both_hands_and_a_crossbow_must_be_reloaded():
    with pytest.raises(Refused, match="shield would be in the way of the shortbow"):
        fight("shield", "shortbow", ready=["shortbow"])
    delve = fight("shield", "light crossbow", dex=13)
    assert dealt(delve, [9, 3]) == 4
    assert not delve.state.combat.fights["party"].melee
    delve.combat_turn()
    with pytest.raises(Refused, match="must be reloaded"):
        delve.play("attack")
    delve.play("reload")
    with pytest.raises(Refused, match="already had a move"):
        delve.play("attack")
    delve.combat_turn()
    assert dealt(delve, [9, 1]) == 2


def test_a_thrown_knife_lies_where_it_fell_and_takes_a_move_to_fetch():
    delve = fight("6 throwing knives")
    delve.play("attack", [2])
    assert delve["Ash"].items["throwing_knives"].count == 5
    with pytest.raises(Refused, match="already had a move"):
        delve.play("take", source="The dropped gear")
    delve.combat_turn()
    delve.play("take", source="The dropped gear")
    assert delve["Ash"].items["throwing_knives"].count == 6


@rules("stonehell.enchant")
@pytest.mark.parametrize(("faces", "damage"), [([10], 0), ([11, 6], 7)])
def test_b22_an_enchantment_helps_only_to_hit(faces, damage):
    delve = fight("longsword", foe={"ac": 14})
    delve.play("enchant", character="Ash", weapon="longsword", plus=2, override="A shrine")
    assert dealt(delve, faces) == damage


@rules("stonehell.two_handed")
def test_b23_two_hands_keep_the_higher_die_even_over_the_limit():
    assert dealt(fight("greataxe", foe={"ac": 12}), [17, 12, 3, 9]) == 9
    with pytest.raises(Refused, match="too small for two hands"):
        fight("dagger").play("two_handed", item="dagger")


def test_b24_a_double_critical_in_two_hands_does_not_double_the_flame():
    delve = fight("longsword", "shield")
    delve.play("two_handed", item="longsword")
    delve.play("add_condition", target="Ash", name="flaming weapon")
    assert dealt(delve, [20, 2, 7, 5, 4, 3]) == 7 + 5 + 1 + 3
    assert delve["Ash"].items["shield"].held is None


@rules("stonehell.strong")
@pytest.mark.parametrize(("hp", "ac", "rating"), [(11, 14, 2), (12, 10, 0)])
def test_b25_a_strong_attack_exposes_unless_it_kills(hp, ac, rating):
    delve = fight("longsword", "chain", foe={"hp": hp})
    assert dealt(delve, [9], style="strong", critical="full") == 11
    assert (armour_class(delve["Ash"]), armour_rating(delve.state, delve["Ash"])) == (ac, rating)
    delve.combat_turn()
    delve.play("full_move", what="shout")
    assert armour_class(delve["Ash"]) == 14


def parrying(**foe):
    delve = fight("longsword", foe={"armed": True, "attack_bonus": 1, **foe})
    delve.play("parry", by="p1")
    delve.play("foes_attack", target="Ash")
    return delve


@rules("stonehell.parry")
@pytest.mark.parametrize(
    ("faces", "foe_hp", "hp"),
    [([12, 12], 19, 20), ([11, 12, 4], 30, 16), ([20, 20], 19, 20), ([1, 1, 4], 30, 16)],
)
def test_b26_a_parry_wins_ties(faces, foe_hp, hp):
    delve = parrying()
    assert the(Parried, delve.answer(f"full:{delve['Ogre'].id}", faces)).won == (hp == 20)
    assert (delve["Ogre"].hp, delve["Ash"].hp, delve.state.prompts) == (foe_hp, hp, {})
    assert not delve["Ash"].conditions


def test_b27_a_beast_cannot_be_parried():
    with pytest.raises(Refused, match="No foe here has a weapon"):
        parrying(armed=False)


def test_the_referee_is_asked_whether_a_foe_is_armed_and_others_must_still_be_faced():
    delve = fight("longsword", foe={"count": 2})
    delve.play("parry")
    delve.answer("yes")
    delve.play("foes_attack", target="Ash")
    delve.answer(f"full:{delve['Ogre'].id}", [15, 2])
    assert delve.prompt.question == "How does Ash defend against Ogre #2?"


@rules("stonehell.sneak")
def test_b28_a_sneak_attack_is_critical_and_chain_gives_it_away():
    delve = hidden("broadsword", "chain", foe={"ac": 12})
    assert dealt(delve, [3, 11, 5, 13], style="sneak", critical="full") == 9
    assert not delve["Ash"].conditions


def test_leather_is_just_quiet_enough_to_stay_hidden_with_one_die():
    delve = hidden("broadsword", "leather")
    dealt(delve, [2, 2, 5], style="sneak")
    assert "concealed" in delve["Ash"].conditions


@rules("stonehell.dual")
def test_b29_two_weapons_roll_to_hit_before_any_damage():
    delve = fight("2 scimitar", ready=["scimitar"], str=16, dex=12, foe={"ac": 12})
    assert dealt(delve, [10, 9, 4], style="dual") == 6


@rules("stonehell.concealed")
def test_the_concealed_cannot_be_targeted_until_they_attack_openly():
    delve = hidden("club")
    with pytest.raises(Refused, match="Nobody can see Ash"):
        delve.play("foes_attack", target="Ash")
    delve.play("attack", [2])
    delve.play("foes_attack", target="Ash")
    assert delve.prompt.about == delve["Ash"].id


@rules("stonehell.blunt", "core.round")
@pytest.mark.parametrize(("monster", "damage"), [("Weak", 10), ("Tough", 3)])
def test_a_monster_can_be_weak_to_blunt_weapons_or_resist_them(monster, damage):
    delve = fight("mace")
    toml = "monsters.Weak = {hp=30, weak_to='blunt'}\nmonsters.Tough = {hp=30, resists='blunt'}"
    delve.play("house_rules", toml=toml)
    delve.play("spawn", monster=monster)
    delve.play("attack", [15, 4], target=monster)
    assert delve[monster].hp == 30 - damage


def test_a_katana_leaves_a_foe_bleeding():
    delve = fight("katana")
    delve.play("attack", [15, 4])
    delve.play("end_round")
    assert delve["Ogre"].hp == 30 - 5 - 1


def test_the_referee_says_what_bare_hands_deal():
    delve = fight()
    with pytest.raises(Refused, match="no weapon in hand"):
        delve.play("attack")
    delve.play("bare_hands", by="p1")
    delve.answer("1d2")
    assert dealt(delve, [15, 2]) == 3


def test_a_character_has_one_move_a_turn_and_only_their_player_makes_it():
    delve = fight("club")
    with pytest.raises(Forbidden, match="not your character"):
        delve.play("attack", by="p2", character="Ash")
    delve.play("attack", [2], by="p1")
    with pytest.raises(Refused, match="already had a move"):
        delve.play("attack", by="p1")


def test_a_target_must_be_clear_and_alive():
    delve = fight("club", foe={"count": 2})
    with pytest.raises(Invalid, match="Say which target: Ogre, Ogre #2"):
        delve.play("attack")
    delve.play("harm", target="Ogre #2", amount=30)
    with pytest.raises(NotFound, match="no living foe 'Ogre #2'"):
        delve.play("attack", target="Ogre #2")


def test_nobody_strikes_with_both_hands_and_then_raises_a_shield():
    delve = fight("longsword", "shield")
    delve.play("two_handed", item="longsword")
    delve.play("attack", [2])
    with pytest.raises(Refused, match="change what they hold next round"):
        delve.play("equip", item="shield", swap=True)


def test_only_one_of_two_weapons_is_aflame():
    delve = fight("2 dagger", ready=["dagger"])
    delve.play("add_condition", target="Ash", name="flaming weapon")
    assert dealt(delve, [15, 15, 1, 6, 1], style="dual") == (1 + 1 + 6) + (1 + 1)
