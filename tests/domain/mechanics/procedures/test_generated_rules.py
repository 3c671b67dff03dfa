"""Generated house rules, good and bad, never crash, hang or half-apply."""

import random
from contextlib import suppress

import msgspec
import pytest

from rollbook.domain.core.table.track_places import tracks_of
from rollbook.domain.errors import Invalid, Rejection
from rollbook.domain.games import PRESETS
from rollbook.domain.mechanics.procedures.effects import MOST_EVENTS
from rollbook.domain.mechanics.procedures.tracks import places_of
from rollbook.domain.state import State
from rollbook.projections.sheets import sheets_for
from support.generated_rules import TRACKS, TURNS, as_toml, sound, spoil
from support.procedures import dismiss_questions, table_with
from support.random_play import check_export


def a_table(preset):
    delve = table_with("", preset, coins=50)
    delve.sheet("Bo", by="p2")
    return delve


def check_whole(delve):
    """Every value fits its type, and every holder has a number within each track's bounds."""
    state = delve.state
    assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state
    for track in tracks_of(state).values():
        assert all(0 <= each.stored(state) <= track.max for each in places_of(state, track))
    sheets_for(state), sheets_for(delve.view("p1"))


def play_a_little(delve, rng, moves):
    """A refusal after a die was drawn is no Rejection, so it fails the test as a crash does."""
    for _ in range(moves):
        seat, name = rng.choice([("p1", "Ash"), ("p2", "Bo")])
        move, args = rng.choice(
            [
                *((own, {"by": seat}) for own in ("dare", "pray")),
                ("quake", {}),
                ("take_turn", {"kind": rng.choice(TURNS)}),
                ("change_track", {"track": rng.choice(TRACKS), "character": name, "add": 2}),
            ]
        )
        before = delve.state
        with suppress(Rejection):
            assert len(delve.play(move, **args)) < 2 * MOST_EVENTS
            check_whole(delve)
            delve.offers(seat, move)
            if rng.random() < 0.2 and delve.state != before:
                delve.play("undo")
                assert delve.state == before
            dismiss_questions(delve)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("preset", PRESETS)
def test_sound_rules_are_taken_and_play_by_the_book(preset, seed):
    rng, delve = random.Random(f"{preset} {seed}"), a_table(preset)
    for _ in range(2):
        rules = sound(rng)
        if preset == "hexagram":
            rules["mettle"] = {"peril": ["twist", "sprain"], "locations": ["head", "arms"]}
        delve.play("house_rules", toml=as_toml(rules))
        check_whole(delve)
        play_a_little(delve, rng, 8)
    assert not [each for each in delve.log if each.public and "doom" in str(each).lower()]
    check_export(delve)


@pytest.mark.parametrize("preset", PRESETS)
def test_spoilt_rules_are_refused_by_their_key_or_else_can_be_played(preset):
    rng, refused = random.Random(preset), 0
    for _ in range(15):
        spoil(rules := sound(rng), rng)
        delve = a_table(preset)
        try:
            delve.play("house_rules", toml=as_toml(rules))
        except Invalid as refusal:
            assert refusal.message.startswith("Bad house rules. ") and ": " in refusal.message
            refused += 1
        else:
            check_whole(delve)
            play_a_little(delve, rng, 4)
    assert refused > 5
