"""The odd preset, and the zombie fight that the dice-row text plays out in it."""

import pytest

from rollbook.domain.errors import Refused
from rollbook.domain.games import ODD
from rollbook.domain.mechanics.checks.roll_under import RolledUnder
from rollbook.projections.sheets import order_of
from support.delve import Delve, the

rules = pytest.mark.rules
WINS, LOSES = 1, 20


class ZombieFight:
    """Each step is one case, and checks its own result."""

    def __init__(self):
        self.delve = Delve(ODD)
        self.play = self.delve.play
        self.delve.sheet("P1", "dagger", hp=6)
        self.delve.sheet("P2", "long gun", by="p2", hp=6)

    def order(self):
        state = self.delve.state
        return [
            {**state.characters, **state.combat.foes}[id].name for id in order_of(state, "party")
        ]

    def row(self, name):
        return self.delve[name].row

    def t1(self):
        self.play("spawn", [2, 3, 5, 3, 3, 3, 4, 1], monster="Z (2)", count=2)
        assert (self.row("Z"), self.row("Z #2")) == (((2, 4), (5, 4)), ((3, 5), (4, 1)))

    def t2(self):
        self.play("take_turn", [WINS, WINS], kind="combat")
        assert self.order() == ["P1", "P2", "Z", "Z #2"]

    def t3(self):
        self.play("attack", [2], by="p1", target="Z #2")
        assert self.row("Z #2") == ((1, 3), (4, 1))

    def t4(self):
        self.play("attack", [8], by="p2", target="Z")
        assert self.delve["Z"].dead

    def t5(self):
        self.play("foes_attack", [], target="P2")
        assert self.delve["P2"].hp == 3

    def t6(self):
        self.play("end_round", [])
        assert self.row("Z #2") == ((4, 1), (1, 3))

    def t7(self):
        self.play("take_turn", [WINS, LOSES], kind="combat")
        assert self.order() == ["P1", "Z #2", "P2"]
        with pytest.raises(Refused, match="foes act before P2"):
            self.play("attack", by="p2")

    def t8(self):
        self.play("attack", [4], by="p1")
        assert self.row("Z #2") == ((1, 3),)

    def t9(self):
        self.play("foes_attack", [], target="P1")
        assert self.delve["P1"].hp == 3

    def t10(self):
        assert self.play("attack", [1], by="p2", power="impaired")[1].sides == (4,)
        assert self.delve["Z #2"].dead


@rules(
    "rows.spawn",
    "rows.initiative",
    "rows.attack",
    "odd.initiative",
    "odd.attack",
    "preset.odd.rows",
)
@pytest.mark.parametrize("case", ["T1", "T2", "T3", "T4", "T5", "T6", "T7", "T8", "T9", "T10"])
def test_the_zombie_fight(case):
    fight = ZombieFight()
    for step in range(1, int(case[1:]) + 1):
        getattr(fight, f"t{step}")()


@rules("odd.create", "preset.odd")
def test_a_character_is_three_scores_and_a_d6():
    delve = Delve(ODD)
    delve.play("create_character", [1, 2, 3, 4, 4, 4, 6, 6, 6, 5], name="Ash")
    assert (delve["Ash"].scores, delve["Ash"].hp) == ({"str": 6, "dex": 12, "wil": 18}, 5)


@rules("odd.save")
def test_a_save_is_rolled_under_and_str_stands_in_for_con():
    delve = Delve(ODD)
    delve.sheet(wil=19, str=4)
    saves = [
        the(RolledUnder, delve.play("check", [face], ability="wil", modifier=4))
        for face in (19, 20)
    ]
    assert [each.grade.passed for each in saves] == [True, False]
    assert (
        the(RolledUnder, delve.play("add_condition", [5], target="Ash", name="poisoned")).score == 4
    )


def struck(amount, *faces, items=("breastplate",), hp=3, **sheet):
    delve = Delve(ODD)
    delve.sheet("Ash", *items, hp=hp, **sheet)
    delve.sheet("Tam", by="p2")
    delve.play("harm", faces, target="Ash", amount=amount, armour=True)
    return delve


def health(delve):
    return delve["Ash"].hp, delve["Ash"].scores["str"], delve["Ash"].status


@rules("odd.damage")
def test_b87_damage_runs_on_into_str():
    assert health(struck(4)) == (0, 10, "standing")
    assert health(struck(6, 8)) == (0, 8, "standing")
    assert health(struck(6, 9)) == (0, 8, "unconscious")


def test_b88_at_no_str_there_is_no_save():
    delve = struck(3, items=(), str=2)
    delve.play("harm", [], target="Ash", amount=2)
    assert health(delve) == (0, 0, "dead")


@rules("odd.critical")
@pytest.mark.parametrize(("tended", "status"), [(False, "dead"), (True, "unconscious")])
def test_critical_damage_kills_unless_it_is_tended(tended, status):
    delve = struck(6, 9)
    delve.play("take_turn", [3], kind="dungeon")
    if tended:
        delve.play("first_aid", by="p2", patient="Ash")
    delve.play("end_turn")
    assert delve["Ash"].status == status


def test_losing_all_of_wil_puts_a_character_out_for_a_week():
    delve = struck(0)
    delve.play("drain", target="Ash", ability="wil", amount=10)
    delve.play("rest", span="night")
    assert delve["Ash"].status == "unconscious"
    delve.play("rest", span="week")
    assert delve["Ash"].standing


@rules("odd.rest")
@pytest.mark.parametrize(("span", "strength"), [("turn", 8), ("week", 10)])
def test_a_rest_restores_hit_points_and_a_week_scores(span, strength):
    delve = struck(6, 9)
    delve.play("rest", span=span)
    assert health(delve) == (3, strength, "standing")


@rules("preset.odd.hazard")
def test_minor_harm_with_no_hit_points_costs_str_and_a_haven_restores_it():
    delve = struck(4)
    delve.play("take_turn", [2, 9], kind="dungeon")
    assert health(delve) == (0, 9, "standing")
    delve.play("take_turn", [6], kind="haven")
    assert health(delve) == (3, 10, "standing")


def test_the_hazard_die_can_replace_initiative_and_a_foes_armour_counts():
    delve = Delve(ODD, combat_order="hazard")
    delve.play("house_rules", toml="monsters.Ogre.protection = 2")
    delve.sheet("Ash", "dagger")
    delve.foe()
    delve.combat_turn(6)
    delve.play("attack", [12], power="enhanced")
    assert (delve.party.free_turn, delve["Ogre"].hp) == ("combat", 20)
