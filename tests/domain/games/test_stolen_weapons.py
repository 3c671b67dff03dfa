import pytest

from rollbook.domain.errors import Invalid, Refused
from support.delve import Delve


@pytest.fixture
def robbed():
    delve = Delve()
    delve.sheet("Ash", "club")
    delve.play("enchant", character="Ash", weapon="club", override="On the road")
    delve.foe()
    delve.combat_turn()
    delve.play("foe_takes_weapon", foe="Ogre", owner="Ash", weapon="club")
    return delve


def test_the_owner_takes_the_wounds_of_the_thief_who_drops_the_weapon_at_death(robbed):
    assert robbed.view("p1").combat.foes[robbed["Ogre"].id].weapon.name == "club"
    robbed.play("harm", target="Ogre", amount=4)
    assert (robbed["Ash"].hp, robbed["Ogre"].hp, robbed["Ash"].items) == (16, 26, {})
    robbed.rule("Ogre", "hp", 2)
    robbed.play("harm", target="Ogre", amount=2)
    club = robbed["The dropped gear"].items["club"]
    assert (robbed["Ash"].hp, club.weapon.enchantment.bound_to) == (14, robbed["Ash"].id)


def test_the_magic_fades_in_the_thiefs_hand_when_the_owner_dies(robbed):
    robbed.play("harm", [20], target="Ogre", amount=20)
    robbed.answer("fades")
    assert (robbed["Ash"].dead, robbed["Ogre"].weapon.plus) == (True, 0)


@pytest.mark.parametrize(
    ("move", "args", "left"),
    [
        ("remove_foe", {"foe": "Ogre", "how": "surrendered"}, True),
        ("remove_foe", {"foe": "Ogre", "how": "fled"}, False),
        ("disarm_foe", {"foe": "Ogre"}, True),
        ("end_fight", {}, False),
    ],
)
def test_a_thief_leaves_the_weapon_or_is_seen_to_carry_it_off(robbed, move, args, left):
    told = [each.sentence() for each in robbed.play(move, **args)]
    assert any(pile.items for pile in robbed.state.loot.values()) == left
    assert ("The club +1 is carried off by Ogre." in told) != left


@pytest.fixture
def thief():
    delve = Delve()
    delve.sheet("Ash", "leather")
    delve.foe(hp=6)
    delve.combat_turn()
    delve.play("link_foe_weapon", foe="Ogre", weapon="short sword +2")
    delve.play("disarm_foe", foe="Ogre", to="Ash")
    return delve


def test_cutting_yourself_with_a_foes_weapon_cuts_the_foe(thief):
    thief.play("cut_self", [4], by="p1")
    assert (thief["Ash"].hp, thief["Ogre"].hp, bool(thief.party.moved)) == (16, 2, True)


def test_a_foe_shares_only_what_gets_past_armour_and_its_death_can_leave_a_legend(thief):
    thief.play("harm", target="Ash", amount=6, armour=True)
    assert thief["Ogre"].hp == 1
    thief.play("cut_self", [1], by="p1")
    thief.play("end_fight")
    thief.answer("legend")
    sword = thief["Ash"].items["short_sword"]
    assert (sword.plus, "legendary" in sword.traits) == (2, True)
    with pytest.raises(Refused, match="no weapon that is linked"):
        thief.play("cut_self", by="p1")


def test_a_wound_crosses_one_link_only(robbed):
    robbed.foe("Imp")
    robbed.play("link_foe_weapon", foe="Imp", weapon="dagger")
    robbed.play("disarm_foe", foe="Imp", to="Ash")
    robbed.play("harm", target="Ogre", amount=3)
    assert [robbed[name].hp for name in ("Ogre", "Ash", "Imp")] == [27, 17, 30]


def test_only_a_weapon_can_be_linked(thief):
    with pytest.raises(Invalid, match="one of this game's weapons"):
        thief.play("link_foe_weapon", foe="Ogre", weapon="rope")
