import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook.domain.dice.notation import parse
from rollbook.domain.dice.rolling import roll
from rollbook.domain.dice.scanner import BadDice

TOTALS = [
    ("d6", [4], 4),
    ("1d20", [17], 17),
    ("3d6", [2, 5, 6], 13),
    ("2d6+3", [1, 4], 8),
    ("1d12 + 1", [12], 13),
    ("d6 + 1", [6], 7),
    ("2D6 + 1", [3, 4], 8),
    ("1d4-3", [1], -2),
    ("1d8+1d6+2", [7, 3], 12),
    ("1d20-1d4", [11, 3], 8),
    ("9+2d6", [2, 2], 13),
    ("-1d4", [3], -3),
    ("1d20+-2", [10], 8),
    ("1d20 - -2", [10], 12),
    ("1d20+0", [1], 1),
    ("  2d6  ", [6, 6], 12),
    ("d3", [2], 2),
    ("1d7", [7], 7),
    ("1d1", [1], 1),
    ("0d6", [], 0),
    ("1d20−2", [10], 8),
    ("1d6–1", [4], 3),
    ("2d6\u00a0+\u00a01", [2, 3], 6),
    ("２ｄ６＋１", [5, 1], 7),
    ("3d6x10", [3, 4, 5], 120),
    ("3d6 x 10", [6, 6, 6], 180),
    ("3d6 × 10", [1, 2, 3], 60),
    ("3D6X10", [2, 2, 2], 60),
    ("3d6*10", [1, 1, 1], 30),
    ("1d6 × 1,000", [4], 4000),
    ("1d4x100", [3], 300),
    ("2d6+1x10", [3, 4], 17),
    ("(2d6+1)x10", [3, 4], 80),
    ("2*(1d6+1)", [5], 12),
    ("1d6/2", [5], 2),
    ("(1d4-4)/2", [1], -2),
    ("1d6/2+1d6/2", [3, 3], 2),
    ("d%", [73], 73),
    ("1d%", [100], 100),
    ("d100", [1], 1),
    ("d00", [42], 42),
    ("d%+10", [95], 105),
    ("d66", [3, 5], 35),
    ("D66", [1, 1], 11),
    ("1d66", [6, 2], 62),
    ("2d66", [1, 2, 3, 4], 46),
    ("d666", [4, 1, 6], 416),
    ("4d6kh3", [1, 4, 5, 6], 15),
    ("4d6k3", [3, 2, 6, 5], 14),
    ("4d6dl1", [2, 2, 5, 6], 13),
    ("4d6d1", [6, 1, 3, 3], 12),
    ("4d6dl", [4, 4, 4, 4], 12),
    ("4d6dh1", [6, 1, 3, 4], 8),
    ("4d6pl1", [5, 2, 3, 6], 14),
    ("4d6-L", [5, 2, 3, 6], 14),
    ("4d6 drop lowest", [1, 6, 6, 6], 18),
    ("4D6KH3", [2, 3, 4, 5], 12),
    ("4d6 kh3", [2, 3, 4, 5], 12),
    ("2d20kh", [8, 15], 15),
    ("2d20kl1+5", [8, 15], 13),
    ("2d6kh3", [2, 5], 7),
    ("5d6>=4", [1, 4, 6, 3, 5], 3),
    ("5d6cs>=4", [4, 4, 1, 2, 3], 2),
    ("5d6≥4", [6, 6, 6, 6, 6], 5),
    ("5d6 >= 4", [1, 2, 3, 4, 4], 2),
    ("3d6>=4", [1, 2, 3], 0),
    ("5d6cs>4", [4, 4, 5, 6, 1], 2),
    ("6d6=6", [6, 1, 6, 2, 3, 4], 2),
    ("1d6<=2", [2], 1),
    ("1d20>=15", [14], 0),
    ("4d6kh3>=4", [4, 5, 6, 6], 3),
    ("2-in-6", [2], 1),
    ("1 in 6", [2], 0),
    ("1d6!", [6, 6, 2], 14),
    ("3d6!", [6, 2, 3, 4], 15),
    ("2d6!", [6, 6, 6, 1, 2], 21),
    ("2d6!+1", [2, 3], 6),
    ("2d6!>=5", [5, 1, 3], 9),
    ("3d6!3", [3, 6, 1, 2], 12),
    ("2d6e6", [6, 2, 4], 12),
    ("1d6x", [6, 3], 9),
    ("1d6xo", [6, 6], 12),
    ("3d6!cs>=4", [6, 1, 4, 5], 3),
    ("2d6ro1", [1, 4, 1], 5),
    ("2d6rr1", [1, 4, 1, 3], 7),
    ("2d6ro<=2", [2, 5, 6], 11),
    ("4d6ro1kh3", [1, 3, 4, 5, 6], 15),
    ("2d6min2", [1, 5], 7),
    ("2d6mi2", [1, 1], 4),
    ("4dF", [1, 2, 3, 3], 1),
    ("/r 1d20+5", [12], 17),
    ("/roll 2d6", [3, 3], 6),
    ("!r 1d8", [8], 8),
    ("[[1d6+1]]", [2], 3),
    ("1d8[slashing]+1d6[fire]", [5, 2], 7),
    ("W6", [5], 5),
    ("3W6+4", [1, 2, 3], 10),
    ("1w20", [20], 20),
    ("W%", [100], 100),
    ("W66", [2, 6], 26),
    ("1d10 x 10", [10], 100),
    ("1d6!-1", [6, 2], 7),
    ("1d6x1d4", [5, 3], 15),
    ("4d6 keep highest 3", [1, 2, 3, 4], 9),
    ("5d6>=4 + 2d8>=7", [4, 4, 1, 1, 1, 7, 6], 3),
    ("2d6max4", [6, 2], 6),
]
LABELLED = [
    ("3d6 x 10 gp", [4, 4, 2], 100, "gp"),
    ("1d20+2 # listen at door", [9], 11, "listen at door"),
    ("/roll 1d20+5 Roll for Initiative", [3], 8, "Roll for Initiative"),
    ("1d6 damage", [4], 4, "damage"),
    ("2d6 kobolds", [4, 2], 6, "kobolds"),
    ("1d4 xorn", [3], 3, "xorn"),
    ("1d6 # then 2d6", [1], 1, "then 2d6"),
    ("1d20 vs AC 15", [3], 3, "vs AC 15"),
    ("2d4 Käfer（２）", [1, 1], 2, "Käfer（２）"),
]
REFUSED = [
    ("", "1d20+3"),
    ("d", "type d6"),
    ("2d", "type 2d6"),
    ("1d0", "type 1d6"),
    ("1d-6", "type 1d6"),
    ("1.5d6", "whole numbers"),
    ("1d6.5", "whole numbers"),
    ("2d6+", "just 2d6"),
    ("(1d6+2", "add the )"),
    ("1d6)", "type 1d6"),
    ("1d6/0", "may be zero"),
    ("1d6/(1d2-1)", "may be zero"),
    ("1d1!", "explode for ever"),
    ("1d6!>=1", "explode for ever"),
    ("1d6rr<=6", "reroll for ever"),
    ("1000000d6", "1,000 dice"),
    ("1d99999999999999999999", "1,000,000 sides"),
    ("9**9**9", "one *"),
    ("5d6>4", "5d6>=4 or 5d6>=5"),
    ("1d20<10", "1d20<=10 or 1d20<=9"),
    ("3d6!>4", "3d6!>=4 or 3d6!>=5"),
    ("2d6r1", "2d6ro1 (once) or 2d6rr1"),
    ("1d6x6", "1d6*6 or 1d6!"),
    ("1d10x10", "1d10*10 or 1d10!"),
    ("2d6+1>=8", "2d6 + 1 # need >=8"),
    ("2d6>=7", "2d6 # need >=7"),
    ("2d6 3", "2d6 + 3"),
    ("2d6 1d4", "2d6 + 1d4"),
    ("1d20+STR", "type its value"),
    ("1d20+@abilities.str.mod", "type its value"),
    ("1d20+?{Bonus|0}", "type its value"),
    ("1d2O", "digit 0"),
    ("4d6kh3x!z", "only once"),
    ("1d6²", "'²'"),
    ("1d6+½", "whole number"),
    ("1-6", "type 1d6"),
    ("hello", "1d20+3"),
    ("5d6!!", "type 5d6!"),
    ("{1d8,1d6}kh1", "roll each part"),
    ("(1d4)d6", "roll it first"),
    ("2-12", "type 2d6"),
    ("2-7", "type 1d6+1"),
    ("1d20 advantage", "2d20kh"),
    ("2d6 and 1d4", "would not be counted"),
    ("1d8 fire +2", "would not be counted"),
    ("1d20+1d4>=15", "each die or the total"),
    ("3d6<=10", "3d6 # need <=10"),
    ("600d6+600d6", "1,000 dice"),
    ("1d6*999999999*999999999", "2^53"),
    ("7-in-6", "2-in-6"),
    ("2d6ro9", "from 1 to 6"),
    ("[[1d6", "never closed"),
]


def rolled(text, faces):
    left = list(faces)

    def draw(sides):
        assert 1 <= left[0] <= sides
        return left.pop(0)

    total = roll(parse(text), draw, 1000)
    assert left == []
    return total


@pytest.mark.parametrize(
    ("text", "faces", "total", "label"), [(*t, None) for t in TOTALS] + LABELLED
)
def test_notation_takes_these_faces_and_gives_this_total(text, faces, total, label):
    assert (rolled(text, faces).value, parse(text).label) == (total, label)


@pytest.mark.parametrize(("text", "advice"), REFUSED)
def test_a_refusal_says_what_to_type_instead(text, advice):
    with pytest.raises(BadDice, match=re.escape(advice)):
        parse(text)


def test_the_working_shows_the_reading_rerolls_and_dropped_dice():
    working = rolled("4d6ro1k3+1x10", [1, 3, 3, 5, 6]).working
    assert working == "4d6ro=1kh3 [1→6, (3), 3, 5] + 1 × 10"


@pytest.mark.parametrize(("text", "face"), [("1d6!+2d6", 6), ("3d6rr1", 1)])
def test_rolling_again_stops_at_the_dice_limit(text, face):
    drawn = []
    roll(parse(text), lambda sides: drawn.append(sides) or face, 50)
    assert len(drawn) == 50


@pytest.mark.parametrize(
    "text",
    ["(" * 5000 + "d6", "-" * 9000 + "d6", "1+" * 4000 + "d6", "9" * 9000 + "d6"],
    ids=lambda text: text[:3],
)
def test_enormous_notation_is_refused(text):
    with pytest.raises(BadDice):
        parse(text)


PIECES = (
    "d d6 2d6 4dF d66 1 0 3 10 % + - * / x ( ) [ ] ! kh kl dl ro rr e min max cs >= < = # in xo"
)


@settings(max_examples=1500)
@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=7), st.randoms())
def test_whatever_is_accepted_rolls_and_reads_back_the_same(pieces, random):
    try:
        expression = parse("2d6" + "".join(pieces))
    except BadDice:
        return
    assert parse(str(expression)).term == expression.term
    assert abs(roll(expression, lambda sides: random.randint(1, sides), 100).value) < 2**53
