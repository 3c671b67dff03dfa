import pytest

from rollbook.domain.errors import Refused
from rollbook.domain.games.stonehell.abilities import load
from support.delve import Delve

rules = pytest.mark.rules


def slain(*monsters, method="check"):
    delve = Delve(scavenge_method=method)
    delve.sheet("Ash", "club", wis=12)
    for monster in monsters:
        delve.play("spawn", monster=monster)
    for foe in delve.state.combat.foes:
        delve.play("harm", target=foe, amount=999)
    delve.play("take_turn", [3], kind="dungeon")
    return delve


def scavenge(delve, faces, corpse="Well Spider's corpse"):
    delve.play("scavenge", faces, by="p1", corpse=corpse)
    delve.play("take_turn", [3], kind="dungeon")
    return {item.name: item.count for item in delve["Ash"].items.values() if not item.weapon}


def parts(faces, **more):
    return scavenge(slain("Well Spider", **more), faces).get("poison parts", 0)


@rules("scavenge.yield")
def test_t46_the_yield_is_the_degree_plus_one():
    assert [parts([face]) for face in (1, 8, 9, 12, 13, 19, 20)] == [3, 3, 2, 2, 1, 1, 0]


@rules("scavenge.slots")
def test_t47_six_parts_share_a_slot_but_a_drakes_do_not():
    delve = slain("Well Spider", "Grey Wolf", "Cinder Drake")
    scavenge(delve, [1])
    scavenge(delve, [1], "Grey Wolf's corpse")
    assert load(delve["Ash"]).used == 1
    scavenge(delve, [9], "Cinder Drake's corpse")
    assert load(delve["Ash"]).used == 1 + 2


@rules("scavenge.move")
def test_b54_a_corpse_is_used_once_and_a_seventh_part_takes_a_second_slot():
    delve = slain("Well Spider", "Well Spider", "Well Spider")
    for corpse, face in (("Well Spider's", 1), ("Well Spider #2's", 1), ("Well Spider #3's", 13)):
        carried = scavenge(delve, [face], f"{corpse} corpse")
    assert (carried, load(delve["Ash"]).used) == ({"poison parts": 7}, 2)
    with pytest.raises(Refused, match="Nothing useful is left"):
        scavenge(delve, [])


@rules("scavenge.alt")
def test_b55_other_ways_to_scavenge():
    assert [parts([], method="flat"), parts([1], method="d6"), parts([3, 4], method="2d6")] == [
        1,
        0,
        2,
    ]


@rules("stonehell.essence")
def test_with_scavenging_off_a_corpse_gives_weightless_essence():
    delve = slain("Well Spider", method="off")
    assert (scavenge(delve, []), load(delve["Ash"]).used) == ({"poison essence": 3}, 0)


@rules("scavenge.property")
def test_parts_give_their_nature_to_an_enchantment():
    delve = slain("Well Spider")
    scavenge(delve, [1])
    args = {
        "character": "Ash",
        "weapon": "club",
        "materials": "poison parts",
        "count": 2,
        "damage": "d4",
    }
    with pytest.raises(Refused, match="in a haven turn"):
        delve.play("enchant", **args)
    delve.play("take_turn", [6], kind="haven")
    delve.play("enchant", **args)
    assert delve.line("Ash", "club").note == "+1 to hit, 1d6, +1, poison, 1d4 more, blunt"
    assert delve["Ash"].items["poison_parts"].count == 1


def test_corpses_rot_once_a_longer_turn_has_passed():
    delve = slain("Well Spider")
    for _ in range(2):
        assert delve.state.loot
        delve.play("take_turn", [3], kind="wilderness")
    assert not delve.state.loot
