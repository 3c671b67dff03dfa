"""Long seeded games against the rules alone."""

import random

import jsonschema
import msgspec
import pytest

from rollbook.domain.kernel.events import event_kinds
from rollbook.domain.kernel.record import Thrown
from rollbook.domain.kernel.rulebook import RULES
from rollbook.projections.visibility import Folds
from support.bot import Bot
from support.delve import Delve


def play(seed):
    rng, delve = random.Random(seed), Delve()
    bot = Bot(rng)
    for _ in range(200):
        seat = rng.choice(["ref", "ref", "p1", "p2"])
        view = msgspec.to_builtins(delve.state)
        offer, args, override = bot.choose(delve.offers(seat), view, seat)
        jsonschema.Draft202012Validator(offer["schema"]).validate(args)
        # An offered move is never refused, so this raises nothing.
        events = delve.play(offer["move"], by=seat, override=override, **args)
        assert events[0].last == len(delve.log)
        assert offer["rolls"] or not any(isinstance(event, Thrown) for event in events)
        assert msgspec.json.decode(msgspec.json.encode(delve.folds), type=Folds) == delve.folds
    return delve.log


@pytest.fixture(scope="module")
def events():
    return [event for seed in range(10) for event in play(seed)]


def test_every_event_cites_a_rule_that_can_be_shown(events):
    assert {event.rule for event in events} <= set(RULES)


def test_random_play_reaches_every_kind_of_event_that_a_move_can_make(events):
    reached = {type(event) for event in events}
    unreached = {tag for tag, kind in event_kinds().items() if kind not in reached}
    assert unreached == {"dice_entered", "secret_revealed"}
