"""Tables, keys and monsters in the layouts that books, blogs and Foundry's game systems use."""

import json
from itertools import product

import pytest

from rollbook.domain.errors import Invalid, TooLarge
from rollbook.server.importers.formats import read


def tables(text, name=""):
    reading = read(text, name)
    assert reading.warnings == []
    return {
        table.name: (table.dice, [(row.low, row.high, row.text) for row in table.rows])
        for table in reading.material.tables
    }


MOOR = {
    "Moor (Day)": ("1d4", [(1, 1, "2d4 drovers"), (2, 3, "A pedlar"), (4, 4, "Crows")]),
    "Moor (Night)": ("1d4", [(1, 1, "Wolves"), (2, 3, "A wight"), (4, 4, "Nothing")]),
}


@pytest.mark.parametrize("mark", [",", ";", "\t", " | ", "    "])
def test_day_and_night_are_two_tables(mark):
    text = "Moor\nd4,Day,Night\n1,2d4 drovers,Wolves\n2-3,A pedlar,A wight\n4,Crows,—"
    assert tables(text.replace(",", mark)) == MOOR


def test_a_count_goes_with_the_result_to_its_left():
    text = "d4,Day,No.,Night,No.\n1,drovers,2d4,Wolves,\n2-3,A pedlar,,A wight,\n4,Crows,,,"
    assert tables(text, "Moor.csv") == MOOR


def test_each_level_may_have_its_own_column_of_rolls():
    text = "Monster,Level 1,Level 2\nRats,01-40,—\nOrcs,41-00,01-60\nOgre,-,61-00"
    assert tables(text, "Pit.csv") == {
        "Pit (Level 1)": ("1d100", [(1, 40, "Rats"), (41, 100, "Orcs")]),
        "Pit (Level 2)": ("1d100", [(1, 60, "Orcs"), (61, 100, "Ogre")]),
    }


@pytest.mark.parametrize(("tens", "units"), [(4, 4), (4, 6), (8, 8)])
@pytest.mark.parametrize("row", ["{0}{1} {2}", "{0}-{1} {2}", "{0}\t{1}\t{2}", None])
@pytest.mark.parametrize("headed", [True, False])
def test_any_two_dice_may_be_read_as_tens_and_units(tens, units, row, headed):
    firsts, seconds = range(1, tens + 1), range(1, units + 1)
    texts = {(a, b): f"Omen {' abcdefgh'[a]}{' abcdefgh'[b]}" for a, b in product(firsts, seconds)}
    if row:
        lines = [row.format(*pair, text) for pair, text in texts.items()]
    else:
        square = [["", *seconds], *([a, *(texts[a, b] for b in seconds)] for a in firsts)]
        lines = ["\t".join(map(str, cells)) for cells in square]
    [found] = tables("\n".join([f"d{tens}{units} Omens"] * headed + lines)).values()
    rows = [(10 * a + b, 10 * a + b, text) for (a, b), text in texts.items()]
    assert found == (f"1d{tens}*10+1d{units}", rows)


def test_forty_four_rows_in_a_run_are_for_one_die():
    text = "d44 Omens\n" + "\n".join(f"{number} Crows" for number in range(1, 45))
    assert tables(text)["Omens"][0] == "1d44"


@pytest.mark.parametrize(
    "text",
    [
        "1\ufe0f\u20e3 Rats\n2\ufe0f\u20e3 Bats\n3\ufe0f\u20e3 Cats\n4\ufe0f\u20e3 Owls",
        "1 ...... Rats\n2 . . . . Bats\n3……Cats\n4 ........ Owls",
        "a) Rats\nb) Bats\nc) Cats\nd) Owls",
        "Roll d4: 1 Rats; 2 Bats; 3 Cats; 4 Owls",
        "d4: 1 = Rats, 2 = Bats, 3 = Cats, 4 = Owls",
        "| d4 | 1 | 2 | 3 | 4 |\n|-|-|-|-|-|\n| Vermin | Rats | Bats | Cats | Owls |",
    ],
)
def test_the_numbering_is_no_part_of_a_result(text):
    rows = [(n, n, each) for n, each in enumerate(["Rats", "Bats", "Cats", "Owls"], 1)]
    assert list(tables(text).values()) == [("1d4", rows)]


def test_a_table_across_the_page_may_have_remarks_above_it():
    text = "# Date: today\n# Source: my notebook\nd3,1,2,3\nWeather,Rain,Fog,Sun"
    assert texts(text, "Sky.csv") == {"Sky": ["Rain", "Fog", "Sun"]}


def test_a_terminals_colours_are_left_out():
    found = tables("\x1b[1m1\x1b[0m Rats\n\x1b[1m2\x1b[0m Bats")
    assert list(found.values()) == [("1d2", [(1, 1, "Rats"), (2, 2, "Bats")])]


def test_a_modified_roll_may_be_below_zero():
    assert tables("Reaction (2d6+CHA)\n-1 or less Attack\n0-9 Unsure\n10+ Friendly") == {
        "Reaction": ("2d6", [(-1, -1, "Attack"), (0, 9, "Unsure"), (10, 12, "Friendly")])
    }


def test_a_pasted_number_appearing_stays_a_count():
    [(_, rows)] = tables("d2 Monster NA\n1 Newt 1d8\n2 Beetle, Ash 2-8").values()
    assert [text for *_, text in rows] == ["Newt (1d8)", "Beetle, Ash (2-8)"]


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"description": "You are &amp;Reference[Dazed apply=false]."}, "You are Dazed."),
        ({"description": "@UUID[Compendium.game.spells.Item.Slow Tide] hits"}, "Slow Tide hits"),
        ({"description": "A @UUID[Item.xPortableHole001]{pocket pit}"}, "A pocket pit"),
        ({"description": "[[/damage 2d6 fire]], [[/save dex 15]]"}, "2d6 fire damage, dex 15 save"),
        ({"description": "@Damage[2d6[fire]]; @Check[type:will|dc:20]"}, "2d6 fire; will dc 20"),
        ({"description": "[[/gmr 1d4[coins] # why]]{some} coins"}, "[[1d4]] coins"),
        (
            {"name": "Bent coin", "description": "<p>Bent coin, still warm</p>"},
            "Bent coin, still warm",
        ),
        ({"name": "Reeve", "documentUuid": "Compendium.a.stables.Actor.abcdefghijklmnop"}, "Reeve"),
        ({"documentUuid": "Compendium.a.b.Item.abcdefghijklmnop"}, "(an unnamed Item)"),
        ({"name": "Old name", "documentUuid": "RollTable.marsh00000000000"}, "[Marsh]"),
        ({"type": "text", "text": "Marsh", "documentCollection": "RollTable"}, "Marsh"),
        ({"type": "pack", "text": "Marsh", "documentCollection": "game.lists"}, "[Marsh]"),
    ],
)
def test_foundry_markup_becomes_words(result, text):
    marsh = {"_id": "marsh00000000000", "name": "Marsh", "results": [{"description": "Mud"}]}
    found = tables(json.dumps([{"name": "Omens", "results": [result]}, marsh]))
    assert found["Omens"] == ("1d1", [(1, 1, text)])


@pytest.mark.parametrize(
    "ids", [("A", "B", "C"), ("1-1", "1-2", "1-3"), ("1.1", "1.2", "2.1"), ("1", "2", "3")]
)
def test_rooms_may_be_lettered_or_numbered_by_level(ids):
    key = "{0}. Gate. A locked door leads to {1}.\n{1}. Yard. Stairs to {2}.\n{2}. Keep. Bare."
    material = read(key.format(*ids)).material
    assert [(a.id, a.name) for a in material.areas] == [
        *zip(ids, ["Gate", "Yard", "Keep"], strict=True)
    ]
    ways = [(each.start, each.end, each.kind) for each in material.passages]
    assert ways == [(ids[0], ids[1], "locked"), (ids[1], ids[2], "open")]


def test_like_rooms_are_one_area_but_a_rooms_own_table_is_not():
    key = "1. Hall. Doors to 3 and 5.\n2-4. Cells. Hay.\n5. Well.\n6-7. Eels\n6. Pit. Steps to 5."
    material = read(key).material
    assert [area.id for area in material.areas] == ["1", "2-4", "5", "6"]
    assert (material.passages[0].start, material.passages[0].end) == ("1", "2-4")


ROOMS = "1. Gate. A door leads to 2.\n2. Yard. Stairs lead to 3.\n3. Keep. An empty room.\n"


@pytest.mark.parametrize("order", ["{table}\n{rooms}", "{rooms}\n{table}", "{table}{rooms}"])
@pytest.mark.parametrize(
    "table",
    [
        "Wandering Monsters (d4)\n1. 2d4 rats\n2-3. Bats\n4. Ogre\n",
        "## Wandering Monsters\n|d4|Monster|\n|-|-|\n|1|2d4 rats|\n|2-3|Bats|\n|4|Ogre|\n",
    ],
)
def test_a_keys_wandering_monsters_become_its_encounters(order, table):
    reading = read(order.format(table=table, rooms=ROOMS))
    material = reading.material
    assert ([area.notes for area in material.areas][2:], reading.warnings) == (
        ["An empty room."],
        [],
    )
    assert material.encounters == "Wandering Monsters"
    assert [row.text for row in material.tables[0].rows] == ["2d4 rats", "Bats", "Ogre"]


def test_a_deeper_level_has_its_own_wandering_monsters():
    table = "Random Encounters (d2)\n1. {}\n2. Bats\n"
    key = f"Pit\n{table.format('Rats')}{ROOMS}Level 2\n{table.format('Eels')}4. Sump. Stairs to 3."
    material = read(key).material
    assert [area.zone for area in material.areas] == [None, None, None, "Level 2"]
    assert [(zone.name, zone.encounters) for zone in material.zones] == [
        ("Level 2", material.tables[1].name)
    ]


@pytest.mark.parametrize(
    "remark", ["Wandering monsters: none", "Wandering Monsters", "Random encounters on 1d6"]
)
def test_a_remark_on_wandering_monsters_takes_no_rooms(remark):
    material = read(f"Pit\n{remark}\n{ROOMS}", kind="dungeon").material
    assert (len(material.areas), material.tables) == (3, [])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Name,AC,HD,Attacks,Damage\nNewt,7,1,1 bite,1-4\nEel,5,3+1,2 bites,1d6", "a.csv"),
        ("Beasts;\nSize;HD;AC;Att;Name\nS;1;7;bite (1d4);Newt\nL;3+1;5;2 bites (1d6);Eel", "a.csv"),
        ("|Name|AC|HD|Att|\n|-|-|-|-|\n|Newt|7|1|bite (1d4)|\n|Eel|5|3+1|2 bites (1d6)|", ""),
        ("\tNewt\tEel\nAC:\t7\t5\nHit Dice:\t1\t3+1\nAtt:\t1 bite\t2 bites\nDamage:\t1-4\t1-6", ""),
        ("Newt: Armor 12, 1 Hit Die, bite 1d4\nEel: Armor 14, 3+1 Hit Dice, 2 bites 1d6", ""),
    ],
)
def test_monsters_may_come_as_a_table(text, name):
    assert [(each.stats.name, each.summary) for each in read(text, name).monsters] == [
        ("Newt", "Ascending AC 12; HP 1d8; attacks 1 × bite (1d4)"),
        ("Eel", "Ascending AC 14; HP 3d8+1; attacks 2 × bites (1d6)"),
    ]


def texts(text, name=""):
    return {name: [row[2] for row in rows] for name, (_, rows) in tables(text, name).items()}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "Day,Night\nCrows,Owls\nHares,Bats",
            {"Day": ["Crows", "Hares"], "Night": ["Owls", "Bats"]},
        ),
        (
            "d2,Forest,Badlands,Swamp\n1,Elk,Asp,Eel\n2,Owl,Imp,Hag",
            {"Forest": ["Elk", "Owl"], "Badlands": ["Asp", "Imp"], "Swamp": ["Eel", "Hag"]},
        ),
        (
            "d2,Monster,Level 1,Level 2\n1,Orcs,1d4,2d4\n2,Rats,2-8,3-12",
            {"Level 1": ["1d4 Orcs", "2-8 Rats"], "Level 2": ["2d4 Orcs", "3-12 Rats"]},
        ),
    ],
)
def test_variants_need_neither_rolls_nor_only_known_words(text, found):
    assert texts(text, "Moor.csv") == {f"Moor ({name})": rows for name, rows in found.items()}


def test_a_cell_that_spans_rows_belongs_to_each():
    page = """<table><tr><th>d3<th>Monster<th>Mood<tr><td>1<td rowspan=2>Orcs<td>Angry</tr>
    <tr><td>2</td><td rowspan="2">Sleepy</td></tr><tr><td>3</td><td>Rats</td></tr></table>"""
    assert texts(page) == {"Monster": ["Orcs — Angry", "Orcs — Sleepy", "Rats — Sleepy"]}


def test_merged_cells_cannot_blow_a_small_page_up():
    with pytest.raises(TooLarge, match="Merged cells"):
        read(f"<table><tr><td>1<td rowspan=999>{'x' * 900}" + "<tr><td>2" * 999 + "</table>")


def test_a_bearing_names_a_way_from_both_sides():
    key = """1. Hall. An arch in the north-east wall leads to 2. A passage leads to 3.
2. Cell. A bare room.
3. Pit. A locked door leads west to 1."""
    names = [(each.start, each.name, each.back) for each in read(key).material.passages]
    assert names == [("1", "northeast arch", "southwest arch"), ("1", "east door", "west door")]


def test_a_row_may_wrap_at_a_modifier():
    [found] = texts("1 A curse:\n-1 to hit\n2 Bats\n3 Cats\n4 Owls").values()
    assert found == ["A curse: -1 to hit", "Bats", "Cats", "Owls"]


@pytest.mark.parametrize(
    "way",
    ["area\n2. It is cold.", "the Great Hall.", "the Great Hall (2).", "Great Hall (area 2)."],
)
def test_a_way_may_name_its_room_or_wrap_before_its_number(way):
    key = f"1. Gate. Steps end in a locked door, which leads to {way}\n2. GREAT HALL. A room.\n"
    material = read(key).material
    assert [area.name for area in material.areas] == ["Gate", "Great hall"]
    assert material.passages[0].name == "door"
    assert [(each.start, each.end, each.kind) for each in material.passages] == [
        ("1", "2", "locked")
    ]


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        ("Imp AC6 HD1 #AT2 D1d4 ML7", "2 × attack (1d4)"),
        ("Imp AC6 HD1 #AT2 D2-8 ML7", "2 × attack (2d4)"),
        ("Shade: AC 5, HD 3, #AT 1 touch, D energy drain, ML 12", "1 × touch"),
    ],
)
def test_a_bare_d_is_the_damage(line, attacks):
    assert f"; attacks {attacks}; " in read(line).monsters[0].summary


def test_a_monsters_figure_that_became_a_date_is_refused():
    with pytest.raises(Invalid, match=r"Line 3: '8-Feb', under 'Damage', looks like a range"):
        read("Name,AC,HD,Damage\nImp,6,1/4,1-6\nNewt,7,2,8-Feb", "a.csv")
