"""What is held and worn: flames on a weapon, hurt arms, and the head's own slot."""

import pytest

from rollbook.domain.core.creatures.foes import FoeHarmed
from rollbook.domain.errors import Refused
from rollbook.domain.games import HEXAGRAM
from support.delve import Delve, the


def next_round(delve):
    delve.combat_turn(4)
    delve.answer("told")


@pytest.fixture
def aflame():
    delve = Delve()
    delve.play("house_rules", toml='spells."flaming weapon".focus = false')
    delve.sheet("Ash", "short sword", "shortbow", spells=["Flaming Weapon"], int=13)
    delve.sheet("Tam", by="p2")
    delve.play("cast", [1], by="p1", spell="Flaming Weapon")
    return delve


def damage_by(delve, name, *faces):
    delve.foe()
    next_round(delve)
    return the(FoeHarmed, delve.play("attack", [15, *faces], character=name)).amount


def test_the_flames_stay_on_the_sword_and_not_on_its_bearer(aflame):
    assert "flaming weapon" in aflame.line("Ash", "short sword").note
    aflame.play("drop", by="p1", item="short sword")
    aflame.play("equip", by="p1", item="shortbow")
    assert damage_by(aflame, "Ash", 2) == 2


def test_a_flaming_sword_burns_in_another_hand(aflame):
    aflame.play("give", by="p1", item="short sword", to="Tam")
    if not aflame["Tam"].items["short_sword"].held:
        aflame.play("equip", by="p2", item="short sword")
    assert damage_by(aflame, "Tam", 2, 3) == 5


@pytest.mark.parametrize("kind", ["dungeon", "wilderness"])
def test_flames_go_out_on_the_ground_too(aflame, kind):
    aflame.play("drop", by="p1", item="short sword")
    aflame.play("take_turn", [3], kind=kind)
    assert not aflame["The dropped gear"].items["short_sword"].weapon.effects


def test_the_caster_picks_the_weapon_and_the_referee_can_put_it_out(aflame):
    aflame.play("cast", [1], by="p1", spell="Flaming Weapon", weapon="shortbow")
    aflame.play("cast", [1], by="p1", spell="Flaming Weapon", weapon="shortbow")
    sword, _ = aflame.offers("ref", "end_weapon_effect")["moves"]
    aflame.play("end_weapon_effect", **sword["args"])
    assert [len(each.weapon.effects or ()) for each in aflame["Ash"].items.values()] == [0, 1]
    with pytest.raises(Refused, match="Tam has no weapon"):
        aflame.play("cast", by="p1", spell="Flaming Weapon", targets=["Tam"])


def broken(arm, *items, **sheet):
    delve = Delve(HEXAGRAM, cast_method="retention")
    delve.play("house_rules", toml='spells.Knit.effect = "heal"')
    delve.sheet("Ash", *items, **sheet)
    delve.play("harm", [3, 4], target="Ash", amount=3)
    delve.answer(arm)
    return delve


def test_the_sound_arm_takes_the_sword_once_the_shield_is_put_away():
    delve = broken("weapon", "sword", "shield")
    delve.foe()
    next_round(delve)
    with pytest.raises(Refused, match="the other hand is full"):
        delve.play("attack")
    delve.play("stow", item="shield")
    assert the(FoeHarmed, delve.play("attack", [15, 4])).amount == 4


@pytest.mark.parametrize(
    ("arm", "items", "defences"),
    [
        ("weapon", ["sword", "shield"], {"block"}),
        ("weapon", ["sword"], {"fight_off"}),
        ("shield", ["sword", "shield"], {"fight_off"}),
        ("shield", ["shield"], {"block"}),
    ],
)
def test_one_sound_arm_gives_one_defence(arm, items, defences):
    delve = broken(arm, *items)
    delve.foe()
    next_round(delve)
    delve.play("foes_attack", target="Ash")
    assert {each.id for each in delve.prompt.options} & {"block", "fight_off"} == defences


@pytest.mark.parametrize("arm", ["weapon", "shield"])
def test_a_bow_takes_two_sound_arms(arm):
    delve = broken(arm, "bow")
    delve.foe()
    next_round(delve)
    with pytest.raises(Refused, match="two sound arms"):
        delve.play("attack")


@pytest.mark.parametrize(
    ("move", "faces", "args", "mends"),
    [
        ("cast", [2, 1], {"spell": "Knit"}, True),
        ("use", [2], {"item": "healing draught"}, True),
        ("heal", [], {"target": "Ash", "amount": 2, "magic": True}, True),
        ("heal", [], {"target": "Ash", "amount": 2}, False),
    ],
)
def test_magic_mends_a_fracture_and_leaves_the_trauma(move, faces, args, mends):
    delve = broken("weapon", "healing draught", spells=["Knit"], int=16)
    delve.play(move, faces, **args)
    assert (not delve["Ash"].injuries, delve["Ash"].trauma) == (mends, 1)


def in_use(delve):
    return {each.name: each.held for each in delve["Ash"].items.values() if each.held}


@pytest.mark.parametrize("helm", ["helm", "Horned Helmet", "crown of thorns", "bucket", "sallet"])
def test_a_helm_is_worn_on_the_head_with_armour_and_full_hands(helm):
    delve = Delve()
    toml = "gear.bucket.traits = 'head'\narmour.sallet.location = 'head'"
    delve.play("house_rules", toml=toml)
    delve.sheet("Ash", "club", "shield", "chain", "hat")
    delve.play("grant", to="Ash", items=[helm])
    delve.play("equip", item="hat", swap=True)
    [offer] = [each for each in delve.offers("p1", "equip")["moves"] if helm in each["label"]]
    delve.play("equip", **offer["args"])
    assert in_use(delve) == {"club": "hand", "shield": "hand", "chain": "worn", helm: "worn"}


def test_a_robe_takes_the_torso_and_a_hat_box_takes_a_hand():
    delve = Delve()
    delve.sheet("Ash", "chain", "silk robe", "hat box")
    delve.play("equip", item="silk robe", swap=True)
    delve.play("equip", item="hat box")
    assert in_use(delve) == {"silk robe": "worn", "hat box": "hand"}
