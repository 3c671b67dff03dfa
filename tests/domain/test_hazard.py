import pytest

from rollbook.domain.errors import Forbidden, Refused
from support.delve import Delve


@pytest.fixture
def party(delve):
    delve.knight()
    delve.bandit()
    for name in ("Stair", "Crypt", "Well"):
        delve.play("add_area", name=name)
    delve.play("go", area="Stair")
    return delve


@pytest.fixture
def fight(party):
    party.play("spawn", monster="Zombie (2)", row=[[3, 5], [4, 1]])
    return party


def hit_points(delve):
    return delve["Mira"].hp, delve["Tam"].hp


@pytest.mark.parametrize(
    ("kind", "faces", "result", "asks"),
    [
        ("dungeon", [1], "setback", "ref"),  # T25, T28
        ("dungeon", [2], "fatigue", "p2"),
        ("dungeon", [3], "expiration", None),
        ("dungeon", [4, 1], "locality", "ref"),
        ("dungeon", [5], "percept", "ref"),
        ("dungeon", [6], "advantage", None),
        ("combat", [1], "setback", "ref"),  # T29
        ("combat", [2], "fatigue", None),
        ("combat", [3], "expiration", None),
        ("combat", [4], "locality", "ref"),
        ("combat", [5], "percept", "ref"),
        ("combat", [6], "advantage", None),
    ],
)
def test_each_face_has_its_result_and_asks_the_right_person(party, kind, faces, result, asks):
    party.play("take_turn", faces, by="p2", kind=kind)
    assert (party.party.turn.hazard, party.party.turns) == (result, {kind: 1})
    assert [prompt.seat for prompt in party.state.prompts.values()] == ([asks] if asks else [])


def test_the_locality_die_suggests_a_change(party):  # T32
    suggested = []
    for face in range(1, 7):
        party.play("take_turn", [4, face], kind="dungeon")
        suggested.append(party.prompt.options[0].id)
        party.answer("skip")
    assert suggested == ["obstruction", "door", "door", "water", "water", "secret"]


def test_resting_costs_one_ration_and_the_turns_moves(party):  # B7
    party.play("take_turn", [2], kind="dungeon")
    with pytest.raises(Refused, match="Rest, or press on"):
        party.play("go", area="Crypt")
    party.answer("rest", [], by="p1")
    assert [party[name].items["rations"].count for name in ("Mira", "Tam")] == [2, 3]
    assert hit_points(party) == (12, 10)
    with pytest.raises(Refused, match="move is spent"):
        party.play("go", area="Crypt")


def test_pressing_on_harms_everyone_despite_armour_and_keeps_the_move(party):
    party.play("take_turn", [2], kind="dungeon")
    party.answer("press_on", [])
    party.play("go", area="Crypt")
    assert hit_points(party) == (11, 9)


def test_a_party_without_rations_has_no_choice(party):  # B7
    for name in ("Mira", "Tam"):
        party.rule(name, "items/rations/count", 0)
    party.play("take_turn", [2], kind="dungeon")
    assert (hit_points(party), party.state.prompts) == ((11, 9), {})


def test_expiration_ends_every_transient_condition_and_no_other(party):  # B10
    party.play("light_torch", by="p1")
    party.play("add_condition", target="Mira", name="flaming weapon", transient=True)
    party.play("add_condition", target="Mira", name="overburdened")
    party.play("take_turn", [3], kind="dungeon")
    assert (party.party.conditions, list(party["Mira"].conditions)) == ({}, ["overburdened"])
    assert party["Mira"].items["torches"].count == 2


def test_a_six_earns_one_turn_without_a_die(party):  # B11
    for faces in ([6], [], [3]):
        party.play("take_turn", faces, kind="dungeon")
    assert party.party.turns == {"dungeon": 3}


def test_a_free_turn_lapses_when_the_kind_of_turn_changes(party):
    party.play("take_turn", [6], kind="dungeon")
    party.combat_turn()
    assert party.party.free_turn is None


def test_foes_do_not_act_in_a_free_turn(fight):
    fight.play("take_turn", [6], kind="combat")
    fight.play("take_turn", [], kind="combat")
    with pytest.raises(Refused, match="free turn"):
        fight.play("foes_attack", target="Mira")


def test_combat_fatigue_harms_only_those_in_melee(fight):
    fight.combat_turn()
    fight.play("attack", [2], by="p2")
    fight.play("take_turn", [2], kind="combat")
    assert hit_points(fight) == (12, 9)


def test_a_setback_can_put_the_foes_first_for_one_round(fight):
    fight.play("take_turn", [1], kind="combat")
    with pytest.raises(Refused, match="do the foes go first"):
        fight.play("attack", by="p1")
    fight.answer("foes_first")
    with pytest.raises(Refused, match="foes act before Mira"):
        fight.play("attack", by="p1")
    fight.play("foes_wait")
    fight.play("attack", [2], by="p1")
    fight.combat_turn()
    assert fight.state.combat.fights["party"].after_foes == ()


def test_the_next_combat_turn_ends_the_round_once(fight):
    fight.combat_turn()
    fight.combat_turn()
    assert fight["Zombie"].row == ((4, 1), (3, 5))
    fight.play("end_round")
    fight.combat_turn()
    assert (fight["Zombie"].row, fight.state.combat.fights["party"].round) == (((3, 5), (4, 1)), 3)


def test_a_dungeon_turn_ends_a_fight_only_if_it_is_won(fight):
    with pytest.raises(Refused, match="Foes still stand"):
        fight.play("take_turn", by="p1", kind="dungeon")
    fight.play("harm", target="Zombie", amount=7)
    fight.play("take_turn", [3], by="p1", kind="dungeon")
    assert (fight.state.combat.fights, fight.state.combat.foes) == ({}, {})


def test_a_table_may_keep_turns_for_the_referee():
    with pytest.raises(Forbidden, match="Only the referee takes turns"):
        Delve(take_turn="referee").play("take_turn", by="p1", kind="dungeon")


def test_a_dungeon_setback_holds_the_party_until_a_foe_is_spawned(party):
    party.play("take_turn", [1], kind="dungeon")
    with pytest.raises(Refused, match="What does the party meet"):
        party.play("go", area="Crypt")
    party.play("spawn", monster="Rat")
    assert party.state.prompts == {}


def test_nobody_tires_in_a_fight_that_is_won(fight):
    fight.combat_turn()
    fight.play("attack", [19, 12], by="p2")
    fight.play("take_turn", [2], by="p2", kind="combat")
    assert hit_points(fight) == (12, 10)
