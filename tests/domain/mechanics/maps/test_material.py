import re
import tomllib

import pytest

from rollbook.domain.content.loading import content_of
from rollbook.domain.errors import Forbidden, Invalid
from rollbook.domain.games import PRESETS
from rollbook.domain.kernel.command_events import Thrown
from rollbook.domain.material import Material
from rollbook.domain.mechanics.maps.lookup import outward
from support.delve import Delve
from support.dungeons import Expedition, dungeon, grid
from support.processes import ROOT

HALL = {"id": 1, "name": "Hall"}
TABLE = {"name": "T", "rows": ["a", "b"]}


@pytest.mark.parametrize(
    ("material", "fault"),
    [
        ({}, "no areas and no tables"),
        ({"areas": [HALL, HALL]}, "2 areas have the id '1'"),
        ({"areas": [HALL], "start": 2}, "start names the area '2', which is not listed"),
        ({"areas": [HALL], "passages": [{"from": 1, "to": 9}]}, "passage 1 leads to the area '9'"),
        ({"areas": [HALL], "passages": [{"from": 1, "to": 1}]}, "to itself"),
        ({"areas": [{**HALL, "zone": "Deep"}]}, "lies in the zone 'Deep'"),
        ({"areas": [HALL], "encounters": "Rats"}, "names the table 'rats'"),
        ({"areas": [{**HALL, "shape": [[0, 0, 0, 2]]}]}, "at least 1 by 1"),
        (
            {"areas": [{**HALL, "foes": [{"monster": "Rat", "count": "lots"}]}]},
            "number 1, count",
        ),
        ({"areas": [{**HALL, "features": [{"name": "Lever"}]}]}, "two or more states"),
        ({"tables": [TABLE, {**TABLE, "name": "t"}]}, "2 tables are called 't'"),
        ({"tables": [{**TABLE, "dice": "101d6"}]}, "at most 100 dice"),
        (
            {"tables": [{**TABLE, "dice": "d6", "rows": [{"low": 3, "high": 2, "text": ""}]}]},
            "below low",
        ),
    ],
)
def test_faulty_material_is_refused_with_its_cause(delve, material, fault):
    with pytest.raises(Invalid, match=re.escape(fault)):
        delve.play("load_material", material={"name": "Faulty", **material})


def test_material_is_one_event_that_only_the_referee_may_make_or_read(delve):
    events = delve.play("load_material", material=grid(30))
    assert [event.public for event in events] == [False, False]
    assert (len(delve.state.dungeon.areas), delve.folds.public.dungeon.areas) == (30, {})
    with pytest.raises(Forbidden):
        delve.play("load_material", by="p1", material=grid(30))


def test_the_referee_is_offered_the_start_of_each_dungeon_on_a_level_of_its_own():
    trip = Expedition(dungeon(Hall={}))
    trip.play("load_material", material={**dungeon(("Crypt", "Gate")), "start": "Gate"})
    assert trip.labels("ref", "place_party")[0] == "Start at Gate"
    assert [trip[name].level for name in ("Hall", "Gate")] == ["Test dungeon", "Test dungeon 2"]


def test_the_starter_dungeon_is_offered_to_a_new_table_and_all_of_it_can_be_reached(delve):
    [offer] = [each for each in delve.offers("ref")["moves"] if each["move"] == "load_starter"]
    delve.play("load_starter", **offer["args"])
    held = delve.state.dungeon
    assert [area.name for area in delve.folds.public.dungeon.areas.values()] == ["Gate yard"]
    assert len(list(outward(delve.state, [delve["Gate yard"]]))) == len(held.areas)
    assert len({zone.encounters for zone in held.zones.values()} & set(held.tables)) == 3
    assert not any(each["move"] == "load_starter" for each in delve.offers("ref")["moves"])


def test_the_manuals_example_loads():
    manual = (ROOT / "docs/dungeons.md").read_text()
    [example] = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    written = tomllib.loads(example)
    assert Material.model_validate(written).tables[1].dice == "1d3"
    assert Expedition(written).exits == ["east door", "stair to the surface"]


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_the_starter_dungeons_foes_are_the_bestiarys_and_come_on_with_no_open_die(preset):
    delve = Delve(preset)
    delve.play("load_starter")
    bestiary = {monster.name for monster in content_of(delve.state).monsters.values()}
    for area in delve.state.dungeon.areas.values():
        assert {band.monster for band in area.foes} <= bestiary
    delve.play("place_party", area="Kobold camp")
    events = delve.answer("fight")
    assert len(delve.state.combat.foes) == 4
    assert not any(event.public for event in events if isinstance(event, Thrown))
