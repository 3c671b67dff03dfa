"""The odds that come from running the rules are the ones that arithmetic gives."""

from fractions import Fraction
from itertools import pairwise

import pytest

from rollbook.domain.core.creatures.harm import hurt
from rollbook.domain.core.creatures.scores import roll_score
from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.games import HEXAGRAM, ODD
from rollbook.domain.kernel.moves import Command, decides
from rollbook.domain.kernel.play import CommandContext
from rollbook.domain.kernel.preset import Blow, Grade
from rollbook.domain.mechanics.magic.outcomes import OUTCOMES
from rollbook.domain.mechanics.rows.geometry import attacks_beside, right_face
from rollbook.projections.foresight import foresee
from support import known_odds as known
from support.delve import Delve
from support.wark import to_battle, wark

SCORE_FOR_BONUS = (10, 13, 16, 18)
TIERS = ("worse", "mixed", "success")


def rows(table):
    """Yields the numbers before each line's colon, and those after it."""
    for line in table.strip().splitlines():
        given, counts = ([int(word) for word in part.split()] for part in line.split(":"))
        yield *given, counts


def ways(odds, outcomes, throws):
    return [odds.get(outcome, 0) * throws for outcome in outcomes]


def odds_of(delve, move, runs, **args):
    hand = CommandContext(delve.state.seats["ref"], "", 0, DiceLimits())
    return foresee(delve.state, delve.preset, hand, move, move.read(args), runs).chances


def odds_of_rule(delve, rule):
    return odds_of(delve, decides("probe", Command, "core.table")(lambda play, _: rule(play)), 500)


def ash(*items, options=None, preset=None, **sheet):
    delve = Delve(*filter(None, [preset]), **options or {})
    delve.sheet("Ash", *items, **sheet)
    return delve


@pytest.mark.parametrize(
    ("dice", "table", "throws"),
    [("2d6", known.TWO_DICE, 36), ("d20", known.THREE_TIER, 20)],
    ids=["2d6", "d20"],
)
def test_rolls_with_three_outcomes(dice, table, throws):
    for bonus, counts in rows(table):
        assert ways(ash().odds("gamble", dice=dice, modifier=bonus), TIERS, throws) == counts


def test_each_bonus_on_2d6_adds_more_success_only_up_to_three():
    odds = [ash().odds("gamble", dice="2d6", modifier=bonus) for bonus in range(6)]
    assert [(more["success"] - less["success"]) * 36 for less, more in pairwise(odds)] == [
        4,
        5,
        6,
        5,
        4,
    ]
    assert [(less["worse"] - more.get("worse", 0)) * 36 for less, more in pairwise(odds)] == [
        5,
        4,
        3,
        2,
        1,
    ]


def test_graded_checks():
    for bonus, counts in rows(known.GRADED):
        odds = ash(options={"check_style": "graded"}).odds("check", ability="wis", modifier=bonus)
        assert ways(odds, [f"grade {grade}" for grade in "FDCBA"], 20) == counts


def casting(delve):
    return ways(delve.odds("cast", spell="Ward"), [OUTCOMES[Grade(each)] for each in "FDCBA"], 20)


def test_casting_against_a_target():
    delve = ash("catalyst", spells=["Ward"], options={"cast_method": "target"})
    for level, bonus, counts in rows(known.CAST_AT_TARGET):
        delve.play("house_rules", toml=f"spells.ward.level = {level}")
        delve.rule("Ash", "level", 2 * bonus)
        assert casting(delve) == counts


@pytest.mark.parametrize("style", ["roll_under", "graded"])
def test_casting_by_a_check(style):
    for given, counts in rows(known.CAST_UNDER if style == "roll_under" else known.CAST_GRADED):
        score, options = (
            given if style == "roll_under" else SCORE_FOR_BONUS[given],
            {"cast_method": "check", "check_style": style},
        )
        assert casting(ash("catalyst", spells=["Ward"], int=score, options=options)) == counts


def test_pool_checks():
    delve = wark(str=3)
    for dice, counts in rows(known.POOL_CHECK):
        odds = [
            delve.odds("check", ability="str", modifier=dice - 1, needed=n) for n in range(1, 8)
        ]
        assert [each.get("passes", 0) * 2**dice for each in odds] == counts


@pytest.mark.parametrize("ac", range(1, 8))
def test_pool_criticals(ac):
    delve = to_battle(wark(str=3, skills={}), ac=ac)
    for dice, counts in rows(known.POOL_CRITICAL):
        odds = odds_of(delve, delve.preset.moves_by_name["attack"], 30, modifier=dice - 1)
        assert ways(odds, ["three sixes", "critical hit"], 6**dice) == [counts[0], counts[ac]]


@pytest.mark.parametrize(
    ("table", "per", "values"),
    [(known.SCORES, 1, range(3, 19)), (known.ATTRIBUTE_DICE, 3, range(1, 7))],
    ids=["scores", "dice"],
)
def test_rolled_scores(delve, table, per, values):
    for dice, counts in rows(table):

        def roll(play, dice=dice):
            play.foretell("score", str(roll_score(play, "Ash", "str", dice) // per))

        assert ways(odds_of_rule(delve, roll), map(str, values), 6**dice) == counts


def hit_by_a_d6(delve):
    def hit(play):
        hurt(play, delve["Ash"].id, Blow(play.roll_die(6, "damage"), "core.table", armoured=True))

    return odds_of_rule(delve, hit)


@pytest.mark.parametrize("trigger", ["overflow", "last_box"])
def test_peril(trigger):
    for armour, counts in rows(known.PERIL if trigger == "overflow" else known.PERIL_AT_LAST_BOX):
        weight = (None, "leather", "chain", "plate")[armour]
        suit = [
            f"{weight} {piece}"
            for piece in ("helm", "cuirass", "skirt", "sleeves", "greaves")
            if weight
        ]
        for con, count in zip(SCORE_FOR_BONUS, counts, strict=True):
            odds = hit_by_a_d6(
                ash(*suit, con=con, preset=HEXAGRAM, options={"peril_trigger": trigger})
            )
            outcomes = ("peril", "Ash dies", "bleeding", "fracture", "sprain")
            assert ways(odds, outcomes, 216) == [count * share for share in (6, 1, 2, 2, 1)]


def test_one_hit_kills_less_often_with_mettle_than_with_a_d6_of_hit_points():
    tables = (ash(hp=hp, options={"zero_hp": "dead"}) for hp in range(2, 7))
    deaths = 1 + sum(hit_by_a_d6(delve)["Ash dies"] for delve in tables)  # At 1 HP it is certain.
    assert (hit_by_a_d6(ash(preset=HEXAGRAM))["Ash dies"], deaths / 6) == (
        Fraction(25, 216),
        Fraction(7, 12),
    )


@pytest.mark.parametrize(
    ("options", "table", "throws"),
    [
        ({}, known.SCAVENGE, 20),
        ({"crit_fail": "margin"}, known.SCAVENGE_BY_MARGIN, 20),
        ({"scavenge_method": "d6"}, known.SCAVENGE_D6, 6),
        ({"scavenge_method": "2d6"}, known.SCAVENGE_2D6, 36),
    ],
    ids=["check", "margin", "d6", "2d6"],
)
def test_scavenging(options, table, throws):
    for given, counts in rows(table):
        delve = ash(wis=given if throws == 20 else SCORE_FOR_BONUS[given], options=options)
        delve.foe(hp=1)
        delve.play("harm", target="Ogre", amount=1)
        delve.play("take_turn", [3], kind="dungeon")
        odds = delve.odds("scavenge", by="p1", corpse="Ogre's corpse")
        assert ways(odds, ["0 parts", "1 part", "2 parts", "3 parts"], throws) == counts


def test_every_position_of_a_die():
    for health, faces in rows(known.RIGHT_FACE):
        assert [right_face((health, attack)) for attack in attacks_beside(health)] == faces


def test_either_of_two_blows_can_kill():
    delve = ash("2 dagger")
    delve.play("equip", item="dagger")
    delve.foe(hp=4)
    delve.combat_turn()
    assert delve.odds("attack", style="dual")["kills Ogre"] == Fraction(517, 1280)


def test_no_damage_means_none_from_any_blow():
    delve = ash("breastplate", preset=ODD)
    delve.play("spawn", monster="Barrow Ghoul")
    delve.play("take_turn", [1], kind="combat")
    assert delve.odds("foes_attack", target="Ash")["no damage"] == Fraction(1, 9)

    delve = to_battle(wark())
    delve.play("spawn", monster="Barrow Ghoul")
    odds = delve.odds("foes_attack", target="Wark", foes=["Barrow Ghoul"])
    assert odds["Barrow Ghoul hits"] == Fraction(903, 1024)


def test_a_block_that_works_counts_as_no_damage(delve):
    delve.knight()
    delve.foe()
    delve.combat_turn()
    delve.play("foes_attack", target="Mira")
    # A failed block lets through 1, 1, 2, 2, 3 or 3, and chain stops 2.
    odds = delve.odds("answer", prompt=delve.prompt.id, option="block")
    assert odds["no damage"] == Fraction(7, 10) + Fraction(3, 10) * Fraction(4, 6)
