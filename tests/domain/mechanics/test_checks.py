import pytest

from rollbook.domain.core.creatures.checks import TaskJudged
from rollbook.domain.errors import Invalid
from rollbook.domain.mechanics.checks.graded import RollGraded, degree
from rollbook.domain.mechanics.checks.roll_under import RolledUnder
from rollbook.domain.mechanics.checks.tiers import Gambled
from support.delve import Delve, the

rules = pytest.mark.rules


def checked(faces, score=10, options=None, **args):
    delve = Delve(**options or {})
    delve.sheet(wis=score)
    events = delve.play("check", faces, ability="wis", **args)
    rolled = the((RolledUnder, RollGraded), events)
    return rolled, degree(delve.state, rolled.grade), events


def graded(face, **args):
    return checked([face], options={"check_style": "graded"}, **args)


def tier(dice, faces):
    delve = Delve()
    delve.sheet()
    return the(Gambled, delve.play("gamble", faces, dice=dice)).tier


@rules("check.2d6")
def test_t33_two_dice_have_three_outcomes():
    throws = ([3, 3], [3, 4], [4, 5], [5, 5])
    assert [tier("2d6", faces) for faces in throws] == ["worse", "mixed", "mixed", "success"]


@rules("check.three_tier")
def test_t34_a_d20_has_three_outcomes():
    assert [tier("d20", [face]) for face in (9, 10, 18, 19)] == [
        "worse",
        "mixed",
        "mixed",
        "success",
    ]


@rules("check.graded")
def test_t35_a_d20_is_graded():
    grades = [graded(face)[0].grade.value for face in (1, 2, 9, 10, 15, 16, 18, 19)]
    assert "".join(grades) == "FDDCCBBA"


def test_t36_a_natural_one_is_a_disaster_at_any_bonus():
    assert [graded(face, modifier=10)[0].grade.value for face in (1, 2)] == ["F", "C"]


def test_b5_a_total_of_one_is_a_disaster_and_a_natural_twenty_a_triumph():
    assert [graded(face, modifier=-3)[0].grade.value for face in (4, 20)] == ["F", "A"]


@rules("check.difficulty")
def test_t38_a_moderate_task_takes_a_b():
    judged = [the(TaskJudged, graded(face, difficulty="moderate")[2]) for face in (15, 16)]
    assert [each.passed for each in judged] == [False, True]


@rules("check.ability")
def test_a_check_is_rolled_under_the_score():
    assert "".join(checked([face])[0].grade.value for face in (1, 6, 7, 10, 11, 20)) == "ABCCDF"


@rules("check.degree")
def test_b1_a_natural_one_is_critical_whatever_the_margin():
    assert [checked([face], score=3)[1] for face in (1, 2)] == [2, 1]


def test_a_graded_b_is_a_plain_success():
    assert [graded(face)[1] for face in (19, 16, 10, 9, 1)] == [2, 1, 1, 0, -1]


def test_b2_a_twenty_always_fails():
    rolled, step, _ = checked([20], score=18, modifier=4)
    assert (rolled.grade.passed, step) == (False, -1)


def test_b3_failing_by_four_can_be_critical():
    assert [checked([face], 12, {"crit_fail": "margin"})[1] for face in (15, 16)] == [0, -1]


@rules("core.advantage")
def test_b4_advantage_keeps_the_better_die_and_cancels_disadvantage(delve):
    assert checked([15, 4], edge="advantage")[0].natural == 4
    assert checked([15, 4], edge="disadvantage")[0].natural == 15
    delve.sheet("Ash", "plate")
    both = the(RolledUnder, delve.play("check", [15], ability="str", edge="advantage"))
    assert (both.edge, both.grade.passed) == (None, False)


@rules("core.physical")
def test_a_burden_touches_only_physical_rolls(delve):
    delve.sheet("Ash", "plate")
    for ability, faces in (("str", [3, 15]), ("dex", [3, 15]), ("con", [3, 15]), ("int", [15])):
        assert the(RolledUnder, delve.play("check", faces, ability=ability)).natural == 15


@rules("check.save")
@pytest.mark.parametrize(("against", "score"), [("magic", 5), ("poison", 17), ("endurance", 17)])
def test_each_save_has_its_ability(delve, against, score):
    delve.sheet(int=5, con=17)
    assert the(RolledUnder, delve.play("save", [9], against=against)).score == score


@rules("check.reaction", "core.ruling")
def test_a_reaction_is_a_cha_check_whose_meaning_the_referee_gives(delve):
    delve.sheet(cha=15)
    delve.play("reaction", [15], by="p1")
    assert (delve.prompt.seat, delve.prompt.question[:22]) == ("ref", "Ash comes across well.")
    closed = delve.play("answer", prompt=delve.prompt.id, text="She bows")[-1]
    assert (closed.answer, closed.rule) == ("She bows", "check.reaction")


def test_an_unknown_ability_is_named(delve):
    delve.sheet()
    with pytest.raises(Invalid, match="ability must be one of"):
        delve.play("check", ability="luck")
