"""The distribution of a dice expression's total."""

from collections import Counter
from fractions import Fraction
from math import ceil, comb, log
from typing import Any, TypeAlias

import icepool
from msgspec import Struct

from rollbook.domain.dice.bounds import bounds
from rollbook.domain.dice.expression import (
    Arithmetic,
    Brackets,
    DiceLimits,
    Expression,
    Negation,
    Pool,
    Term,
    compute,
    pools,
)
from rollbook.domain.errors import TooLarge

NEGLIGIBLE = 1e-9
"""An endless chain of explosions is followed until its chance for one die is below this."""
MOST_WORK = 10_000_000
MOST_VALUES = 10_000

Die: TypeAlias = icepool.Die


class Distribution(Struct):
    chances: dict[int, Fraction]
    exact: bool


def distribution(expression: Expression, most_work: int = MOST_WORK) -> Distribution:
    _, work = _cost(expression.term)
    if work > most_work:
        raise TooLarge(f"The odds of {expression} would take too long: try fewer or smaller dice")
    total = compute(expression.term, _pool)
    whole = total.denominator()
    return Distribution(
        {value: Fraction(ways, whole) for value, ways in total.items() if ways},
        exact=not any(pool.explode and not pool.explode.once for pool in pools(expression.term)),
    )


def _pool(pool: Pool) -> Die:
    if pool.count == 0:
        return icepool.Die([0])
    plain: Die = icepool.Die(list(pool.die.values))
    first = plain
    if pool.reroll:
        again = [value for value in plain.outcomes() if pool.reroll.on(value)]
        first = plain.reroll(again, depth=1 if pool.reroll.once else "inf")
    if not pool.explode:
        if not pool.keep:
            return _sum_of(pool.count, first.map(lambda value: pool.worth(pool.clamp(value))))
        if not (span := pool.keep.span(pool.count)):
            return icepool.Die([0])
        return _sum_kept(pool, first.map(lambda value: pool.clamp(value)), span)
    chains = _chains(pool, first, plain, _depth(pool))
    if not pool.keep:
        return _sum_of(pool.count, chains.map(lambda chain: chain[0], star=False))
    return _keep_from_chains(pool, chains)


def _sum_of(count: int, die: Die) -> Die:
    """Sum `count` dice. `count @ die` recurses once for each die, and so fails on a thousand."""
    if count == 1:
        return die
    half = _sum_of(count // 2, die)
    return half + half + die if count % 2 else half + half


def _sum_kept(pool: Pool, die: Die, kept: range) -> Die:
    """Sum the dice whose ranks are kept.

    icepool's own way recurses for each face, and fails on d1000.

    The faces are dealt out lowest first, so a die's place in the dealing is its rank.
    """
    count, highest = pool.count, die.max_outcome()
    totals = [Counter({0: 1}), *(Counter[int]() for _ in range(count))]  # By how many are dealt.
    for value, ways in die.items():
        for dealt in [dealt for dealt in reversed(range(count)) if totals[dealt]]:
            # The highest face takes every die that is left.
            for more in range(count - dealt if value == highest else 1, count - dealt + 1):
                counting = len(range(max(dealt, kept.start), min(dealt + more, kept.stop)))
                gain, orders = counting * pool.worth(value), comb(count - dealt, more) * ways**more
                for total, so_far in totals[dealt].items():
                    totals[dealt + more][total + gain] += so_far * orders
    return icepool.Die(totals[count])


def _chains(pool: Pool, die: Die, plain: Die, depth: int) -> Die:
    """The odds of one die and its explosions, as tuples. Extra dice are never rerolled."""
    if not (depth and pool.explode):
        return die.map(lambda value: _joined(pool, value, ()))
    explodes, more = pool.explode.on, _chains(pool, plain, plain, depth - 1)

    def chain(value: int) -> Any:
        if not explodes(value):
            return _joined(pool, value, ())
        return more.map(lambda rest: _joined(pool, value, rest), star=False)

    return die.map(chain)


def _joined(pool: Pool, value: int, rest: tuple[int, ...]) -> tuple[int, ...]:
    """Add a value to a chain, remembering no more than matters: with no keep, just the total."""
    if not pool.keep:
        return (pool.worth(pool.clamp(value)) + sum(rest),)
    rising = tuple(sorted((pool.clamp(value), *rest)))
    if pool.keep.dropping:
        return rising
    return tuple(rising[rank] for rank in pool.keep.span(len(rising)))


def _worth(pool: Pool, values: tuple[int, ...]) -> int:
    return sum(map(pool.worth, values))


def _keep_from_chains(pool: Pool, chains: Die) -> Die:
    """Add one die's chain at a time, holding on to just the values that the keep may yet move."""
    assert pool.keep
    keep = pool.keep

    def add(held: tuple[int, ...], chain: tuple[int, ...]) -> tuple[int, ...]:
        banked, rising = held[0], sorted(held[1:] + chain)
        span = keep.span(len(rising))
        kept = tuple(rising[span.start : span.stop])
        if not keep.dropping:
            return (0, *kept)
        return (banked + _worth(pool, kept), *rising[: span.start], *rising[span.stop :])

    held: Die = icepool.Die([(0,)])
    for _ in range(pool.count):
        if len(held) * len(chains) * pool.count * 20 > MOST_WORK:
            raise TooLarge(f"The odds of {pool} would take too long: try fewer or smaller dice")
        held = icepool.map(add, held, chains, star=False)
    return held.map(lambda h: h[0] if keep.dropping else _worth(pool, h[1:]), star=False)


def _depth(pool: Pool) -> int:
    if not pool.explode or pool.explode.once:
        return int(bool(pool.explode))
    values = pool.die.values
    return ceil(log(NEGLIGIBLE) / log(pool.explode.on.among(values) / len(values)))


def _cost(term: Term) -> tuple[int, int]:
    """Rough upper bounds on how many totals a term has, and on the steps to find their odds."""
    match term:
        case Pool():
            return _pool_cost(term)
        case Negation(inner) | Brackets(inner):
            return _cost(inner)
        case Arithmetic(left, _, right):
            (lefts, left_work), (rights, right_work) = _cost(left), _cost(right)
            low, high = bounds(term, DiceLimits())
            return min(lefts * rights, high - low + 1), left_work + right_work + 20 * lefts * rights
        case _:
            return 1, 0


def _pool_cost(pool: Pool) -> tuple[int, int]:
    values, depth = pool.die.values, _depth(pool)
    if len(values) > MOST_VALUES or depth > 100:
        return 1, MOST_WORK + 1
    each = (depth + 1) * (2 if pool.successes else values[-1] - values[0] + 1)
    totals = max(1, pool.count * each)
    work = totals**2 if pool.count > 1 else totals
    if pool.explode:
        exploding = pool.explode.on.among(values)
        chains = comb(depth + exploding, exploding) * len(values) if pool.keep else each * depth
        work += 20 * chains * exploding
    elif pool.keep:
        kept = len(pool.keep.span(pool.count))
        work = 4 * len(values) * pool.count**2 * max(1, kept * each)
    return totals, work
