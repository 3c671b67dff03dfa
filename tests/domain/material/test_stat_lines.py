import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook.domain.errors import Invalid, Rejection, TooLarge
from rollbook.domain.material.stat_lines import Attack, StatLine, read_stat_line
from rollbook.domain.state import Damage, Dice


def d(count, sides, bonus=0):
    return Damage(Dice(count, sides), bonus)


@pytest.mark.parametrize(
    "line",
    [
        "Fen Cat: AC 6; HD 3+1; #AT 2 claws/1 bite; D 1-3/1-3/2-8; Save F2; ML 9; NA 1-4",
        "Fen Cat (1-4): AC 6, HD 3 + 1, #AT 3 (2 claws, bite), DG 1d3/1d3/2d4, SV F2, ML 9",
        "1d4 Fen Cat (AL N, MV 120’ (40’), AC 13, HD 3+1, Att 2 claws, bite, D 1–3/2–8, "
        "Save: Fighter 2, ML 9)",
        "**Fen Cat**\nIt hunts by night.\n**AC** 6 [13], **HD** 3+1*, **Att** 2 × claws (1d3), "
        "1 × bite (2d4 + disease), **SV** D12 W13 P14 B15 S16 (2), **ML** 9, **NA** 1d4 (2d6)",
        "Fen Cat: HD 3+1; AC 13[6]; Atk 2 claws (1d3) and bite (2d4, save at -2) or roar; "
        "Move 12; Save 16; Morale 9; #App 1d4; Special: AC 2 when hidden.",
        "Fen Cat\r\nArmor Class:\t6\r\nHit Dice:\t3+1\r\nNo. of Attacks:\t2 claws/1 bite\r\n"
        "Damage:\t1d3/1d3/2d4\r\nNo. Appearing:\t0 (1d4)\r\nSave As:\tFighter: 2\r\nMorale:\t9",
        "Fen Cat ac6 hd3+1 att claws x2 (1d3), bite (2d4) sv f2 ml9 na 1d4",
    ],
)
def test_every_house_style_gives_the_same_monster(line):
    assert read_stat_line(line) == StatLine(
        name="Fen Cat",
        hit_dice=3,
        hp_dice=d(3, 8, 1),
        ac=13,
        attacks=(Attack("claws", 2, d(1, 3)), Attack("bite", 1, d(2, 4))),
        save=16,
        morale=9,
        appearing="1d4",
    )


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("HD ½", {"hit_dice": 0, "hp_dice": d(1, 4)}),
        ("HD 1/2 (2hp)", {"hit_dice": 0, "hp_dice": d(1, 4), "hp": (2,)}),
        ("HD 1-4 hp", {"hit_dice": 0, "hp_dice": d(1, 4)}),
        ("HD 1d4hp", {"hit_dice": 0, "hp_dice": d(1, 4), "hp": ()}),
        ("HD 1 hp", {"hit_dice": 0, "hp_dice": d(0, 8, 1)}),
        ("HD 1−1", {"hit_dice": 1, "hp_dice": d(1, 8, -1)}),
        ("HD 2, hp 9, 7, 12", {"hit_dice": 2, "hp": (9, 7, 12)}),
        ("hp 14 each", {"hit_dice": 3, "hp": (14,)}),
        ("HD 1, AC -2", {"ac": 21}),
        ("HD 1, AC 9", {"ac": 10}),
        ("HD 1, AC 6 (4)", {"ac": 13}),
        ("HD 1, AC 14 (11)", {"ac": 14}),
        ("HD 1, AAC 8", {"ac": 8}),
        ("HD 1, Armour as chain and shield", {"ac": 15}),
        ("HD 1, THAC0 17", {"attack_bonus": 2}),
        ("HD 1, THAC0 20 [-1]", {"attack_bonus": -1}),
        (
            "HD 1, Atk +3 axe (1d8+1)",
            {"attack_bonus": 3, "attacks": (Attack("axe", 1, d(1, 8, 1)),)},
        ),
        ("HD 1, #AT 2, D 2-7", {"attacks": (Attack("attack", 2, d(1, 6, 1)),)}),
        ("HD 1, #AT 1, D by weapon", {"attacks": (Attack("attack", 1, d(1, 6)),)}),
        ("HD 1, #AT 1 bite, D 1", {"attacks": (Attack("bite", 1, d(0, 6, 1)),)}),
        ("HD 1, Att 1 × gaze (petrifies)", {"attacks": (Attack("gaze", 1, None),)}),
        ("HD 1, #AT 1 hug, D special", {"attacks": (Attack("hug", 1, None),)}),
        ("AC 12, HP 5, LV 2", {"hit_dice": 2}),
        ("AC 7, 2+1 Hit Dice, 9hp", {"hit_dice": 2, "hp_dice": d(2, 8, 1), "hp": (9,)}),
        ("1 HD, 12 AC, 1d8 damage", {"ac": 12, "attacks": (Attack("attack", 1, d(1, 8)),)}),
        (
            "HD 2, 2 claws (1d3), bite 1d8",
            {"attacks": (Attack("claws", 2, d(1, 3)), Attack("bite", 1, d(1, 8)))},
        ),
        ("HD 1, NA 1d4, Lair 2d6", {"attacks": ()}),
        ("HD 1, Save NM", {"save": 18}),
        ("HD 1, SV 12/13/14/15/16", {"save": 16}),
        ("HD 1, Save D4", {"save": 10}),
        ("HD 1, Save T1", {"save": 15}),
        ("HD 1, Save MU6", {"save": 12}),
    ],
)
def test_each_field_is_read_as_books_print_it(fields, expected):
    monster = read_stat_line(f"Animated Armour: {fields}, ML 7")
    assert monster.name == "Animated Armour"
    assert {field: getattr(monster, field) for field in expected} == expected


@pytest.mark.parametrize(
    ("heading", "name", "appearing"),
    [("Level 3 Thief", "Level 3 Thief", None), ("Two rats", "rats", "2"), ("Rat ×4", "Rat", "4")],
)
def test_a_number_by_the_name_is_how_many_appear(heading, name, appearing):
    monster = read_stat_line(f"{heading}: AC 7, HD 1")
    assert (monster.name, monster.appearing) == (name, appearing)


@pytest.mark.parametrize("text", ["Zombie (2)", "Zombie HD 2", "Al the Attack Dog", "", "Mor"])
def test_a_name_is_no_stat_line(text):
    assert read_stat_line(text) is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("AC 6, HD 1", "name first"),
        ("Orc: AC 6, ML 8", "no hit dice"),
        ("Orc: AC 6, HD lots", "hit dice 'lots'"),
        ("Orc: AC tough, HD 1", "AC 'tough'"),
        ("Hydra: AC 5, HD 5-12", "a range"),
        ("Orc: AC 6, HD 101", "up to 100"),
        ("Orc: AC 6, HD 1, ML 14", "2 to 12"),
        ("Orc: AC 6, HD 1, #AT 900, D 1d6", "at most 20"),
        ("Orc: AC 6, HD 1, D 1d0", "Cannot roll"),
        ("Orc: AC 6, HD 1\nElf: AC 5, HD 1", "one monster at a time"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(line, cause):
    with pytest.raises(Invalid, match=cause):
        read_stat_line(line)


def test_a_stat_line_has_a_limit():
    with pytest.raises(TooLarge):
        read_stat_line("Orc: AC 6, HD 1, " + "x" * 2_000)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"0129d-+/(),x ½", " hp ", " #AT ", " D ", " SV ", " NA ", " or "]))
)
def test_any_text_is_read_or_refused(pieces):
    try:
        monster = read_stat_line("Orc AC 6 HD 1" + "".join(pieces))
    except Rejection:
        return
    assert monster.name == "Orc"
    assert all(attack.count > 0 for attack in monster.attacks)
