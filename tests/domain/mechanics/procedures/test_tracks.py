"""Tracks, whether house rules or the referee start them."""

import msgspec
import pytest

from rollbook.domain.errors import Forbidden, Invalid, NotFound, Refused
from rollbook.domain.mechanics.procedures.effects import MOST_LINKS, TrackFilled
from rollbook.projections.sheets import sheets_for
from support.auditing import archive_of, ask
from support.procedures import table_with, told
from support.random_play import check_export


def change(delve, track, add, by="ref", **more):
    return delve.play("change_track", by=by, track=track, add=add, **more)


def test_a_track_stays_between_0_and_its_max_and_fills_only_from_below():
    delve = table_with('tracks.stress = {start = 2, max = 6, full = {text = "Snap", harm = 1}}')
    assert "Ash's Stress goes from 2 to 0, of 6." in told(change(delve, "stress", -5))
    assert "Ash's Stress is full: Snap." in told(change(delve, "stress", 9))
    assert "Ash's Stress stays at 6" in told(change(delve, "stress", 1))
    assert (delve["Ash"].tracks, delve["Ash"].hp) == ({"stress": 6}, 19)
    line = delve.line("Ash", "Stress")
    assert (line.value, line.boxes, line.marked) == ("6 of 6", 6, 6)


def test_a_track_that_rolls_over_fills_as_often_as_it_can_and_keeps_the_rest():
    delve = table_with("""
        tracks.xp = {max = 10, rolls_over = true, full = {text = "Up", add.rank = 1}}
        tracks.rank.start = 1
    """)
    change(delve, "xp", 23)
    assert delve["Ash"].tracks == {"xp": 3, "rank": 3}


def test_tracks_that_fill_each_other_are_stopped():
    delve = table_with("""
        tracks.a = {max = 1, rolls_over = true, full = {text = "A", add = {a = 1, b = 9}}}
        tracks.b = {max = 1, rolls_over = true, full = {text = "B", add = {a = 9, b = 1}}}
    """)
    events = change(delve, "a", 1_000_000)
    assert sum(isinstance(each, TrackFilled) for each in events) == MOST_LINKS
    assert told(events).count("keep setting each other off") == 1


def test_a_peril_that_harms_again_is_stopped():
    rules = 'mettle.peril = ["again"]\nresults.again = {text = "Again", harm = 9}'
    delve = table_with(rules, "hexagram")
    assert "keep setting each other off" in told(delve.play("harm", target="Ash", amount=9))


def test_numbers_follow_the_file_and_are_not_lost_with_it():
    delve = table_with("tracks.stress = {start = 5, max = 6}")
    delve.play("house_rules", toml="tracks.stress.max = 4\ntracks.luck.start = 2")
    assert delve["Ash"].tracks == {"stress": 4, "luck": 2}
    delve.play("house_rules", toml="")
    assert "Stress" not in str(sheets_for(delve.state))
    delve.play("house_rules", toml="tracks.stress.secret = true")
    assert delve.line("Ash", "Stress").value == "4"
    assert "stress" not in delve.view("p1").characters[delve["Ash"].id].tracks
    check_export(delve)


@pytest.mark.parametrize("where", ["", 'on = "party"', 'on = "table"', "secret = true"])
def test_a_ruling_sets_a_track_within_its_bounds_and_can_be_undone(where):
    delve = table_with(f"[tracks.'Страх']\nmax = 6\n{where}")
    path = delve.line("Ash", "Страх").path
    with pytest.raises(Invalid, match=r"Страх .*6"):
        delve.play("ruling", path=path, value=7, reason="No")
    events = delve.play("ruling", path=path, value=4, reason="Yes")
    assert "Страх is 4, not 0" in told(events)
    assert all(each.public == ("secret" not in where) for each in events)
    assert delve.line("Ash", "Страх").value == "4 of 6"
    delve.play("undo")
    assert delve.line("Ash", "Страх").value == "0 of 6"


@pytest.mark.asyncio(loop_scope="session")
async def test_why_tells_how_a_track_came_to_its_number():
    delve = table_with('tracks.stress.max = 6\nmoves.fret.outcomes = {text = "Oh", add.stress = 2}')
    delve.play("fret", by="p1")
    found = await ask(archive_of(delve), "why", path=delve.line("Ash", "Stress").path)
    assert "Ash's Stress goes from 0 to 2, of 6." in str(found)


def test_those_who_split_off_take_the_partys_number():
    delve = table_with('tracks.heat = {on = "party", max = 9}')
    delve.sheet("Bo", by="p2")
    change(delve, "heat", 4)
    delve.play("split_party", characters=["Bo"], name="Scouts")
    change(delve, "heat", 1, group="Scouts")
    assert [delve.line(name, "Heat").value for name in ("Ash", "Bo")] == ["4 of 9", "5 of 9"]


def test_players_get_no_word_of_a_secret_track():
    delve = table_with("""
        tracks.doom = {secret = true, max = 2, full = {text = "Kraken", ask = true, table = "fate"}}
        tables.fate = {secret = true, outcomes = {text = "Kraken", add.coins = 1}}
        moves.meddle.outcomes = {text = "Hm", add = {doom = "1d2+1", coins = 1}}
    """)
    delve.play("meddle", by="p1")
    assert (delve.line("Ash", "Doom").value, delve["Ash"].coins) == ("2 of 2", 2)
    assert delve.prompt.question == "Ash: Kraken. What comes of it?"
    with pytest.raises(NotFound):
        change(delve, "doom", 1, by="p1")
    view = delve.view("p1")
    known = [
        [each for each in delve.log if each.public],
        view,
        sheets_for(view),
        delve.offers("p1"),
    ]
    seen = msgspec.json.encode(known).decode().lower()
    assert "meddle" in seen
    assert not [word for word in ("doom", "kraken", '"fate') if word in seen]
    check_export(delve)


def test_players_are_not_told_that_a_secret_track_has_filled():
    delve = table_with("""
        tracks.doom = {secret = true, max = 1, full = {text = "Kraken", harm = 1, table = "fate"}}
        tables.fate = {secret = true, outcomes = {text = "Squid", harm = 2}}
    """)
    seen = [each for each in change(delve, "doom", 1) if each.public]
    assert told(seen).count("damage from an unseen cause") == 2
    assert not {each.rule for each in seen} & {"house.track", "house.table"}


def test_the_referee_starts_and_ends_tracks_and_a_file_leaves_them_alone():
    delve = table_with("")
    delve.play("start_track", name="Ammo", start=3, max=5, players_mark=True)
    delve.play("start_track", name="The siege", on="table", secret=True)
    with pytest.raises(Invalid, match="taken"):
        delve.play("start_track", name="ammo")
    delve.play("house_rules", toml="tracks.stress.max = 6")
    change(delve, "Ammo", -1, by="p1")
    change(delve, "The siege", 2)
    with pytest.raises(Forbidden, match="Only the referee changes Stress"):
        change(delve, "stress", 1, by="p1")
    assert delve["Ash"].tracks == {"ammo": 2, "stress": 0}
    assert delve.line("Ash", "The siege").value == "2 of 6"
    assert not [each for each in delve.log if each.public and "siege" in str(each)]
    with pytest.raises(Refused, match="in the house rules"):
        delve.play("end_track", track="stress")
    delve.play("end_track", track="ammo")
    assert delve["Ash"].tracks == {"stress": 0}
    check_export(delve)
