import pytest

from rollbook.domain.core.creatures.amounts import AmountRolled
from rollbook.domain.core.table.free_rolls import Rolled
from rollbook.domain.dice.notation import parse, parse_repeated
from rollbook.domain.dice.scanner import BadDice
from rollbook.domain.errors import Invalid
from rollbook.domain.games import REGISTRY
from rollbook.projections.exports import read_export
from rollbook.projections.history.archive import Archive
from rollbook.projections.recheck import recheck
from support.auditing import export_of, rechained, values_of
from support.delve import Delve, the


@pytest.mark.parametrize(
    "words",
    [
        "ie",
        "IE",
        "ie6",
        "ie t8",
        "t8",
        "t8 f1",
        "t 8",
        "ir1",
        "b2",
        "cf<2",
        "km2",
        "sd",
        "e",
        "top 3",
        "best of 3",
        "best three",
        "highest",
        "take the lowest",
        "damage k3",
        "strength best 3",
    ],
)
def test_a_modifier_that_is_not_known_is_no_label(words):
    with pytest.raises(BadDice, match="would not be counted"):
        parse(f"6d10 {words}")
    assert parse(f"6d10 # {words}").label == words


@pytest.mark.parametrize(
    "words", ["gp", "DC15", "vs AC5", "best friends", "odd jobs", "in room B12", "to hit", "imps"]
)
def test_plain_words_are_a_label(words):
    assert parse(f"2d6 {words}").label == words


@pytest.mark.parametrize(
    ("typed", "times", "read"),
    [
        ("5d8 best 2", 1, "5d8kh2"),
        ("3d20 worst 1 + 2", 1, "3d20kl1 + 2"),
        ("5 3d8", 5, "3d8"),
        ("6 4d6k3", 6, "4d6kh3"),
        ("/roll 6#4d6k3 scores", 6, "4d6kh3"),
        ("２ # d20+1", 2, "1d20 + 1"),
    ],
)
def test_how_often_and_what(typed, times, read):
    often, expression = parse_repeated(typed)
    assert (often, str(expression)) == (times, read)


@pytest.mark.parametrize("typed", ["2 d6", "0#1d6", "101#1d6", "100#11d6", "2#3#1d6", "1 000d6"])
def test_doubtful_or_endless_repeats_are_refused(typed):
    with pytest.raises(BadDice):
        parse_repeated(typed)


def test_each_repeat_has_its_own_total():
    events = Delve().play("roll", [1, 2, 3, 4, 6, 6, 5, 1], dice="2#4d6k3")
    assert [each.total for each in events if isinstance(each, Rolled)] == [9, 17]


def test_harm_heal_and_drain_take_dice():
    delve = Delve(REGISTRY.presets["odd"])
    delve.sheet(hp=20)
    events = delve.play("harm", [3, 5], target="Ash", amount="2d6+1")
    assert (the(AmountRolled, events).working, delve["Ash"].hp) == ("2d6 [3, 5] + 1", 11)
    delve.play("heal", [4], target="Ash", amount="d6")
    delve.play("harm", [], target="Ash", amount=" 2")
    delve.play("harm", [1], target="Ash", amount="1d4-3")
    delve.play("drain", [3], target="Ash", ability="wil", amount="1d4")
    assert (delve["Ash"].hp, delve["Ash"].scores["wil"]) == (13, 7)


@pytest.mark.parametrize(
    ("amount", "cause"),
    [("lots", "does not begin with dice"), ("-2", "from 0 to"), ("3 2d6", "Only one roll")],
)
def test_an_amount_that_is_neither_is_refused(amount, cause):
    delve = Delve()
    delve.sheet()
    with pytest.raises(Invalid, match=cause):
        delve.play("harm", target="Ash", amount=amount)


@pytest.mark.parametrize(("words", "differences"), [(b"best 2", 0), (b"t8", 0), (b"x 2", 1)])
def test_a_log_in_which_a_modifier_passed_as_a_label_is_still_honest(words, differences):
    delve = Delve()
    delve.play("roll", dice="5d8 goblins")
    export = rechained(values_of(export_of(delve).replace(b"goblins", words)))
    assert len(recheck(Archive(read_export(export))).differences) == differences
