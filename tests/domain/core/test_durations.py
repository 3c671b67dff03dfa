"""Conditions that end by themselves, that are secret, or that leave their bearer helpless."""

import json

import msgspec
import pytest

from rollbook.domain.errors import Refused
from rollbook.domain.games import REGISTRY
from rollbook.domain.kernel.command_events import Declared
from rollbook.domain.state import Duration
from support.delve import Delve

NO_HAZARDS = "[hazard]\n" + "\n".join(
    f'{kind} = ["nothing"]' for kind in ("haven", "wilderness", "dungeon", "combat")
)


def quiet_table(preset="stonehell", rules=""):
    delve = Delve(REGISTRY.presets[preset])
    delve.play("house_rules", toml=f"{NO_HAZARDS}\n{rules}")
    delve.sheet("Ash", "7 rations")
    return delve


def turn(delve, kind="dungeon"):
    delve.play("take_turn", kind=kind)


def left(bearer):
    return {each.name: each.lasts and each.lasts.left for each in bearer.conditions.values()}


@pytest.mark.rules("core.duration")
@pytest.mark.parametrize("preset", ["stonehell", "hexagram", "pool", "odd"])
def test_a_condition_ends_by_itself_after_its_turns(preset):
    delve = quiet_table(preset)
    turn(delve)
    added = delve.play("add_condition", target="Ash", name="dazzled", turns=2)
    assert added[-1].sentence() == "A condition settles on Ash: dazzled. It lasts 2 dungeon turns."
    turn(delve)
    assert delve.line("Ash", "dazzled").note == "1 dungeon turn left"
    turn(delve)
    assert left(delve["Ash"]) == {}


def test_rounds_count_only_rounds_and_a_whole_fight_is_one_dungeon_turn():
    delve = quiet_table()
    turn(delve)
    delve.play("add_condition", target="Ash", name="glowing", turns=3)
    delve.play("add_condition", target="Ash", name="quick", turns=9, kind="combat")
    delve.foe()
    turn(delve, "combat")
    delve.play("add_condition", target="Ogre", name="dazed", turns=1)
    assert delve["Ogre"].conditions["dazed"].lasts == Duration(1, "combat")
    turn(delve, "combat")
    assert (left(delve["Ash"]), left(delve["Ogre"])) == ({"glowing": 3, "quick": 8}, {})
    delve.play("end_fight")
    assert left(delve["Ash"]) == {"glowing": 2}


def test_a_longer_turn_or_a_rest_ends_what_is_counted_in_shorter_ones():
    delve = quiet_table("hexagram")
    delve.play("add_condition", target="party", name="misty", turns=50)
    delve.play("add_condition", target="party", name="footsore", turns=3, kind="wilderness")
    delve.play("rest", span="meal")
    assert left(delve.party) == {"misty": 44, "footsore": 3}
    turn(delve, "wilderness")
    delve.play("end_turn")
    assert left(delve.party) == {"footsore": 2}
    delve.play("rest", span="week")
    assert left(delve.party) == {}


def test_house_rules_give_a_condition_its_turns():
    delve = quiet_table(rules="[conditions.queasy]\nturns = 4")
    delve.play("add_condition", target="Ash", name="queasy")
    assert left(delve["Ash"]) == {"queasy": 4}


def test_a_kind_of_turn_needs_a_number():
    with pytest.raises(Refused, match="how many"):
        quiet_table().play("add_condition", target="Ash", name="queasy", kind="haven")


def test_a_secret_condition_takes_its_toll_and_ends_without_a_player_learning_its_name():
    delve = quiet_table()
    turn(delve)
    delve.play("add_condition", [], target="Ash", name="poisoned", turns=2, secret=True)
    delve.play("add_condition", target="Ash", name="marked by the witch", secret=True)
    delve.play("add_condition", target="party", name="followed", secret=True)
    assert delve.line("Ash", "poisoned").note == "secret, 2 dungeon turns left"
    for _ in range(3):
        turn(delve)
    assert delve["Ash"].hp == 18
    delve.play("end_condition", target="Ash", name="marked by the witch")
    assert delve.state.table.secret_conditions[delve["Ash"].id] == {}
    public = [each for each in delve.log if each.public]
    seen = json.dumps(msgspec.to_builtins([public, delve.view("p1"), delve.offers("p1")]))
    assert [word for word in ("poisoned", "witch", "followed") if word in seen] == []


def test_a_secret_condition_can_be_brought_into_the_open_and_undone():
    delve = quiet_table()
    delve.play("add_condition", target="Ash", name="curse", secret=True)
    delve.play("add_condition", target="Ash", name="curse")
    assert delve.line("Ash", "curse").note == ""
    entry = max(seq for seq, each in enumerate(delve.log, 1) if isinstance(each, Declared))
    delve.play("undo", seq=entry, reason="Too soon")
    assert delve.line("Ash", "curse").note == "secret"
    assert delve.view("p1").characters[delve["Ash"].id].conditions == {}


def test_the_helpless_make_no_move_and_no_round_waits_for_them():
    delve = quiet_table(rules="[conditions.frozen]\nhelpless = true")
    delve.foe()
    turn(delve, "combat")
    for name in ("Ash", "Ogre"):
        delve.play("add_condition", target=name, name="frozen", turns=1)
    with pytest.raises(Refused, match="Ash is frozen"):
        delve.play("full_move", by="p1", what="Run")
    with pytest.raises(Refused, match="while frozen"):
        delve.play("foes_attack", target="Ash", foes=["Ogre"])
    delve.play("take_turn", by="p1", kind="combat")
    delve.play("full_move", by="p1", what="Run")
