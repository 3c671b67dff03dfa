import pytest

from rollbook.domain.errors import Forbidden, NotFound, Refused


@pytest.fixture
def party(delve):
    delve.knight()
    for name in ("Stair", "Crypt", "Well"):
        delve.play("add_area", name=name)
    delve.play("go", area="Stair")
    return delve


@pytest.fixture
def exploring(party):
    party.play("take_turn", [3], kind="dungeon")
    party.play("explore", by="p1", way="north")
    return party


def known(delve):
    return [area.name for area in delve.folds.public.dungeon.areas.values()]


def test_moving_takes_the_move_of_a_dungeon_turn(party):
    with pytest.raises(Refused, match="Take a dungeon turn first"):
        party.play("go", area="Crypt")
    party.play("take_turn", [3], kind="dungeon")
    party.play("go", area="crypt")
    assert party.party.area == party["Crypt"].id
    with pytest.raises(Refused, match="take another dungeon turn"):
        party.play("go", by="p1", area="Stair")


def test_an_unexplored_area_looks_to_a_player_like_one_that_does_not_exist(party):
    party.play("take_turn", [3], kind="dungeon")
    for area in ("Crypt", "Moon"):
        with pytest.raises(NotFound, match=f"^There is no known area '{area}'$"):
            party.play("go", by="p1", area=area)
    for area in (party["Crypt"].id, "0" * 16):
        with pytest.raises(NotFound, match=r"^There is no such known area any more$"):
            party.play("go", by="p1", area=area)


def test_leaving_the_map_is_never_a_single_tap(party):
    party.play("take_turn", [3], kind="dungeon")
    [offer] = party.offers("p1", "explore")["moves"]
    assert offer["label"] == "Leave by a way that is not on the map"
    assert offer["schema"]["required"] == ["way"]


def test_only_the_referee_is_offered_the_areas_that_exploring_may_reach(exploring):
    offers = [each for each in exploring.offers("ref")["moves"] if each["move"] == "answer"]
    assert [each["label"] for each in offers] == ["Crypt", "Well", "Nowhere new"]
    assert "Crypt" not in str((exploring.folds.public, exploring.offers("p1")))
    with pytest.raises(Forbidden, match="for the referee"):
        exploring.answer("skip", by="p1")
    exploring.play("answer", **offers[1]["args"])
    assert known(exploring) == ["Stair", "Well"]


@pytest.mark.parametrize(("text", "areas"), [("Well", 3), ("Ossuary", 4)])
def test_the_referee_may_name_any_area(exploring, text, areas):
    exploring.answer(None, text=text)
    assert (known(exploring), len(exploring.state.dungeon.areas)) == (["Stair", text], areas)


def test_a_dead_end_is_told_to_everyone_and_its_words_make_no_area(exploring):
    closed = exploring.answer("skip", text="The roof has fallen in")[-1]
    assert (closed.public, closed.answer) == (True, "Nowhere new. The roof has fallen in")
    assert known(exploring) == ["Stair"]


def test_the_party_waits_to_hear_where_it_comes_unless_it_is_moved(exploring):
    with pytest.raises(Refused, match="Which area"):
        exploring.play("take_turn", by="p1", kind="dungeon")
    exploring.play("go", area="Well", override="A chute")
    assert exploring.state.prompts == {}


def test_even_the_first_area_waits_for_prompts_and_fights(delve):
    delve.play("explore")
    with pytest.raises(Refused, match="Which area"):
        delve.play("explore")
    delve.answer("skip")
    delve.play("spawn", monster="Rat")
    with pytest.raises(Refused, match="fight must end"):
        delve.play("explore")


@pytest.mark.parametrize("status", ["unconscious", "dead"])
def test_a_fallen_party_goes_nowhere_and_makes_no_check(party, status):
    party.play("take_turn", [3], kind="dungeon")
    party.rule("Mira", "status", status)
    with pytest.raises(Refused, match="Nobody in the party is standing"):
        party.play("explore", by="p1")
    with pytest.raises((Refused, NotFound), match=f"Mira is {status}"):
        party.play("check", by="p1", ability="dex")
