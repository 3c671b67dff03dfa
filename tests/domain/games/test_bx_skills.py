"""Turning the undead, and thieves' skills."""

from fractions import Fraction

import pytest

from rollbook.domain.errors import Refused
from support.bx_magic_figures import SKILLS, TURNING
from support.casters import bring, bx_table, caster, lasting, next_round

UNDEAD = [("Skeleton", 1), ("Zombie", 2), ("Ghoul", None), ("Wight", 3), ("Wraith", 4)]
UNDEAD += [("Mummy", 5), ("Spectre", 6), ("Vampire", 9)]
GHOUL = "[monsters.Ghoul]\nlevel = 2\nspecials = 1"


def cleric_against(level, *foes, items=("holy symbol",)):
    delve = caster("cleric", level, items=items, rules=GHOUL)
    for name, hit_dice in foes:
        if hit_dice:
            bring(delve, name, hit_dice)
        else:
            delve.play("spawn", monster=name)
    next_round(delve)
    return delve


def turn(delve, *faces):
    delve.play("turn_undead", faces, character="Ash")
    return ["destroyed" if foe.dead else foe.gone for foe in delve.state.combat.foes.values()]


def two_dice(total):
    return total // 2, total - total // 2


@pytest.mark.rules("bx.turning")
@pytest.mark.parametrize("level", [*range(1, 12), 14])
def test_every_cell_of_the_turning_chart(level):
    for foe, cell in zip(UNDEAD, TURNING[min(level, 11) - 1].split(), strict=True):
        delve = cleric_against(level, foe)
        if cell == "-":
            assert turn(delve, 6, 6) == [None]
        elif cell in "TD":
            assert turn(delve, 1, 1) == ["fled" if cell == "T" else "destroyed"]
        else:
            assert turn(delve, *two_dice(int(cell) - 1)) == [None]
            next_round(delve)
            assert turn(delve, *two_dice(int(cell)), 1, 1) == ["fled"]


def test_the_weakest_go_first_and_the_living_stay():
    delve = cleric_against(4, ("Wight", 3), ("Zombie", 2), ("Skeleton", 1), ("Goblin", 1))
    assert turn(delve, 6, 6, 2, 3) == [None, "fled", "destroyed", None]


def test_nothing_of_ten_hit_dice_is_turned():
    assert turn(cleric_against(14, ("Lich", 10)), 6, 6) == [None]


def test_the_referee_says_whether_a_strange_foe_is_undead():
    delve = cleric_against(2, ("Pale Thing", 1))
    assert turn(delve) == [None]
    delve.answer(delve.options()[0], [1, 1])
    assert delve["Pale Thing"].gone == "fled"


def test_turning_takes_a_cleric_and_a_symbol():
    delve = cleric_against(1, ("Skeleton", 1), items=())
    with pytest.raises(Refused, match="no holy symbol"):
        turn(delve)
    with pytest.raises(Refused, match="no power"):
        delve.play("turn_undead", character="Bo")


def thief(level=1, *items):
    delve = bx_table()
    delve.sheet("Ash", *items, playbook="thief", level=level)
    return delve


def attempt(delve, skill, face, **more):
    events = delve.play("thief_skill", [face], skill=skill, **more)
    return next(each for each in events if each.tag() == "bx_skill_rolled")


@pytest.mark.rules("bx.thief")
@pytest.mark.parametrize("level", range(1, 15))
def test_every_skill_succeeds_at_its_chance_and_fails_above_it(level):
    delve = thief(level, "thieves' tools")
    for skill, chances in SKILLS.items():
        chance = int(chances.split()[level - 1])
        # A chance of 100 or more shows only against a wary victim.
        modifier = -50 if chance > 99 else 0
        for over, verdict in ((0, "succeeds"), (1, "fails")):
            rolled = attempt(delve, skill, chance + modifier + over, modifier=modifier)
            assert verdict in rolled.sentence()


def test_a_pickpocket_can_always_fail_and_be_noticed():
    assert thief(14).odds("thief_skill", by="p1", skill="pick pockets") == {
        "succeeds": Fraction(99, 100)
    }
    delve = thief()
    assert [attempt(delve, "pick pockets", face).noticed for face in (40, 41)] == [False, True]


def test_only_the_referee_learns_whether_a_thief_moved_silently():
    delve = thief()
    events = delve.play("thief_skill", by="p1", skill="move silently")
    assert [each.tag() for each in events if each.public] == ["declared", "asked"]


def test_locks_take_tools():
    with pytest.raises(Refused, match="no thieves' tools"):
        attempt(thief(), "open locks", 1)


@pytest.mark.rules("bx.backstab")
def test_a_hidden_thief_stabs_once_at_plus_four_for_double_damage():
    delve = thief(1, "sword")
    attempt(delve, "hide in shadows", 10)
    bring(delve, "Goblin", ac=14)
    next_round(delve)
    delve.play("attack", [10, 5], target="Goblin")
    assert (delve["Goblin"].hp, lasting(delve["Ash"])) == (20, {})
    next_round(delve)
    delve.play("attack", [10], target="Goblin")
    assert delve["Goblin"].hp == 20


def before_a_way(kind, *items):
    delve = thief(1, *items)
    delve.sheet("Bo", by="p2", playbook="fighter")
    for name in ("Hall", "Vault"):
        delve.play("add_area", name=name)
    delve.play("add_passage", start="Hall", end="Vault", kind=kind)
    delve.play("place_party", area="Hall")
    delve.play("take_turn", kind="dungeon")
    [passage] = delve.state.dungeon.passages
    return delve, passage


def test_on_the_map_only_a_thief_picks_a_lock_and_by_their_skill():
    delve, door = before_a_way("locked", "thieves' tools")
    delve.play("open_door", passage=door)
    with pytest.raises(Refused, match="Bo cannot pick locks"):
        delve.play("pick_lock", character="Bo", passage=door)
    assert delve.odds("pick_lock", character="Ash", passage=door) == {"it opens": Fraction(15, 100)}


def test_on_the_map_a_thief_climbs_by_their_skill():
    delve, wall = before_a_way("climb")
    odds = [delve.odds("climb", character=name, passage=wall) for name in ("Ash", "Bo")]
    assert [each["the party gets there"] for each in odds] == [Fraction(87, 100), Fraction(1, 2)]
