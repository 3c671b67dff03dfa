"""Sets of table options that between them have every allowed pair of values in a game."""

import random
from itertools import combinations

from rollbook.domain.core.table.choosing import conflict

TRIES = 30


def pairs_in(preset, options):
    """The pairs of values that have an effect at a table with these options."""
    in_force = {*preset.fitted(options).options, *(each.option for each in preset.systems)}
    names = sorted(each.name for each in in_force if each.name in options)
    return set(combinations(((name, options[name]) for name in names), 2))


def _choices(preset):
    values = {option.name: list(preset.values_of(option)) for option in preset.all_options}
    return {name: each for name, each in sorted(values.items()) if len(each) > 1}


def any_options(preset, rng, fixed=()):
    """A value for every option that has a choice, or None if a few tries find no way."""
    choices = _choices(preset)
    for _ in range(TRIES):
        options = {name: rng.choice(values) for name, values in choices.items()} | dict(fixed)
        if not conflict(preset, options) and (not fixed or fixed in pairs_in(preset, options)):
            return options
    return None


def allowed_pairs(preset):
    rng = random.Random(preset.name)
    values = [(name, value) for name, each in _choices(preset).items() for value in each]
    pairs = (pair for pair in combinations(values, 2) if pair[0][0] != pair[1][0])
    return {pair for pair in pairs if any_options(preset, rng, pair)}


def covering(preset):
    """Takes, each time, the best of some random sets that have a pair which is still missing."""
    rng, missing, chosen = random.Random(preset.name), allowed_pairs(preset), []
    while missing:
        tried = filter(None, (any_options(preset, rng, min(missing)) for _ in range(TRIES)))
        chosen.append(max(tried, key=lambda options: len(pairs_in(preset, options) & missing)))
        missing -= pairs_in(preset, chosen[-1])
    return chosen
