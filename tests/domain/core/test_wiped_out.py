"""A group that dies in a fight, and those who come after it."""

import pytest

from rollbook.domain.errors import Refused
from rollbook.domain.games import PRESETS
from rollbook.projections.awaited import awaited
from support.delve import Delve
from support.dungeons import dungeon
from support.whose_move import check_somebody_is_awaited


def line(delve, seat):
    check_somebody_is_awaited(delve, seat)
    return awaited(delve.view(seat), seat).line


def in_sight(delve, seat, *moves):
    offers = delve.offers(seat)["moves"]
    return [each for each in offers if each["main"] and each["move"] in moves]


def scout_dies(*preset):
    delve = Delve(*preset)
    delve.sheet("Mira", by="p1")
    delve.sheet("Tam", by="p2")
    delve.play("load_material", material=dungeon(("Hall", "Nest")))
    delve.play("place_party", area="Hall")
    delve.play("split_party", characters=["Tam"])
    delve.play("place_party", area="Nest", group="The scouts")
    delve.play("treasure", name="Hoard", coins=12, group="The scouts")
    delve.foe("Rat", group="The scouts")
    delve.rule("Tam", "status", "dead")
    return delve


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_the_dead_fight_no_more_and_take_no_recruits(preset):
    delve = scout_dies(preset)
    assert line(delve, "ref") == "Anyone may begin the first turn"
    offers = in_sight(delve, "ref", "take_turn", "foes_wait", "end_fight")
    theirs = [each["move"] for each in offers if each["args"]["group"] != "party"]
    assert theirs == ["end_fight"]
    for move in ("create_character", "enter_character"):
        assert {each["args"]["group"] for each in delve.offers("p2", move)["moves"]} == {"party"}


def test_rescuers_cannot_loot_beside_the_foes_and_join_the_fight_in_one_move():
    delve = scout_dies()
    delve.play("place_party", area="Nest", group="party")
    assert line(delve, "ref") == "Foes are here! Your move: bring the party into the fight"
    assert line(delve, "p1").startswith("Foes are here! Waiting for the referee")
    for move, args in (("take", {"source": "Hoard"}), ("share", {"pile": "Hoard"})):
        with pytest.raises(Refused, match="Foes are here"):
            delve.play(move, by="p1", **args)
    [offer] = in_sight(delve, "ref", "merge_party")
    delve.play("merge_party", **offer["args"])
    [group] = delve.state.dungeon.groups.values()
    assert (group.name, delve["Rat"].group) == ("The party", delve["Mira"].group)
    assert line(delve, "p1") == "Foes! Anyone may begin round 1"


def test_when_all_are_dead_the_referee_ends_the_fight_and_starts_again():
    delve = Delve()
    delve.sheet("Mira")
    delve.play("load_starter")
    delve.play("place_party", area="Weighing hall")
    delve.foe()
    delve.combat_turn()
    delve.rule("Mira", "status", "dead")
    assert line(delve, "ref") == "Nobody is left. Your move: end the fight"
    assert line(delve, "p1") == "Make a new character"
    delve.play("end_fight")
    [again] = in_sight(delve, "ref", "place_party")
    assert again["label"] == "Start again at Gate yard"
    delve.play("place_party", **again["args"])
    delve.sheet("Heir")
    assert delve.party.area == delve["Gate yard"].id
