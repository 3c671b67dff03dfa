import pytest
from msgspec.structs import replace

from rollbook.domain.errors import Refused
from rollbook.domain.mechanics.magic.loose_minions import CreatureRemembered
from support.delve import Delve


def charmed(monster="Barrow Ghoul", *conditions, **spawn):
    """Ash has charmed a monster, and the fight is still on."""
    delve = Delve()
    delve.sheet("Ash", "catalyst", "3 rations", spells=["Charm"], int=13, cha=12, level=9)
    delve.sheet("Tam", "3 rations", by="p2")
    delve.play("spawn", [], monster=monster, attitude="neutral", **spawn or {"hp": 12})
    for name in conditions:
        delve.play("add_condition", target=monster, name=name)
    delve.combat_turn(4)
    delve.answer("told")
    [before] = delve.state.combat.foes.values()
    delve.play("cast", [1], by="p1", spell="Charm")
    return delve, before


def minion_of(delve):
    [minion] = [each for each in delve.state.characters.values() if each.follower]
    return minion


def foe_of(delve):
    [foe] = delve.state.combat.foes.values()
    return foe


FREEINGS = {
    "compel": lambda delve, id: delve.play("compel", [20], by="p1", minion=id),
    "release": lambda delve, id: delve.play("release", [], by="p1", character=id),
}


@pytest.mark.parametrize("later", [False, True], ids=["same fight", "later"])
@pytest.mark.parametrize("how", FREEINGS)
def test_a_freed_minion_is_the_creature_that_it_was_and_a_ward_holds_it(how, later):
    delve, before = charmed("Barrow Ghoul", "summoned", hp=12, morale=4, save=7)
    minion = minion_of(delve)
    if later:
        delve.play("end_fight")
    delve.play("harm", target=minion.id, amount=5)
    FREEINGS[how](delve, minion.id)
    assert foe_of(delve) == replace(before, attitude="hostile", hp=7, hurt=True)
    assert (len(delve.state.characters), delve.state.combat.charmed) == (2, {})
    delve.play("add_condition", target="party", name="warded")
    if later:
        delve.combat_turn(4)
        delve.answer("told")
    with pytest.raises(Refused, match="cannot cross the ward"):
        delve.play("foes_attack", target="Ash")


def test_players_learn_none_of_the_numbers_that_are_kept():
    delve, _ = charmed()
    assert not delve.view("p1").combat.charmed
    FREEINGS["release"](delve, minion_of(delve).id)
    [seen] = delve.view("p1").combat.foes.values()
    assert (seen.attitude, bool(seen.morale), bool(seen.weak_to)) == ("hostile", False, False)


def test_a_row_comes_back_with_its_wounds_taken_off_the_front():
    delve, _ = charmed("Well Spider", row=[[2, 1], [5, 3], [4, 6]])
    delve.play("harm", target=minion_of(delve).id, amount=4)
    FREEINGS["release"](delve, minion_of(delve).id)
    assert foe_of(delve).row == ((3, 5), (4, 6))


def test_a_minion_whose_numbers_were_not_kept_takes_the_bestiarys():
    delve, _ = charmed()
    delve.play("end_fight")
    delve.append(CreatureRemembered(minion_of(delve).ref, None, rule="magic.charm", audience=()))
    FREEINGS["compel"](delve, minion_of(delve).id)
    foe = foe_of(delve)
    assert (foe.hp, foe.morale, foe.save, foe.weak_to) == (12, 9, 13, ("holy", "silver"))


def test_a_minion_resists_what_it_resisted_as_a_foe():
    delve, _ = charmed("Ash Cultist")
    delve.sheet("Pyre", spells=["Fireball"], int=13, by="p2")
    minion = minion_of(delve)
    args = {"character": "Pyre", "spell": "Fireball", "targets": [minion.id]}
    delve.play("cast", [4, 4, 20, 1], override="No flame", **args)
    assert minion_of(delve).hp == 12 - 5


@pytest.mark.parametrize(
    ("answer", "followers", "hostile"), [("hostile", 0, 1), ("leaves", 0, 0), ("holds", 1, 0)]
)
def test_the_referee_says_what_a_dead_masters_minion_does(answer, followers, hostile):
    delve, _ = charmed()
    delve.play("harm", [20], target="Ash", amount=99)
    assert (delve.prompt.seat, delve.prompt.holds) == ("ref", (minion_of(delve).id,))
    delve.answer(answer)
    assert len(delve.state.characters) == 2 + followers
    assert (foe_of(delve).fighting, delve.state.prompts) == (hostile, {})


def test_a_dead_masters_minion_can_follow_someone_else():
    delve, _ = charmed()
    delve.play("harm", [20], target="Ash", amount=99)
    delve.answer(delve["Tam"].id)
    minion = minion_of(delve)
    assert (minion.owner, minion.follower.leader) == ("p2", delve["Tam"].id)
    assert not minion.follower.charmed


@pytest.mark.parametrize(("monster", "left"), [("Barrow Ghoul", 2), ("Wight", 2), ("Cutthroat", 1)])
def test_only_folk_eat_their_masters_rations(monster, left):
    delve, _ = charmed(monster)
    delve.play("take_turn", [6], kind="wilderness")
    assert delve["Ash"].items["rations"].count == left
    assert "exhausted" not in minion_of(delve).conditions


def test_a_minion_that_needs_no_rations_rests_without_one():
    delve, _ = charmed()
    delve.play("take_turn", [2], kind="wilderness")
    [asked] = [each for each in delve.state.prompts.values() if each.about == minion_of(delve).id]
    delve.play("answer", prompt=asked.id, option="rest")
    assert (delve["Ash"].items["rations"].count, minion_of(delve).hp) == (2, 12)
