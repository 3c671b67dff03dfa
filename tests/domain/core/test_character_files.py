import json
from pathlib import Path

import pytest

from rollbook.domain.core.party.character_files import SAVED, file_of
from rollbook.domain.errors import Rejection
from rollbook.domain.games import REGISTRY
from rollbook.domain.state import Character
from rollbook.projections.sheets import sheet_of
from support.delve import Delve

VERSION_1 = Path(__file__).with_name("character_version_1.json")
"""As the first version wrote it. It is never made again."""


def saved(delve, name):
    return json.loads(json.dumps(file_of(delve.state, delve[name])))


def lines(delve, name):
    sections = sheet_of(delve.state, delve[name]).sections
    return [(line.label, line.value, line.note) for each in sections for line in each.lines]


@pytest.mark.parametrize("game", ["stonehell", "bx", "odd", "pool", "hexagram"])
def test_a_character_has_the_same_sheet_at_another_table(game):
    home, away = Delve(REGISTRY.presets[game]), Delve(REGISTRY.presets[game])
    home.sheet("Åsa", "dagger +1", "wand", "3 torches", coins=40, level=2)
    home.play("harm", target="Åsa", amount=1, roll_rest=True, faces=[])
    home.play("add_condition", target="Åsa", name="cursed")
    home.play("describe_item", holder="Åsa", item="wand", charges=3, description="Of yew.")
    home.play("write_notes", by="p1", notes="Owes **Tam** 5 gp")
    away.play("bring_character", by="p2", file=saved(home, "Åsa"))
    assert sorted(lines(away, "Åsa")) == sorted(lines(home, "Åsa"))
    assert (away["Åsa"].owner, away["Åsa"].notes) == ("p2", "Owes **Tam** 5 gp")


def test_a_file_holds_no_secret():
    home = Delve()
    home.sheet("Ash", "ring")
    plain = saved(home, "Ash")
    home.play("describe_item", holder="Ash", item="ring", true_name="Ring of Doom")
    home.play("add_condition", target="Ash", name="doomed", secret=True)
    assert saved(home, "Ash") == plain


def test_every_field_of_a_character_is_saved_or_left_on_purpose():
    left = {"id", "owner", "lent_to", "group", "away", "follower", "harm_model", "fading"}
    left |= {"memorised", "used_in_session", "plugins", "tracks"}
    assert set(Character.__struct_fields__) == {*SAVED, *left}


def test_a_file_of_version_1_is_read():
    table = Delve()
    table.play("bring_character", by="p1", file=json.loads(VERSION_1.read_bytes()))
    mira = table["Mira"]
    assert (mira.hp, mira.max_hp, mira.notes) == (9, 12, "Owes Tam 5 gp")
    assert mira.items["wand"].charges == 3


@pytest.mark.parametrize(
    ("outer", "inner", "cause"),
    [
        ({"format": "other"}, {}, "not a character's file"),
        ({"version": 2}, {}, "of version 2"),
        ({"game": "odd"}, {}, "which this table does not play"),
        ({"harm": "mettle"}, {}, "other rules for harm"),
        ({}, {"owner": "ref"}, "has no .owner"),
        ({}, {"max_hp": -1}, "maximum HP cannot be read"),
        ({}, {"name": " "}, "name cannot be read"),
        ({}, {"items": {"a/b": {"name": "x"}}}, "items cannot be read"),
        ({}, {"scores": {"str": 9}}, "Give a score for each"),
        ({}, {"status": "dead"}, "was dead"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_by_cause(outer, inner, cause):
    file = json.loads(VERSION_1.read_bytes())
    file = {**file, **outer, "character": {**file["character"], **inner}}
    with pytest.raises(Rejection, match=cause):
        Delve().play("bring_character", file=file)
