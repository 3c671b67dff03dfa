from itertools import product

import pytest

from rollbook.domain.errors import Invalid, Refused, TooLarge
from rollbook.domain.rows.fighting import after_damage
from rollbook.domain.rows.geometry import attacks_beside


def row(text):
    return tuple(tuple(map(int, die.split("/"))) for die in text.split())


@pytest.mark.parametrize(
    ("before", "amount", "after"),
    [
        ("2/4 5/4", 0, "2/4 5/4"),  # B79
        ("2/4 5/4", 2, "5/4"),
        ("2/4 5/4", 3, "4/5"),
        ("2/4 5/4", 6, "1/5"),
        ("2/4 5/4", 7, ""),
        ("6/2", 5, "1/5"),  # B81
        ("5/4", 3, "2/3"),
        ("4/1", 1, "3/6"),
    ],
)
def test_damage_meets_the_front_die_and_carries_on(before, amount, after):
    assert after_damage(row(before), amount) == row(after)


def test_a_worn_die_always_lies_as_a_real_one_can_and_changes_its_attack():
    for health, side, amount in product(range(1, 7), range(4), range(1, 6)):
        attack = attacks_beside(health)[side]
        for new_health, new_attack in after_damage(((health, attack),), amount):
            assert new_attack in attacks_beside(new_health)
            assert new_attack != attack


@pytest.mark.parametrize("attack", [3, 4])
def test_an_entered_die_must_be_possible(delve, attack):  # B78
    with pytest.raises(Refused, match="the attack is one of 1, 2, 5, 6"):
        delve.play("spawn", monster="Rat", row=[[3, attack]])


def test_a_row_rotates_even_after_losing_its_front_die(delve):  # B86
    delve.play("spawn", monster="Worm (3)", row=[[1, 2], [3, 5], [6, 4]])
    delve.play("harm", target="Worm", amount=1)
    delve.play("end_round")
    assert delve["Worm"].row == row("6/4 3/5")


@pytest.mark.parametrize(
    ("monster", "name", "dice"),
    [
        ("Giant rat", "Giant rat", 1),
        ("Ork（３）", "Ork", 3),
        ("Zombie [2]", "Zombie", 2),
        ("Ogre 4HD", "Ogre", 4),
        ("Ogre, HD 4", "Ogre", 4),
        ("Guard 2", "Guard 2", 1),
        ("Ooze (grey) ( 4 HD )", "Ooze (grey)", 4),
    ],
)
def test_any_name_can_be_spawned_and_players_never_see_its_number(delve, monster, name, dice):
    delve.play("spawn", monster=monster)
    assert len(delve[name].row) == dice
    assert [foe.name for foe in delve.folds.public.combat.foes.values()] == [name]


@pytest.mark.parametrize(
    ("args", "error", "message"),
    [
        ({"monster": "Zombie (0)"}, Invalid, "from 1 to 100"),
        ({"monster": "Ogre (4+1)"}, Invalid, "whole hit dice"),
        ({"monster": "Ogre HD 4 AC 14"}, Invalid, "whole hit dice"),
        ({"monster": "Ogre 19hp"}, Invalid, "whole hit dice"),
        ({"monster": "(2)"}, Invalid, "a name and then"),
        ({"monster": "Zombie (2)", "row": [[1, 2]]}, Invalid, "has 2 dice, but row has 1"),
        ({"monster": "Zombie", "row": [[1, 2]], "hp": 3}, Invalid, "not both"),
        ({"monster": "Orc", "hp": 3, "damage": "4d6kh3"}, Invalid, "plain dice"),
        ({"monster": "Zombie (100)", "count": 6}, TooLarge, "1,000 dice"),
    ],
)
def test_a_monster_that_makes_no_sense_is_refused(delve, args, error, message):
    with pytest.raises(error, match=message):
        delve.play("spawn", **args)
