import pytest

from rollbook.domain.checks.roll_under import RolledUnder
from rollbook.domain.errors import Forbidden, Invalid, NotFound, Refused
from rollbook.domain.stonehell.abilities import bonus, largest_die
from rollbook.domain.stonehell.attacks import Attacked
from support.delve import Delve, the


@pytest.mark.parametrize(
    ("playbook", "die", "hp", "scores", "spells"),
    [
        ("bandit", 10, 10, [16, 12, 12, 9, 9, 9], 0),
        ("deprived", 4, 4, [9, 9, 9, 9, 9, 9], 0),
        ("Knight", 12, 13, [14, 10, 14, 9, 10, 11], 0),
        ("pyromancer", 6, 6, [10, 10, 10, 12, 10, 9], 2),
        ("summoner", 6, 6, [9, 12, 10, 13, 10, 12], 3),
    ],
)
def test_a_playbook_gives_scores_and_a_die_for_hit_points(delve, playbook, die, hp, scores, spells):
    # T48
    events = delve.play("create_character", [die], by="p1", name="Ash", playbook=playbook)
    ash = delve["Ash"]
    assert events[1].sides == (die,)
    assert (ash.hp, ash.max_hp, ash.owner, len(ash.spells)) == (hp, hp, "p1", spells)
    assert [ash.scores[name] for name in ("str", "dex", "con", "int", "wis", "cha")] == scores


def test_scores_set_the_bonus_and_the_largest_weapon():  # T49, T61, B30
    assert [bonus(score) for score in (7, 12, 13, 15, 16, 17, 18)] == [0, 0, 1, 1, 2, 2, 3]
    assert [largest_die(score) for score in (7, 8, 9, 10, 12, 14, 16, 18)] == [
        0,
        4,
        4,
        6,
        8,
        10,
        12,
        12,
    ]


def test_a_starting_weapon_must_exist_and_suit_the_playbook(delve):
    with pytest.raises(Refused, match="d12 weapon, and STR 14 allows a d10"):
        delve.knight(weapon="greataxe")
    with pytest.raises(Invalid, match="weapon must be one of caestus"):
        delve.knight(weapon="laser")


@pytest.mark.parametrize(
    ("ability", "more", "faces", "grade"),
    [
        *(("wis", {}, [face], g) for face, g in zip((1, 6, 7, 10, 11, 20), "ABCCDF", strict=True)),
        ("str", {"modifier": 8}, [20], "F"),  # B2
        ("wis", {"edge": "advantage"}, [15, 4], "B"),  # B4
        ("wis", {"edge": "disadvantage"}, [15, 4], "D"),
    ],
)
def test_a_check_is_rolled_under_the_score(delve, ability, more, faces, grade):
    delve.knight()
    events = delve.play("check", faces, by="p1", ability=ability, **more)
    assert the(RolledUnder, events).grade.value == grade


def test_armour_above_con_burdens_physical_rolls_only_and_advantage_cancels_it(delve):  # T54, B4
    delve.knight(armour="plate")
    assert the(RolledUnder, delve.play("check", [3, 15], ability="str")).natural == 15
    assert the(RolledUnder, delve.play("check", [3], ability="wis")).edge is None
    assert the(RolledUnder, delve.play("check", [3], ability="str", edge="advantage")).edge is None


@pytest.fixture
def fight(delve):
    delve.knight()
    delve.play("spawn", monster="Ogre", hp=30, ac=14)
    delve.combat_turn()
    return delve


@pytest.mark.parametrize(
    ("faces", "more", "outcome", "damage"),
    [
        ([12], {}, "miss", 0),
        ([13, 6], {}, "hit", 7),
        ([20, 3, 8], {}, "critical", 12),  # T53, and +1 for STR
        ([20], {"critical": "full"}, "critical", 11),
    ],
)
def test_an_attack_must_reach_the_armour_class(fight, faces, more, outcome, damage):
    assert the(Attacked, fight.play("attack", faces, **more)).outcome == outcome
    assert fight["Ogre"].hp == 30 - damage


@pytest.mark.parametrize(
    ("ac", "faces", "outcome"), [(0, [1], "miss"), (40, [20, 1, 1], "critical")]
)
def test_naturals_ignore_the_armour_class(fight, ac, faces, outcome):
    fight.rule("Ogre", "ac", ac)
    assert the(Attacked, fight.play("attack", faces)).outcome == outcome


def test_a_weapon_over_the_limit_has_disadvantage_and_no_bonus(fight):  # T50
    fight.rule("Mira", "weapon", {"name": "greataxe", "die": 12})
    attacked = the(Attacked, fight.play("attack", [17, 13]))
    assert (attacked.natural, attacked.bonus, attacked.outcome) == (13, 0, "miss")


def test_a_character_has_one_move_a_turn_and_only_their_player_makes_it(fight):
    with pytest.raises(Forbidden, match="not your character"):
        fight.play("attack", by="p2", character="Mira")
    fight.play("attack", [2], by="p1")
    with pytest.raises(Refused, match="already had a move"):
        fight.play("attack", by="p1")
    fight.combat_turn()
    assert the(Attacked, fight.play("attack", [2], by="p1")).outcome == "miss"


def test_a_target_must_be_clear_and_alive(fight):
    fight.play("spawn", monster="Ogre", hp=1)
    with pytest.raises(Invalid, match="Say which target: Ogre, Ogre #2"):
        fight.play("attack")
    fight.play("harm", target="Ogre #2", amount=1)
    with pytest.raises(NotFound, match="no living foe 'Ogre #2'"):
        fight.play("attack", target="Ogre #2")


@pytest.mark.parametrize(("face", "status"), [(14, "unconscious"), (15, "dead")])
def test_at_zero_a_con_check_decides(fight, face, status):  # B32
    fight.play("harm", [face], target="Mira", amount=40)
    assert (fight["Mira"].hp, fight["Mira"].status) == (0, status)
    with pytest.raises(Refused, match=f"Mira is {status}"):
        fight.play("attack", character="Mira")


def test_more_damage_at_zero_repeats_the_check(fight):
    fight.play("harm", [1], target="Mira", amount=12)
    fight.play("harm", [], target="Mira", amount=2, armour=True)
    fight.play("harm", [15], target="Mira", amount=1)
    assert fight["Mira"].dead


def test_a_table_may_play_without_the_check():
    delve = Delve(zero_hp="dead")
    delve.knight()
    delve.play("harm", [], target="Mira", amount=12)
    assert delve["Mira"].dead


def test_a_name_means_the_senders_own_character_first(delve):
    delve.knight("Mira", by="p1")
    delve.bandit("Mira", by="p2")
    checked = delve.play("check", [15], by="p2", character="mira", ability="str")[-1]
    assert checked.score == 16
