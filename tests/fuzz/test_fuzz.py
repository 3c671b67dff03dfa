"""A short, seeded pass over each target. `make fuzz` is the long one, guided by coverage."""

import signal

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from support.fuzzing.mutation import mutated
from support.fuzzing.targets import HANG_SECONDS, TARGETS

EXAMPLES = {
    "frames": 400,
    "dice": 300,
    "exports": 80,
    "content": 200,
    "house_rules": 100,
    "workbooks": 3,
    "pdfs": 10,
}


@pytest.fixture
def hang_alarm():
    """It counts this process's own processor time, so a busy machine does not set it off."""
    before = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("It hangs"))
    yield lambda: signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, before)


@pytest.mark.parametrize("name", TARGETS)
def test_no_input_crashes_hangs_or_half_applies(name, hang_alarm):
    with TARGETS[name]() as (seeds, check):

        @settings(max_examples=EXAMPLES[name])
        @given(st.randoms(use_true_random=True))
        def run(rng):
            data = mutated(rng.choice(seeds), rng)
            note(repr(data[:2000]))
            hang_alarm()
            check(data)

        run()
