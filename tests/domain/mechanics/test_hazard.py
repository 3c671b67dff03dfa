import pytest

from rollbook.domain.errors import Forbidden, Refused
from support.delve import Delve

rules = pytest.mark.rules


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


def asked(delve):
    """The open questions, less the one about the dark that these tests go about in."""
    return [
        (prompt.seat, prompt.rule)
        for prompt in delve.state.prompts.values()
        if prompt.rule != "core.darkness"
    ]


@rules("hazard.die", "hazard.turn")
@pytest.mark.parametrize("face", range(1, 7))
def test_t25_the_faces_run_from_setback_to_advantage(party, face):
    party.play("take_turn", [face], by="p2", kind="combat")
    results = ["setback", "fatigue", "expiration", "locality", "percept", "advantage"]
    assert (party.party.turn.hazard, party.party.turns) == (results[face - 1], {"combat": 1})


@rules("hazard.dungeon")
@pytest.mark.parametrize(
    ("faces", "questions", "lit", "free"),
    [
        ([1], [("ref", "hazard.encounter")], True, None),
        ([2], [("p2", "hazard.fatigue")], True, None),
        ([3], [], False, None),
        ([4, 1], [("ref", "hazard.locality")], True, None),
        ([5], [("ref", "hazard.encounter")], True, None),
        ([6], [], True, "dungeon"),
    ],
)
def test_t28_the_dungeon_results(party, faces, questions, lit, free):
    party.play("light_torch", by="p1")
    party.play("take_turn", faces, by="p2", kind="dungeon")
    assert (asked(party), bool(party.party.conditions), party.party.free_turn) == (
        questions,
        lit,
        free,
    )


@rules("hazard.combat")
@pytest.mark.parametrize(
    ("face", "questions", "hp", "burning", "free"),
    [
        (1, [("ref", "hazard.combat")], 12, True, None),
        (2, [], 11, True, None),
        (3, [], 12, False, None),
        (4, [("ref", "hazard.combat")], 12, True, None),
        (5, [("ref", "hazard.encounter")], 12, True, None),
        (6, [], 12, True, "combat"),
    ],
)
def test_t29_the_combat_results(fight, face, questions, hp, burning, free):
    fight.play("add_condition", target="Zombie", name="burning")
    fight.play("close_in", by="p1", foes=["Zombie"])
    fight.combat_turn(face)
    assert (asked(fight), hit_points(fight)) == (questions, (hp, 10))
    assert (bool(fight["Zombie"].conditions), fight.party.free_turn) == (burning, free)


@rules("hazard.fatigue")
def test_b7_resting_costs_one_ration_and_the_turns_moves(party):
    party.play("take_turn", [2], kind="dungeon")
    with pytest.raises(Refused, match="Rest, or press on"):
        party.play("go", area="Crypt")
    party.answer("rest", [], by="p1")
    assert [party[name].items["rations"].count for name in ("Mira", "Tam")] == [2, 3]
    assert hit_points(party) == (12, 10)
    with pytest.raises(Refused, match="move is spent"):
        party.play("go", area="Crypt")


@rules("hazard.harm")
def test_pressing_on_harms_everyone_despite_armour_and_keeps_the_move(party):
    party.play("take_turn", [2], kind="dungeon")
    party.answer("press_on", [])
    party.play("go", area="Crypt")
    assert hit_points(party) == (11, 9)


def test_b7_a_party_without_rations_has_no_choice(party):
    for name in ("Mira", "Tam"):
        party.rule(name, "items/rations/count", 0)
    party.play("take_turn", [2], kind="dungeon")
    assert (hit_points(party), party.state.prompts) == ((11, 9), {})


@rules("hazard.expire")
def test_b10_expiration_ends_every_transient_condition_and_no_other(party):
    party.play("light_torch", by="p1")
    party.play("add_condition", target="Mira", name="flaming weapon")
    party.play("add_condition", target="Mira", name="overburdened")
    party.play("take_turn", [3], kind="dungeon")
    assert (party.party.conditions, list(party["Mira"].conditions)) == ({}, ["overburdened"])
    assert party["Mira"].items["torches"].count == 2


@rules("hazard.free_turn")
def test_b11_a_free_turn_has_no_die_and_no_toll(delve):
    delve.knight(hp=5)
    delve.play("add_condition", target="Mira", name="poisoned", allow_save=False)
    delve.play("take_turn", [6], kind="dungeon")
    delve.play("take_turn", [], kind="dungeon")
    delve.play("end_turn", [])
    assert (delve.party.turns, delve["Mira"].hp) == ({"dungeon": 2}, 4)


def test_a_table_may_give_no_extra_turn():
    delve = Delve(free_turn="no_cost")
    delve.play("take_turn", [6], kind="dungeon")
    assert delve.party.free_turn is None


@rules("hazard.ignore")
def test_b12_a_result_can_be_waived_only_every_other_time(party):
    party.play("take_turn", [1], kind="dungeon")
    party.play("waive_hazard", [])
    assert not party.state.prompts
    party.play("take_turn", [1], kind="dungeon")
    with pytest.raises(Refused, match="waived last time"):
        party.play("waive_hazard")
    party.answer("told")
    party.play("take_turn", [1], kind="dungeon")
    party.play("waive_hazard", [])
    assert not party.state.prompts


@pytest.mark.parametrize(("move", "lit"), [("waive_hazard", True), ("answer", False)])
def test_a_table_may_hold_every_result_for_the_referee(party, move, lit):
    party.play("light_torch", by="p1")
    party.play("set_option", name="hazard_results", value="confirm")
    party.play("take_turn", [3], kind="dungeon")
    party.play(move, **({"prompt": party.prompt.id, "option": "apply"} if move == "answer" else {}))
    assert bool(party.party.conditions) == lit
    with pytest.raises(Refused, match="No hazard result is waiting"):
        party.play("waive_hazard")


@rules("hazard.time")
def test_each_kind_of_turn_has_its_own_count(delve):
    for kind in ("dungeon", "wilderness", "dungeon"):
        delve.play("take_turn", [3], kind=kind)
    delve.play("end_turn")
    assert delve.party.turns == {"dungeon": 2, "wilderness": 1}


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


@rules("hazard.initiative")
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
        Delve(who_takes_turns="referee").play("take_turn", by="p1", kind="dungeon")


def test_a_dungeon_setback_holds_the_party_until_a_foe_is_spawned(party):
    party.play("take_turn", [1], kind="dungeon")
    with pytest.raises(Refused, match="What does the party meet"):
        party.play("go", area="Crypt")
    party.play("spawn", monster="Rat")
    assert asked(party) == []


def test_nobody_tires_in_a_fight_that_is_won(fight):
    fight.combat_turn()
    fight.play("attack", [19, 12], by="p2")
    fight.play("take_turn", [2], by="p2", kind="combat")
    assert hit_points(fight) == (12, 10)


def test_those_who_act_after_the_foes_wait_for_the_blows_but_not_for_a_friendly_dog(fight):
    fight.play("spawn", monster="Dog", attitude="friendly")
    fight.combat_turn(1)
    fight.answer("foes_first")
    fight.play("foes_attack", target="Mira")
    with pytest.raises(Refused, match="How does Mira defend"):
        fight.play("attack", by="p2", target="Zombie")
    fight.answer("none")
    fight.play("attack", [19, 12], by="p2", target="Zombie")
    fight.play("end_round")
    assert not fight.state.combat.fights
