import pytest

from rollbook.domain.errors import Forbidden
from rollbook.domain.kernel.command_events import DiceRolled
from rollbook.domain.mechanics.maps.monsters_in_text import bands_in
from rollbook.domain.mechanics.maps.random_tables import LONGEST_RESULT, MOST_DICE, TableRolled
from support.delve import the
from support.dungeons import Expedition, dungeon


def with_tables(*tables):
    return Expedition(dungeon(), tables=list(tables))


def rolled(trip, faces, table="T", **args):
    return the(TableRolled, trip.play("roll_table", faces, table=table, **args))


def rows(*spans):
    return [{"low": low, "high": high, "text": f"{low} to {high}"} for low, high in spans]


@pytest.mark.parametrize(
    ("dice", "spans", "faces", "text"),
    [
        ("d66", [(11, 36), (41, 66)], [4, 1], "41 to 66"),
        ("d100", [(1, 95), (96, 100)], [100], "96 to 100"),
        ("2d6+1", [(3, 7), (8, 13)], [3, 4], "8 to 13"),
        ("1d101", [(1, 50), (51, 100)], [101], "51 to 100"),
        ("1d10", [(1, 2), (8, 10)], [4], "1 to 2"),
        ("1d6", [(1, 4), (3, 6)], [3], "1 to 4; 3 to 6"),
    ],
)
def test_a_total_picks_its_rows_or_else_the_nearest(dice, spans, faces, text):
    trip = with_tables({"name": "T", "dice": dice, "rows": rows(*spans)})
    assert rolled(trip, faces).text == text


@pytest.mark.parametrize(
    ("row", "faces", "text"),
    [
        ("2d6 kobolds", [3, 4], "7 kobolds"),
        ("d4+1 rats and 1D6 bats.", [2, 6], "3 rats and 6 bats."),
        ("1d6 x 100 gp", [5], "500 gp"),
        ("2d4×1,000 cp", [1, 2], "3000 cp"),
        ("[[2d4kh1]] days", [1, 3], "3 days"),
        ("Goblins (2d4)", [1, 4], "Goblins (2d4 = 5)"),
        ("2-8 orcs and 1–4 wolves", [1, 4, 2], "5 orcs and 2 wolves"),
        ("Orcs (3-18)", [1, 2, 3], "Orcs (3-18 = 6)"),
        ("1-3 red, 4-6 blue", [], "1-3 red, 4-6 blue"),
        ("A robe: 1 red, 2-6 blue", [], "A robe: 1 red, 2-6 blue"),
        ("9-3 rats", [], "9-3 rats"),
        ("1d6 + 3 bats, 1d4–1 owls", [2, 3], "5 bats, 2 owls"),
        ("Darts: 1d6 points of damage", [], "Darts: 1d6 points of damage"),
        ("Zombie (2)", [], "Zombie (2)"),
        ("A pit, for 2d6 falling damage", [], "A pit, for 2d6 falling damage"),
        ("1d4 Orcs: AC 6, HD 1, Att 1 axe (1d8)", [2], "2 Orcs: AC 6, HD 1, Att 1 axe (1d8)"),
        ("A [colour] door and a [sic] 500d6 sign", [2], "A green door and a [sic] 500d6 sign"),
        ("Room 4d, 1d0 and word20", [], "Room 4d, 1d0 and word20"),
    ],
)
def test_a_row_rolls_its_own_dice_and_the_tables_that_it_names(row, faces, text):
    trip = with_tables(
        {"name": "T", "rows": [row] * 2}, {"name": "Colour", "rows": ["red", "green"]}
    )
    assert rolled(trip, [1, *faces]).text == text


@pytest.mark.parametrize("row", ["[T] and [T]", "[T] 99d6! " * 40, "x" * 9_000 + "[T]"])
def test_a_table_that_never_ends_is_cut_short_and_not_refused(row):
    events = with_tables({"name": "T", "rows": [row] * 2}).play("roll_table", table="T")
    assert len(the(DiceRolled, events).faces) <= MOST_DICE
    assert len(the(TableRolled, events).text) <= LONGEST_RESULT


def test_a_roll_is_hidden_with_its_dice_unless_made_in_the_open():
    trip = with_tables({"name": "T", "rows": ["Gold", "Gold"]})
    assert not any(event.public for event in trip.play("roll_table", table="T"))
    assert all(event.public for event in trip.play("roll_table", table="T", hidden=False))
    assert trip.players_map.tables == {}
    with pytest.raises(Forbidden):
        trip.play("roll_table", by="p1", table="T")


def test_a_second_file_keeps_its_own_tables_and_hides_none_of_the_first():
    def tables(colour):
        return [{"name": "T", "rows": ["[colour]"] * 2}, {"name": "Colour", "rows": [colour] * 2}]

    trip = with_tables(*tables("red"))
    trip.play("load_material", material={"name": "More", "tables": tables("blue")})
    assert [rolled(trip, [1, 1], name).text for name in ("T", "T 2")] == ["red", "blue"]


@pytest.mark.parametrize(
    ("text", "bands"),
    [
        ("7 kobolds", ["7 Kobold"]),
        ("Zombie (2)", ["1 Zombie (2)"]),
        ("3 zombies (2) arguing", ["3 Zombie (2)"]),
        ("Two dire wolves, hungry", ["2 Dire wolf"]),
        ("Goblins (2d4 = 5)", ["5 Goblin"]),
        ("Harpies x3", ["3 Harpy"]),
        ("An ogre with a sack", ["1 Ogre"]),
        ("4 bandits arguing over dice", ["4 Bandit"]),
        ("2 Shambling Mounds", ["2 Shambling Mound"]),
        ("1 Cyclops", ["1 Cyclops"]),
        ("3 x Imp (cr 1, p. 76); easy, 150 xp", ["3 Imp"]),
        ("Mist (cr 3, p. 2) and 2 x Shade (cr 1/2); medium", ["1 Mist", "2 Shade"]),
        ("2 Orcs: AC 6, HD 1", ["2 Orcs: AC 6, HD 1"]),
        ("Orcs (2-8): AC 6, HD 1", ["2d4 Orcs (2-8): AC 6, HD 1"]),
        ("Beetle, Fire (1d8 = 5)", ["5 Fire beetle"]),
        ("A cold wind blows out every torch", []),
        ("The roof creaks", []),
        ("0 rats", []),
        ("", []),
    ],
)
def test_the_monsters_in_a_row_are_found(text, bands):
    assert [f"{band.count} {band.monster}" for band in bands_in(text)] == bands
