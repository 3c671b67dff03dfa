from itertools import product

import pytest

from rollbook.domain.errors import Invalid, Refused, TooLarge
from rollbook.domain.mechanics.rows import quirks
from rollbook.domain.mechanics.rows.geometry import attacks_beside, turned
from support.delve import Delve

rules = pytest.mark.rules


def row(text):
    return tuple(tuple(map(int, die.split("/"))) for die in text.split())


def spawned(text, monster="Worm", toml="", options=None, **more):
    delve = Delve(**options or {})
    delve.play("house_rules", toml=toml)
    delve.play("spawn", [], monster=monster, row=list(map(list, row(text))), **more)
    return delve


def after(text, amount, faces=(), **more):
    delve = spawned(text, **more)
    delve.play("harm", faces, target="Worm", amount=amount)
    assert delve["Worm"].dead == (not delve["Worm"].row)
    return " ".join(f"{health}/{attack}" for health, attack in delve["Worm"].row)


@rules("rows.damage", "rows.death")
def test_b79_damage_meets_the_front_die_and_carries_on():
    left = [after("2/4 5/4", amount) for amount in (0, 2, 3, 6, 7)]
    assert left == ["2/4 5/4", "5/4", "4/5", "1/5", ""]


def test_b80_a_hit_can_take_the_best_die_that_it_fits():
    cases = (("2/4 5/4", 8), ("3/5 4/1", 2), ("3/5 3/1", 3))
    left = [after(*case, options={"row_damage": "best_fit"}) for case in cases]
    assert left == ["2/4", "3/5 2/4", "3/1"]


@rules("rows.turn")
def test_b81_a_worn_die_is_turned():
    assert [after("6/2", 5), after("5/4", 3), after("4/1", 1)] == ["1/5", "2/3", "3/6"]


def test_b82_a_d4_can_turn_it():
    left = [after("3/5", 2, [face], options={"row_turn": "random"}) for face in (2, 4)]
    assert left == ["1/3", "1/5"]


def test_the_referee_can_turn_it_in_secret():
    delve = spawned("3/5", options={"row_turn": "referee"})
    delve.play("harm", [], target="Worm", amount=2)
    assert (delve.options(), delve.folds.public.prompts) == (["2", "3", "4", "5"], {})
    delve.answer("4")
    assert delve["Worm"].row == row("1/4")


def test_a_worn_die_always_lies_as_a_real_one_can_and_changes_its_attack():
    for health, side in product(range(2, 7), range(4)):
        attack = attacks_beside(health)[side]
        for worn in range(1, health):
            assert turned((health, attack), worn)[1] in set(attacks_beside(worn)) - {attack}


@rules("rows.geometry")
def test_b78_an_entered_die_must_be_possible():
    for impossible in ("3/3", "3/4"):
        with pytest.raises(Refused, match="the attack is one of 1, 2, 5, 6"):
            spawned(impossible)
    assert spawned("3/6")["Worm"].row == row("3/6")


@rules("rows.shift")
def test_b86_a_row_rotates_even_after_losing_its_front_die():
    delve = spawned("1/2 3/5 6/4")
    delve.play("harm", target="Worm", amount=1)
    delve.play("end_round")
    assert delve["Worm"].row == row("6/4 3/5")


@rules("rows.doubles")
@pytest.mark.parametrize(
    ("dice", "quirk"),
    [
        ("2/1 3/1", "Shaman (picked by two attacks of 1 side by side)"),
        ("1/2 3/2", "Sapper (picked by two attacks of 2 side by side)"),
        ("2/4 5/4", "Spits (picked by two attacks of 4 side by side)"),
    ],
)
def test_t11_doubles_pick_a_special_monster(dice, quirk):
    toml = "monsters.Worm = { level = 2, doubles = { 1 = 'Shaman', 2 = 'Sapper', 4 = 'Spits' } }"
    assert spawned(dice, toml=toml)["Worm"].quirks == (quirk,)


@rules("rows.extra", "rows.d66")
@pytest.mark.parametrize(
    ("dice", "extra", "ends"), [("2/4 5/4", 1, 11), ("3/5 4/1", 6, 65), ("1/2", 4, 43)]
)
def test_b83_the_end_faces_are_read_once(dice, extra, ends):
    toml = f"monsters.Worm = {{ level = {len(row(dice))}, extra.{extra} = 'A', d66.{ends} = 'B' }}"
    assert spawned(dice, toml=toml)["Worm"].quirks == (
        f"A (picked by the {extra} on the side of its front die)",
        f"B (picked by the {ends} on the two ends of its dice)",
    )


@rules("rows.headshot")
def test_b84_damage_equal_to_the_spare_number_kills():
    assert after("2/4 5/4", 1, headshots=True) == ""
    assert after("2/4 5/4", 1) == "1/2 5/4"
    delve = spawned("2/4 5/4", headshots=True)
    delve.play("harm", target="Worm", amount=2)
    assert (delve["Worm"].row, delve["Worm"].headshot) == (row("5/4"), 1)


@rules("rows.back")
def test_b85_doubles_must_be_neighbours_and_the_backs_are_summed():
    toml = "monsters.Worm = { level = 3, doubles.4 = 'A', back = { odd = 'B', even = 'C' } }"
    assert quirks.doubles(row("2/4 3/1 5/4")) == []
    assert spawned("2/4 3/1 5/4", toml=toml)["Worm"].quirks == (
        "C (picked by the even total, 12, on the backs of its dice)",
    )


@pytest.mark.parametrize(
    ("monster", "name", "dice"),
    [
        ("Giant rat", "Giant rat", 1),
        ("Ork（３）", "Ork", 3),
        ("Zombie [2]", "Zombie", 2),
        ("Ogre 4HD", "Ogre", 4),
        ("Ogre, HD 4", "Ogre", 4),
        ("Guard 2", "Guard 2", 1),
        ("2-headed dog", "2-headed dog", 1),
        ("Ooze (grey) ( 4 HD )", "Ooze (grey)", 4),
    ],
)
def test_any_name_can_be_spawned_and_players_never_see_its_number(delve, monster, name, dice):
    delve.play("spawn", monster=monster)
    assert len(delve[name].row) == dice
    assert [foe.name for foe in delve.folds.public.combat.foes.values()] == [name]


def test_a_name_may_begin_with_a_number_once_the_count_is_given(delve):
    delve.play("spawn", monster="7 Eyes", count=1)
    assert len(delve["7 Eyes"].row) == 1


@pytest.mark.parametrize(
    ("args", "error", "message"),
    [
        ({"monster": "Zombie (0)"}, Invalid, "from 1 to 100"),
        ({"monster": "Ogre (4+1)"}, Invalid, "whole hit dice"),
        ({"monster": "Ogre 19hp"}, Invalid, "whole hit dice"),
        ({"monster": "(2)"}, Invalid, "a name and then"),
        ({"monster": "4 Cellar Rats"}, Invalid, "how many as count"),
        ({"monster": "2d4+1 goblins"}, Invalid, "how many as count"),
        ({"monster": "2-8 orcs"}, Invalid, "how many as count"),
        ({"monster": "3x Zombie (2)"}, Invalid, "how many as count"),
        ({"monster": "Zombie (2)", "row": [[1, 2]]}, Invalid, "has 2 dice, but the row has 1"),
        ({"monster": "Zombie", "row": [[1, 2]], "hp": 3}, Invalid, "not both"),
        ({"monster": "Orc", "hp": 3, "damage": "101d6!"}, Invalid, "at most 100 dice"),
        ({"monster": "Zombie (100)", "count": 6}, TooLarge, "1,000 dice"),
    ],
)
def test_a_monster_that_makes_no_sense_is_refused(delve, args, error, message):
    with pytest.raises(error, match=message):
        delve.play("spawn", **args)
