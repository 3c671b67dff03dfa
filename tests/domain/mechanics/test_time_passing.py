"""Darkness, the fallen, morale, seasons, weather and projects."""

import pytest

from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.games import PRESETS
from rollbook.projections.sheets import sheets_for
from support.delve import Delve


def told(events):
    return [each.sentence() for each in events]


def outlook(delve, seat="p1"):
    lines = sheets_for(delve.view(seat))["surroundings"]["party"]
    return {line.label: line.value for line in lines}


def asked(delve, rule):
    return [each for each in delve.state.prompts.values() if each.rule == rule]


def reply(delve, rule, option, faces=None, **more):
    [prompt] = asked(delve, rule)
    return delve.play("answer", faces, prompt=prompt.id, option=option, **more)


def in_a_dark_room(delve):
    delve.sheet("Ash", "sword", "longsword", "dagger", "6 torches", "7 rations")
    delve.play("add_area", name="Crypt")
    delve.play("place_party", area="Crypt")
    delve.play("take_turn", [3], kind="dungeon")


def test_everyone_is_told_of_the_dark_until_there_is_light(delve):
    delve.knight()
    dark = "It is dark around the party: nobody has a light."
    assert dark in told(delve.play("take_turn", [3], kind="dungeon"))
    assert "It is dark" in outlook(delve)
    delve.play("light_torch", by="p1")
    assert outlook(delve) == {}
    assert dark in told(delve.play("take_turn", [3], kind="dungeon"))
    assert not delve.state.prompts


def test_a_torch_that_fails_in_an_unmapped_fight_leaves_it_dark(delve):
    delve.knight()
    delve.play("take_turn", [3], kind="dungeon")
    delve.play("light_torch", by="p1")
    delve.foe()
    delve.combat_turn(3)
    assert "It is dark" in outlook(delve) and asked(delve, "core.darkness")
    delve.play("light_torch", by="p1")
    assert not delve.state.prompts


def test_the_referee_is_asked_once_and_groping_spoils_a_search(delve):
    in_a_dark_room(delve)
    delve.play("search", [2], character="Ash")
    reply(delve, "core.darkness", "groping")
    delve.play("take_turn", [3], kind="dungeon")
    assert "Ash's search fails, on a 2." in told(delve.play("search", [2], character="Ash"))
    assert not delve.state.prompts
    delve.play("light_torch", by="p1")
    assert list(delve.party.conditions) == ["torchlight"]


def test_a_place_that_is_lit_stays_so(delve):
    in_a_dark_room(delve)
    delve.foe()
    reply(delve, "core.darkness", "lit")
    delve.combat_turn(3)
    assert outlook(delve) == {}


@pytest.mark.parametrize(
    ("game", "hindrance"),
    [
        ("stonehell", "groping in the dark"),
        ("hexagram", "groping in the dark"),
        ("pool", "darkness -2"),
    ],
)
def test_groping_hinders_an_attack(game, hindrance):
    delve = Delve(PRESETS[game], combat_order="hazard") if game == "pool" else Delve(PRESETS[game])
    in_a_dark_room(delve)
    delve.foe()
    reply(delve, "core.darkness", "groping")
    delve.combat_turn()
    events = delve.play("attack", character="Ash", weapon=None)
    assert any(hindrance in each for each in told(events))


def test_groping_impairs_an_attack_in_odd():
    delve = Delve(PRESETS["odd"], combat_order="hazard")
    in_a_dark_room(delve)
    delve.foe()
    reply(delve, "core.darkness", "groping")
    delve.combat_turn()
    assert delve.play("attack", character="Ash")[1].sides == (4,)


@pytest.mark.parametrize(("kind", "left"), [("haven", []), ("wilderness", ["blessed"])])
def test_a_torch_does_not_last_for_days(delve, kind, left):
    delve.knight()
    delve.play("light_torch", by="p1")
    delve.play("add_condition", target="Mira", name="blessed", transient=True)
    for _ in range(1 if kind == "haven" else 2):
        delve.play("take_turn", [5], kind=kind, roll_rest=True)
    assert not delve.party.conditions and list(delve["Mira"].conditions) == left


def test_the_referee_is_asked_each_turn_about_the_unconscious(delve):
    delve.knight()
    delve.foe()
    delve.play("harm", [1], target="Mira", amount=50)
    assert not delve.state.prompts
    delve.play("end_fight")
    delve.answer("not_yet")
    delve.play("take_turn", [3], kind="dungeon")
    delve.play("take_turn", [3], kind="dungeon")
    delve.answer("wakes")
    assert (delve["Mira"].status, delve["Mira"].hp) == ("standing", 1)


def test_morale_is_suggested_at_the_first_death_and_at_half(delve):
    delve.knight()
    delve.foe("Orc", count=4, morale=8)
    delve.combat_turn()
    delve.play("harm", target="Orc", amount=50)
    delve.combat_turn()
    assert delve.prompt.question == "The foes have lost one of their own. Test their morale?"
    assert not delve.view("p1").prompts
    assert "The foes' morale holds." in told(delve.answer("test", [4, 4]))
    delve.combat_turn()
    assert not delve.state.prompts
    delve.play("harm", target="Orc #2", amount=50)
    delve.combat_turn()
    assert "half their number" in delve.prompt.question
    delve.play("morale", [1, 1])
    assert not delve.state.prompts


def test_the_dead_leave_the_melee(delve):
    delve.knight()
    delve.foe("Orc", count=2)
    delve.play("close_in", character="Mira", foes=["Orc", "Orc #2"])
    delve.play("harm", target="Orc", amount=50)
    assert delve.state.combat.fights["party"].melee == {delve["Mira"].id: (delve["Orc #2"].id,)}
    delve.play("harm", [20], target="Mira", amount=50)
    assert delve.view("p1").combat.fights["party"].melee == {}


def test_full_recovery_never_lowers_hit_points(delve):
    delve.knight()
    delve.rule("Mira", "max_hp", 30)
    delve.play("take_turn", [6], kind="haven")
    assert (delve["Mira"].hp, delve["Mira"].max_hp) == (30, 30)


def test_the_seasons_come_in_order_and_end_the_weather(delve):
    delve.knight()
    delve.play("set_weather", season="autumn", weather="ash falls")
    assert outlook(delve) == {"Season": "autumn", "Weather": "ash falls"}
    for season, conditions in (("winter", ["winter"]), ("spring", [])):
        delve.play("take_turn", [4], kind="haven")
        assert delve.options() == [season, "told"]
        delve.answer(season)
        assert outlook(delve) == {"Season": season}
        assert list(delve.party.conditions) == conditions


def test_the_weather_is_rolled_chosen_or_told(delve):
    delve.sheet("Ash", "7 rations")
    delve.play("set_weather", season="winter")
    for answer, weather in (
        ({"option": "roll", "faces": [6]}, "a blizzard"),
        ({"option": ":sleet"}, "sleet"),
        ({"option": "other", "text": "red\nsnow"}, "red snow"),
        ({"option": "told"}, "red snow"),
    ):
        delve.play("take_turn", [4], kind="wilderness")
        delve.answer(**answer)
        assert outlook(delve)["Weather"] == weather
    with pytest.raises(Invalid, match="Give a season"):
        delve.play("set_weather")


def test_a_project_takes_a_move_in_each_of_its_haven_turns(delve):
    delve.knight()
    delve.play("take_turn", [3], kind="haven")
    delve.play("begin_project", by="p1", kind="craft", what="halberd")
    delve.answer("3")
    with pytest.raises(Refused, match="already had a move"):
        delve.play("work_on_project", by="p1")
    delve.play("take_turn", [3], kind="dungeon")
    with pytest.raises(Refused, match="haven turn"):
        delve.play("work_on_project", by="p1")
    for done in (1, 2):
        assert delve.line("Mira", "Crafting halberd").value == f"{done} of 3"
        delve.play("take_turn", [3], kind="haven")
        delve.play("work_on_project", by="p1")
    assert delve["Mira"].items["halberd"].weapon and not delve["Mira"].projects


def test_a_project_can_be_refused_given_up_or_end_in_a_scroll_or_an_answer(delve):
    delve.knight()

    def begin(kind, what, answer):
        delve.play("begin_project", by="p1", kind=kind, what=what)
        delve.answer(answer)

    delve.play("take_turn", [3], kind="haven")
    begin("craft", "a moon", "no")
    begin("craft", "a boat", "6")
    delve.play("abandon_project", by="p1", what="A boat")
    assert not delve["Mira"].projects
    delve.play("take_turn", [3], kind="haven")
    begin("scribe", "Ward", "1")
    assert "scroll of Ward" in [each.name for each in delve["Mira"].items.values()]
    delve.play("take_turn", [3], kind="haven")
    begin("research", "the crypt", "1")
    assert delve.prompt.question == "What has Mira learned of the crypt?"
