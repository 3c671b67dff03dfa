"""Files that hold several things at once, and those that are easily taken for something else."""

from pathlib import Path

import pytest

from rollbook.domain.errors import Invalid
from rollbook.domain.mechanics.maps.monsters_in_text import bands_in, listed
from rollbook.domain.state.dungeon import Band
from rollbook.server.importers.formats import read
from support.delve import Delve

MISREAD = Path(__file__).parent / "misread"
WEIR = (Path(__file__).parent / "files/weir.md").read_text("utf-8")


def case(name):
    return read((MISREAD / name).read_bytes(), name)


def rows(reading):
    return {
        (table.name, table.dice): [(row.low, row.high, row.text) for row in table.rows]
        for table in reading.material.tables
    }


def foes(material):
    return [(area.id, each.count, each.monster) for area in material.areas for each in area.foes]


def ways(material):
    return [(each.start, each.end, each.kind, each.name) for each in material.passages]


def test_one_file_gives_a_key_monsters_and_tables():
    reading = read(WEIR)
    weir = reading.material
    assert [(area.id, area.name) for area in weir.areas] == [
        ("Entrance", "The Towpath"),
        ("1", "Boot Room"),
        ("2", "Wheel Pit"),
        ("3", "Eel Loft"),
    ]
    assert ways(weir) == [
        ("Entrance", "1", "open", "steps"),
        ("1", "2", "stuck", "west door"),
        ("2", "3", "locked", "door"),
    ]
    assert foes(weir) == [("2", "2", "Weir Hag"), ("3", "2d4", "Glass Eel")]
    assert [(each.name, each.hp) for each in weir.monsters] == [
        ("Glass Eel", "3"),
        ("Weir Hag", "7"),
    ]
    assert [(each.name, each.dice) for each in weir.tables] == [
        ("Rumours", "1d4"),
        ("Random Encounters", "1d2"),
    ]
    assert weir.encounters == "Random Encounters"
    assert weir.areas[1].description == "It smells of _tar_."
    assert weir.areas[1].notes == (
        "A row of **boots** stands by the wall.\n\n- **Boots**: Wet.\n\n  - One holds a key."
        "\n\n- A way leads to area 2 through the stuck west door."
    )
    assert (
        weir.notes == "The eels have stopped.\n\nRandom Encounters: Roll when the wheel stops."
        "\n\n## Rewards\n\nThe keeper pays 40 gp."
    )
    assert reading.warnings == [
        "Line 59: 'Rewards' is no room, table or monster, and is kept as text",
        "Check these, placed because the room names them: Glass Eel in 3",
    ]


def test_all_of_it_loads_in_one_move_and_its_monsters_come_with_their_figures():
    delve = Delve()
    delve.knight()
    delve.play("load_material", material=read(WEIR).material.model_dump(mode="json"))
    pit = next(area for area in delve.state.dungeon.areas.values() if area.name == "Wheel Pit")
    delve.play("place_party", area=pit.id)
    delve.play("bring_on")
    assert [(foe.kind, foe.hp) for foe in delve.state.combat.foes.values()] == [("Weir Hag", 7)] * 2
    assert len(delve.state.dungeon.tables) == 2


def test_a_bestiary_and_its_tables_load_together():
    text = "## Omens (d2)\n1. Crows\n2. Fog\n\n## Newt\nAC 12, HD 1, ML 7\n\nIt is wet."
    reading = read(text)
    assert (reading.kind, [each.name for each in reading.material.monsters]) == (
        "monsters",
        ["Newt"],
    )
    assert rows(reading) == {("Omens", "1d2"): [(1, 1, "Crows"), (2, 2, "Fog")]}


def test_each_band_of_a_room_is_placed_with_its_own_hit_points():
    placed = foes(case("key-with-several-stat-lines.txt").material)
    assert [each[:2] for each in placed] == [("2", "1"), ("2", "3")]
    assert [
        (each.stats.name, each.stats.hp) for _, _, it in placed for each in read(it).monsters
    ] == [
        ("Vat Foreman", (11,)),
        ("Scrapers", (4, 3, 5)),
    ]


@pytest.mark.parametrize(
    ("room", "label"),
    [
        ("There are 3 kobold guards here (AC 7, HD 1).", "3 × kobold guards"),
        ("8 zombies (AC 8, HD 2) shuffle.", "8 × zombies"),
        ("Two ghouls lurk in the dark (AC 6, HD 2).", "2 × ghouls"),
        ("It is damp.\nCave Newt\nAC 12, HD 2, ML 7", "Cave Newt"),
        ("Three newts bask.\n\nNewt\nArmor Class: 12\nHit Dice: 2", "3 × Newt"),
    ],
)
def test_a_room_s_monster_has_its_name_and_is_counted_once(room, label):
    material = read(f"1. Hall. A door leads to 2.\n2. Den. {room}").material
    assert listed(Band(monster, count) for _, count, monster in foes(material)) == label


@pytest.mark.parametrize(
    ("key", "way"),
    [
        ("1. Hall. Go on to area 2 through the west door.\n2. Den.", ("closed", "west door")),
        ("1. Hall. It leads to 2 via a secret door.\n2. Den.", ("secret", "door")),
        (
            "1. Hall. The north door leads to 2.\n2. Den (locked door). Dry.",
            ("locked", "north door"),
        ),
        ("## 1. Hall\nA passage leads to 2.\n## 2. Den (stuck)\nDry.", ("stuck", "passage")),
    ],
)
def test_a_way_keeps_what_follows_its_number_and_what_a_heading_says(key, way):
    assert ways(read(key).material) == [("1", "2", *way)]


def test_an_unnumbered_entrance_is_where_the_party_starts():
    material = read(
        "Pit\nEntrance: A hole in the turf.\n1. Hall. A door leads to 2.\n2. Den."
    ).material
    assert [(area.name, area.notes) for area in material.areas[:2]] == [
        ("Entrance", "A hole in the turf."),
        ("Hall", "A door leads to 2."),
    ]
    assert (material.notes, ways(material)[-1]) == ("", ("Entrance", "1", "open", None))


def test_numbered_headings_with_bullets_are_a_key():
    material = case("key-taken-for-table.md").material
    assert [area.notes for area in material.areas][2:] == [
        "- The keeper, asleep\n\n- 40 gp in a creel"
    ]
    assert "The eels have stopped" in material.notes


def test_a_link_to_a_block_names_the_table_that_has_it():
    assert next(iter(rows(case("obsidian-link-lost.md")).values())) == [
        (1, 3, "[Beasts]"),
        (4, 4, "[Folk]"),
    ]
    assert rows(case("markdown-tables-merged.md")) == {
        ("Catch", "1d6"): [(1, 4, "[Fish]"), (5, 6, "[Junk]")],
        ("Fish", "1d3"): [(1, 1, "perch"), (2, 2, "tench"), (3, 3, "roach")],
        ("Junk", "1d3"): [(1, 1, "boot"), (2, 2, "kettle"), (3, 3, "doll")],
    }


def test_other_dice_and_other_programs_tables_are_read():
    assert case("fate-dice-header.md").material.tables[0].dice == "2dF"
    smells = case("d66-range-of-tens.md")
    [((_, dice), found)] = rows(smells).items()
    assert (dice, smells.warnings, len(found)) == ("1d66", [], 12)
    assert found[-2:] == [(61, 62, "Fish"), (63, 66, "Rain")]
    assert rows(case("other-tools-table-as-lines.txt")) == {
        ("Bog Finds", "1d4"): [(1, 3, "A clog"), (4, 4, "A torc")]
    }
    with pytest.raises(Invalid, match="hex map"):
        case("hex-map-as-table.txt")


def test_donjon_s_monsters_need_no_rating_and_its_total_is_no_item():
    material = case("donjon-foes-not-placed.json").material
    assert foes(material) == [("2", "3", "Sump Crawler")]
    assert [(each.coins, each.items) for each in material.areas[1].treasure] == [(30, [])]


@pytest.mark.parametrize("header", ["Roll Monster No. AC HD Damage\n", ""])
def test_a_row_s_bare_figures_get_their_labels(header):
    reading = read(f"{header}1-5 Cave Newt 1-4 7 2 1-8\n6 Goblin 2-8 6 1-1 1-6")
    assert reading.material.tables[0].rows[1].text == "2-8 Goblin — AC: 6 — HD: 1-1 — Damage: 1-6"
    assert len(reading.warnings) == (not header)
    [band] = bands_in("5 Goblin — AC: 6 — HD: 1-1 — Damage: 1-6")
    [goblin] = read(band.monster).monsters
    assert (band.count, goblin.stats.name, goblin.stats.ac) == ("5", "Goblin", 13)


@pytest.mark.parametrize(
    ("row", "label"),
    [
        ("4 Zombies", "4 × Zombie"),
        ("3 Wolves", "3 × Wolf"),
        ("3 WOLVES", "3 × WOLF"),
        ("2 Lizard Men", "2 × Lizard Man"),
        ("5 kobold guards here", "5 × Kobold guard"),
        ("Nothing", ""),
        ("No encounter", ""),
        ("Roll twice", ""),
        ("Re-roll", ""),
        ("Noble", "Noble"),
    ],
)
def test_a_row_names_only_monsters(row, label):
    assert listed(bands_in(row)) == label


@pytest.mark.parametrize(
    "text",
    [
        "The valley has been quiet for a hundred years, and\nnobody now living recalls why the\n"
        "bridge was thrown down.",
        "server {\n  listen 80;\n  root /srv;\n}",
        "title: Notes\nlayout: page\ntags: none",
        "1066. Hastings\n1215. The charter\n1348. Plague\n1415. Agincourt\n1588. The fleet",
        "# Notes\n\n## Monday\nWe met.\n\n## Tuesday\nWe did not.",
        "Just one line",
    ],
)
def test_what_is_not_understood_is_kept_as_text_and_is_a_table_only_when_asked(text):
    reading = read(text)
    assert (reading.kind, reading.text, reading.material) == ("text", text, None)
    assert reading.warnings[0].endswith("is no room, table or monster, and is kept as text")
    if "\n" in text:
        assert read(text, kind="table").kind == "table"


def test_the_prose_between_tables_is_kept_and_named():
    reading = read("# About\nFor the moor.\n# Omens\n1. Crows\n2. Fog")
    assert (reading.text, reading.warnings) == (
        "# About\nFor the moor.",
        ["Line 1: 'About' is no room, table or monster, and is kept as text"],
    )
