"""The house rules in examples/, and the manual's guide, are played."""

import re
from fractions import Fraction

import pytest

from rollbook.domain.games import PRESETS
from rollbook.server.importers.documents import check_house_rules, read_toml
from support.procedures import a_haven_turn, dismiss_questions, table_with, told
from support.processes import ROOT
from support.random_play import check_export


def example(name):
    return (ROOT / "examples" / f"{name}.toml").read_text()


@pytest.mark.parametrize("name", ["stress", "factions", "scars"])
def test_each_is_imported_as_house_rules(name):
    assert read_toml(example(name), name).kind == "house_rules"
    check_house_rules(example(name), None)


@pytest.mark.parametrize("preset", PRESETS)
def test_stress_builds_until_something_snaps_and_a_night_out_mends_it(preset):
    delve = table_with(example("stress"), preset, coins=100)
    delve.play("steel_yourself", [1, 2], by="p1")
    assert delve.odds("steel_yourself", by="p1")["It gets to you"] == Fraction(10, 36)
    delve.play("steel_yourself", [2, 3], by="p1")
    assert "Something snaps" in told(delve.play("steel_yourself", [3, 4, 1], by="p1"))
    assert (delve["Ash"].tracks["stress"], "shaken" in delve["Ash"].conditions) == (3, True)
    a_haven_turn(delve)
    delve.play("carouse", [6, 5, 1, 1], by="p1")
    ash = delve["Ash"]
    assert (ash.tracks["stress"], ash.coins, "shaken" in ash.conditions) == (0, 2, False)
    check_export(delve)


def test_the_cult_finishes_its_ritual_as_the_months_go_by():
    delve = table_with(example("factions"))
    for _ in range(3):
        a_haven_turn(delve)
    delve.play("foil_the_cult", [1, 1], by="p1")
    a_haven_turn(delve, 2)
    assert delve.state.table.tracks == {"day": 0, "month": 2}
    assert (delve.party.tracks, delve.line("Ash", "Ritual").value) == ({"notoriety": 2}, "2 of 4")
    for faces in ([6, 6], [6, 6], [3, 3, 2, 1]):
        delve.play("skip_ahead", faces)
    assert delve.state.table.tracks == {"day": 2, "month": 3}
    assert "famine" in delve.party.conditions
    assert not [e for e in delve.log if e.public and re.search("ritual|Choir|brine", str(e), re.I)]
    check_export(delve)


def test_scars_teach_those_who_live_through_peril():
    delve = table_with(example("scars"), "hexagram")
    events = delve.play("harm", [3, 7, 4], target="Ash", amount=3)
    assert "to the legs" in told(events)
    assert "Peril for Ash, 1d8 = 7: It will leave a scar" in told(events)
    delve.play("harm", [2, 7, 3], target="Ash", amount=1)
    delve.play("harm", [2, 8], target="Ash", amount=1)
    assert delve["Ash"].tracks == {"experience": 2, "resolve": 1}
    dismiss_questions(delve)
    delve.play("grit_your_teeth", [2], by="p1")
    ash = delve["Ash"]
    assert (ash.tracks["resolve"], ash.marked["legs"], ash.conditions) == (0, 0, {})
    a_haven_turn(delve)
    assert delve.odds("tell_the_tale", by="p1")["It becomes a song"] == Fraction(5, 36)
    check_export(delve)


def test_the_guides_file_passes_the_guides_test(tmp_path, monkeypatch):
    blocks = dict(
        re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/procedures.md").read_text(), re.S)
    )
    (tmp_path / "carousing.toml").write_text(blocks["toml"])
    monkeypatch.chdir(tmp_path)
    exec(blocks["python"], guide := {})
    guide["test_a_bad_night"]()
