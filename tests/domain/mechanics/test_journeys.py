"""Wilderness and haven turns."""

import pytest

from rollbook.domain.errors import Refused

rules = pytest.mark.rules


def rations(delve):
    return delve["Ash"].items["rations"].count if "rations" in delve["Ash"].items else 0


def question(delve):
    return next((prompt.question for prompt in delve.state.prompts.values()), None)


@rules("hazard.wilderness", "hazard.day_night")
@pytest.mark.parametrize(
    ("faces", "asks", "lit", "free"),
    [
        ([1, 2], "A setback comes by day. What is it?", True, None),
        ([1, 4], "A setback comes by night. What is it?", True, None),
        ([2], "Ash is worn out. Rest, or press on?", True, None),
        ([3], None, False, None),
        ([4], "How does the weather, or the land, change?", True, None),
        ([5], "What sign of the next encounter does the party notice?", True, None),
        ([6], None, True, "wilderness"),
    ],
)
def test_t27_the_wilderness_results(delve, faces, asks, lit, free):
    delve.sheet("Ash", "3 rations", "torch")
    delve.play("light_torch")
    delve.play("take_turn", faces, kind="wilderness")
    assert (question(delve), bool(delve.party.conditions), delve.party.free_turn) == (
        asks,
        lit,
        free,
    )
    assert rations(delve) == 2


def test_of_several_passing_conditions_the_referee_ends_one(delve):
    for name in ("rain", "fog"):
        delve.play("add_condition", target="party", name=name, transient=True)
    delve.play("take_turn", [3], kind="wilderness")
    delve.answer("party:fog")
    assert list(delve.party.conditions) == ["rain"]


@rules("hazard.upkeep")
def test_b8_going_hungry_exhausts_and_then_harms(delve):
    delve.sheet(hp=5)
    for hp in (5, 4):
        delve.play("take_turn", [5], kind="wilderness")
        assert (delve["Ash"].hp, list(delve["Ash"].conditions)) == (hp, ["exhausted"])


def test_b9_the_harm_comes_before_the_meal_and_fatigue_costs_another(delve):
    delve.sheet("Ash", "2 rations", hp=5)
    delve.play("add_condition", target="Ash", name="exhausted")
    delve.play("take_turn", [2], kind="wilderness")
    delve.answer("rest", [], by="p1")
    assert (delve["Ash"].hp, delve["Ash"].conditions, rations(delve)) == (4, {}, 0)
    with pytest.raises(Refused, match="already had a move"):
        delve.play("full_move", what="hunt")


@rules("hazard.haven")
@pytest.mark.parametrize(
    ("faces", "options", "conditions", "hp"),
    [
        ([1], ["encounter", "disaster"], [], 1),
        ([2, 1], None, ["shortage (medicine)"], 1),
        ([3], None, [], 1),
        ([4], ["spring", "summer", "autumn", "winter", "told"], [], 1),
        ([5], ["roll", "told"], [], 1),
        ([6], None, [], 6),
    ],
)
def test_t26_the_haven_results(delve, faces, options, conditions, hp):
    delve.sheet(hp=1)
    delve.play("take_turn", faces, kind="haven")
    assert (delve.options() if delve.state.prompts else None) == options
    assert ([each.name for each in delve.party.conditions.values()], delve["Ash"].hp) == (
        conditions,
        hp,
    )


@rules("hazard.shortage")
def test_t30_a_shortage_belongs_to_the_haven_until_it_ends(delve):
    delve.play("add_area", name="Saltmouth")
    delve.play("go", area="Saltmouth")
    lacks = []
    for face in range(1, 7):
        delve.play("take_turn", [2, face], kind="haven")
        lacks += [each.name for each in delve["Saltmouth"].conditions.values()]
        delve.play("take_turn", [3], kind="haven")
        delve.answer(delve.options()[0])
    kinds = ("medicine", "drought", "drought", "famine", "famine", "trust")
    assert lacks == [f"shortage ({kind})" for kind in kinds]


@rules("hazard.disaster")
def test_t31_a_die_picks_the_disaster(delve):
    for face, name in enumerate(
        ("invasion", "insurrection", "fire", "earthquake", "flood", "falling star"), 1
    ):
        delve.play("take_turn", [1], kind="haven")
        delve.answer("disaster", [face])
        assert f"strikes: {name}." in question(delve)
        delve.answer("told")


def test_an_omen_is_secret_and_comes_true(delve):
    delve.play("take_turn", [5], kind="haven")
    delve.answer("roll", [5])
    delve.answer("hint")
    assert "flood" not in str([event for event in delve.log if event.public])
    delve.play("take_turn", [1], kind="haven")
    delve.answer("disaster", [])
    assert "flood" in question(delve)
    assert not delve.party.omen


@rules("hazard.full_recovery")
def test_b14_full_recovery_is_the_best_roll_but_no_antidote(delve):
    delve.sheet(playbook="Knight", level=2, con=14, hp=1)
    delve.play("add_condition", target="Ash", name="poisoned", allow_save=False)
    delve.play("take_turn", [6], kind="haven")
    assert (delve["Ash"].hp, list(delve["Ash"].conditions)) == (19, ["poisoned"])


def test_a_late_answer_changes_the_haven_and_not_where_the_party_is_by_then(delve):
    for name in ("Saltmouth", "Crypt"):
        delve.play("add_area", name=name)
    delve.play("go", area="Saltmouth")
    delve.play("take_turn", [4], kind="haven")
    delve.play("place_party", area="Crypt")
    delve.answer("winter")
    assert (list(delve["Saltmouth"].conditions), delve["Crypt"].conditions) == (["winter"], {})


def test_a_player_is_shown_the_way_to_the_starters_town_and_back(delve):
    def make(label, faces=None):
        offers = delve.offers("p1")["moves"]
        [offer] = [each for each in offers if each["main"] and label in each["label"]]
        delve.play(offer["move"], faces, by="p1", **offer["args"])

    delve.knight()
    delve.play("load_starter")
    for label, faces in (
        ("dungeon turn", [3]),
        ("road to town", None),
        ("haven turn", [6]),
        ("to set out", [3]),
        ("Gate yard", None),
    ):
        make(label, faces)
    assert delve.party.area == delve["Gate yard"].id
