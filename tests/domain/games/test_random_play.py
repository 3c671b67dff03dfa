"""Seeded games against the rules alone. `support.random_play` can play many more."""

import pytest

from rollbook.domain.games import PRESETS
from support.random_play import play


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_bot_that_takes_only_what_is_offered_is_never_refused_or_stuck(preset, seed):
    delve = play(preset, seed, 300)
    made = {event.move for event in delve.log if hasattr(event, "move")}
    assert {"attack", "foes_attack", "take_turn", "answer"} <= made, "the game must get somewhere"
