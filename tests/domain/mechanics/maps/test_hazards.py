import pytest

from rollbook.domain.kernel.command_events import Thrown
from rollbook.domain.material.shipped import shipped
from rollbook.domain.mechanics.maps.monsters_in_text import bands_in
from rollbook.domain.mechanics.maps.random_tables import TableRolled
from support.delve import the
from support.dungeons import Expedition, dungeon, told

SETBACK, LOCALITY, PERCEPT = 1, 4, 5
WANDERERS = {
    "name": "Wanderers",
    "dice": "1d2",
    "rows": [
        {"low": 1, "text": "1d4 zombies (2), groaning", "sign": "A stench"},
        {"low": 2, "text": "The roof creaks and dust falls"},
    ],
}


def hazard(trip, *faces):
    return trip.play("take_turn", faces, kind="dungeon")


@pytest.fixture
def zoned():
    zones = [{"name": "Tombs", "encounters": "Wanderers"}]
    material = dungeon(("Hall", "Yard"), Hall={"zone": "Tombs"})
    return Expedition(material, zones=zones, tables=[WANDERERS])


@pytest.mark.rules("hazard.encounter")
class TestEncounters:
    def test_a_setback_rolls_the_zones_table_and_one_tap_brings_it_on(self, zoned):
        hazard(zoned, SETBACK, 1, 3)
        assert zoned.labels("ref", "answer")[0] == "Bring on 3 × Zombie (2)"
        assert "ombie" not in zoned.heard() + str(zoned.offers("p1"))
        dice = [event for event in zoned.answer("fight") if isinstance(event, Thrown)]
        assert [event.public for event in dice] == [False]
        assert (len(zoned.foes), zoned.state.dungeon.encounters) == (3, {})
        assert "(2)" not in zoned.heard()

    def test_a_row_that_is_no_monster_is_told(self, zoned):
        hazard(zoned, SETBACK, 2)
        assert "The roof creaks" in told(zoned.answer("tell"))

    def test_what_a_percept_foretells_comes_true_even_in_another_zone(self, zoned):
        hazard(zoned, PERCEPT, 1, 2)
        assert "A stench" in told(zoned.answer("tell"))
        hazard(zoned, PERCEPT)
        zoned.answer("hint")
        assert "ombie" not in zoned.heard()
        zoned.step("opening")
        hazard(zoned, SETBACK)
        zoned.answer("fight")
        assert len(zoned.foes) == 2

    def test_what_was_foretold_to_scouts_comes_true_after_they_rejoin(self, zoned):
        zoned.bandit()
        zoned.play("split_party", characters=["Tam"], name="Scouts")
        zoned.play("take_turn", [PERCEPT, 1, 2], kind="dungeon", group="Scouts")
        zoned.play("merge_party", group="Scouts", into="party")
        hazard(zoned, SETBACK)
        zoned.answer("fight")
        assert (len(zoned.foes), zoned.state.dungeon.encounters) == (2, {})

    def test_an_encounter_brought_on_by_hand_does_not_come_again(self, zoned):
        hazard(zoned, SETBACK, 1, 3)
        zoned.play("spawn", monster="Zombie (2)")
        zoned.play("end_fight")
        assert the(TableRolled, hazard(zoned, SETBACK, 2)).total == 2

    def test_with_no_table_only_the_hazard_die_is_rolled_and_ours_is_offered(self, delve):
        hazard(delve, SETBACK)
        delve.answer("roll:dungeon", [3, 4, 1, 1])
        delve.answer("fight")
        assert [foe.name[:10] for foe in delve.state.combat.foes.values()] == ["Cellar Rat"] * 2

    def test_a_sign_in_the_referees_own_words_is_recalled_at_the_next_setback(self):
        trip = Expedition(dungeon(Hall={}))
        hazard(trip, PERCEPT)
        trip.answer(None, text="Wet pawprints")
        hazard(trip, SETBACK)
        assert trip.labels("ref", "answer")[0].endswith("Wet pawprints")

    def test_a_table_may_serve_a_game_with_no_map_until_it_is_put_away(self, delve):
        delve.play("load_material", material={"name": "W", "tables": [WANDERERS]}, encounters=True)
        hazard(delve, SETBACK, 2)
        delve.answer("told")
        delve.play("remove_table", table="Wanderers")
        assert not any(isinstance(event, TableRolled) for event in hazard(delve, SETBACK))

    def test_a_file_of_tables_alone_may_name_the_one_for_encounters(self, delve):
        tables = [{"name": "Moods", "rows": ["sad", "glad"]}, WANDERERS]
        material = {"name": "W", "encounters": "wanderers", "tables": tables}
        delve.play("load_material", material=material)
        assert the(TableRolled, hazard(delve, SETBACK, 2)).table == "Wanderers"

    @pytest.mark.parametrize(("kind", "faces"), [("wilderness", [1, 1]), ("haven", [1])])
    def test_a_dungeons_table_is_not_rolled_in_the_wilds_or_in_town(self, zoned, kind, faces):
        zoned.play("take_turn", faces, kind=kind)
        zoned.answer("encounter")
        assert zoned.labels("ref", "answer")[0] == f"Roll on {kind.title()} encounters"

    def test_a_waived_setback_leaves_its_foretold_encounter_to_come(self, zoned):
        hazard(zoned, PERCEPT, 1, 2)
        hazard(zoned, SETBACK)
        zoned.play("waive_hazard")
        hazard(zoned, SETBACK)
        assert zoned.labels("ref", "answer")[0] == "Bring on 2 × Zombie (2)"

    def test_the_referee_gives_a_zone_its_table(self, zoned):
        zoned.play("edit_area", area="Hall", zone="Cellars")
        zoned.play("set_encounters", zone="cellars", table="Wanderers")
        assert the(TableRolled, hazard(zoned, SETBACK, 2)).table == "Wanderers"


@pytest.mark.parametrize("name", ["starter", "encounters"])
def test_a_shipped_row_brings_on_just_the_monster_that_it_counts(name):
    for table in shipped(name).tables:
        for row in table.rows if "encounters" in table.name else ():
            assert row.sign
            if row.text[0].isdigit():
                monster = row.text.split(",")[0].split(" ", 1)[1]
                assert [band.monster for band in bands_in(f"2 {row.text.split(' ', 1)[1]}")] == [
                    monster
                ]


@pytest.mark.rules("hazard.locality")
class TestLocality:
    @pytest.mark.parametrize(
        ("face", "change"),
        [*enumerate(["obstruction", "door", "door", "water", "water", "secret"], 1)],
    )
    def test_t32_the_die_suggests_a_change_and_the_referee_decides(self, delve, face, change):
        hazard(delve, LOCALITY, face)
        assert (delve.prompt.options[0].id, delve.prompt.seat) == (change, "ref")

    @pytest.mark.parametrize(
        ("kind", "face", "label", "state"),
        [
            ("open", 1, "The door is blocked", "blocked"),
            ("open", 2, "The door slams and sticks", "stuck"),
            ("locked", 3, "The door opens", "open"),
            ("secret", 6, "The door shows", "closed"),
        ],
    )
    def test_one_tap_makes_the_suggested_change_on_the_map(self, kind, face, label, state):
        trip = Expedition(dungeon(("Hall", "Crypt", {"kind": kind, "name": "door"})))
        hazard(trip, LOCALITY, face)
        offer = next(each for each in trip.offers("ref")["moves"] if each["move"] == "answer")
        assert offer["label"] == label
        trip.play("answer", **offer["args"])
        assert [each.state for each in trip.players_map.passages.values()] == [state]

    def test_the_question_does_not_follow_the_party_out_of_the_room(self):
        trip = Expedition(dungeon(("Hall", "Crypt")))
        hazard(trip, LOCALITY, 2)
        assert trip.prompt.step == "hazard.locality"
        trip.play("place_party", area="Crypt")
        assert "hazard.locality" not in [each.step for each in trip.state.prompts.values()]

    def test_features_move_and_are_heard_of_only_where_the_party_is(self):
        sluice = {"name": "Sluice", "states": ["shut", "open"]}
        fuse = {"name": "Fuse", "countdown": 2, "then": "Bang"}
        trip = Expedition(
            dungeon(("Hall", "Weir"), Hall={"features": [fuse]}, Weir={"features": [sluice]})
        )
        for label in (
            "In Weir (not yet visited), switch “Sluice” to: open",
            "Here, count “Fuse” down to 1. At 0: Bang",
            "Here, set off “Fuse”: Bang",
        ):
            assert "Fuse" not in trip.heard()
            hazard(trip, LOCALITY, 4)
            [offer] = [
                each
                for each in trip.offers("ref")["moves"]
                if each["label"] == label and each["move"] == "answer"
            ]
            trip.play("answer", **offer["args"])
        assert trip["Weir"].features[0].states == ("open", "shut")
        assert "Fuse: Bang" in trip.heard()
        assert not any(word in trip.heard() for word in ("Weir", "Sluice", trip["Weir"].id))
