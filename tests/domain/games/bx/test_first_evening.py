"""What a newcomer to B/X meets: sleeping foes, treasure, and figures that agree."""

import pytest
from msgspec.json import decode, encode

from rollbook.projections.earlier_releases import same_outcome
from support.bx import card, next_round, table, told


def sleepers():
    """Of three rats, one is dead and two are asleep. Ash has a dagger."""
    delve = table("fighter", "dagger")
    delve.foe("Rat", hp=1, count=3)
    delve.play("take_turn", [6, 1], kind="combat")
    delve.play("attack", [20, 1], by="p1", target="Rat")
    for name in ("Rat #2", "Rat #3"):
        delve.play("add_condition", target=name, name="asleep")
    return delve


def morale_questions(delve):
    return [each for each in delve.state.prompts.values() if each.step == "morale.hint"]


def test_sleepers_roll_no_initiative_and_their_morale_waits_until_one_wakes():
    delve = sleepers()
    assert "act before" not in told(delve.play("take_turn", [], kind="combat"))
    assert not morale_questions(delve)
    delve.play("end_condition", target="Rat #2", name="asleep")
    assert "The foes act before Ash" in told(delve.play("take_turn", [1, 6], kind="combat"))
    assert morale_questions(delve)
    delve.play("add_condition", target="Rat #2", name="held")
    assert not morale_questions(delve)


@pytest.mark.parametrize(
    ("condition", "faces", "reason"),
    [
        ("asleep", [], "a blade kills a sleeping foe outright"),
        ("held", [2], "no blow misses a helpless foe"),
    ],
)
def test_a_blow_with_no_roll_says_whose_it_is_and_why(condition, faces, reason):
    delve = table("fighter", "dagger")
    delve.foe()
    next_round(delve)
    delve.play("add_condition", target="Ogre", name=condition)
    said = told(delve.play("attack", faces, by="p1"))
    assert f"Ash attacks Ogre (dagger), with no roll: {reason}." in said


def in_sight(delve):
    return [each for each in delve.offers("p1")["moves"] if each["move"] == "take" and each["main"]]


def test_a_treasures_things_are_one_tap_away_once_the_foes_are_gone():
    delve = table()
    delve.foe()
    delve.play("treasure", name="Desk", coins=96, items=["Silver pen"])
    assert not in_sight(delve)
    delve.play("end_fight")
    [offer] = in_sight(delve)
    assert offer["label"] == "Take Silver pen"
    delve.play("take", by="p1", **offer["args"])
    assert (delve["Desk"].coins, delve["Desk"].items) == (96, {})
    delve.play("drop", by="p1", item="Silver pen")
    assert not in_sight(delve)


def test_a_hoard_of_many_things_has_one_button():
    delve = table()
    delve.play("treasure", name="Hoard", items=["pen", "cup", "ring", "comb"])
    assert [each["label"] for each in in_sight(delve)] == ["Pick from the 4 things in Hoard"]


@pytest.mark.parametrize(
    ("monster", "name", "hit_dice"),
    [
        ("Brute: AC 4, HD 6+3*, D 1d10", "Brute", "6+3*"),
        ("Lurker: AC 6, HD 2*, D 1d4", "Lurker", "2*"),
        ("Imp: AC 6, HD 1-1, D 1d6", "Imp", "under 1"),
        ("Bridge Ogre", "Bridge Ogre", "4+1"),
        ("Bridge Ogre (4)", "Bridge Ogre", "4"),
    ],
)
def test_a_card_gives_hit_dice_as_they_were_written(monster, name, hit_dice):
    delve = table()
    said = told(delve.play("spawn", monster=monster, hp=9))
    assert card(delve, name)["Hit dice"] == hit_dice
    assert ("under 1 hit die" in said) == (hit_dice == "under 1")


def test_the_opening_line_names_what_is_mixed_in():
    assert table().log[0].sentence().endswith("playing B/X.")
    assert (
        table(options={"harm_model": "mettle"}).log[0].sentence().endswith("B/X. Mixed in: Mettle.")
    )


def test_healing_the_unhurt_says_so():
    assert "Ash is at full health, with 20 HP." in told(
        table().play("heal", target="Ash", amount=2)
    )


def test_the_starters_town_sells_no_levels_and_its_old_note_is_no_forgery():
    loaded = next(each for each in table().play("load_starter") if b"haven turns" in encode(each))
    assert b"hire and gain levels" in encode(loaded)
    old, forged = (
        decode(encode(loaded).replace(b"gain levels", words), type=type(loaded))
        for words in (b"buy levels", b"steal levels")
    )
    assert (same_outcome(old, loaded), same_outcome(forged, loaded)) == (True, False)
