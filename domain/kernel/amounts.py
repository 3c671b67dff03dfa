"""Rolls an amount of damage, healing or time, whether its dice are plain or not."""

from contextlib import suppress

from msgspec.structs import replace

from rollbook.domain.dice.expression import DiceLimits, Expression, Pool, compute, pools
from rollbook.domain.dice.notation import parse
from rollbook.domain.errors import Invalid
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.state import MOST, Damage, Dice


def throw_amount(
    play: Play, amount: Damage, purpose: str, *, more: int = 0, hidden: bool = False
) -> Faces:
    """Roll an amount's dice, and so many `more` like its first. Its bonus is left to the caller.

    It gives the faces, or where the dice are not simply added up, what they come to.
    """
    if (expression := _expression_of(amount)) is None:
        play.roll(Dice(amount.dice.count + more, amount.dice.sides), purpose, sum, hidden=hidden)
        return play.shown
    thrown = _throw(play, expression, purpose, hidden)
    if more > 0:
        extra = replace(next(pools(expression.term)), count=more, keep=None)
        thrown += _throw(play, Expression(extra), purpose, hidden)
    return thrown


def best_throw(amount: Damage) -> Faces:
    """What `throw_amount` would give if every die showed its highest face, and none exploded."""
    if (expression := _expression_of(amount)) is None:
        return (amount.dice.sides,) * amount.dice.count
    return (_within_limits(compute(expression.term, _best_of)),)


def _throw(play: Play, expression: Expression, purpose: str, hidden: bool) -> Faces:
    total = _within_limits(play.roll_expression(expression, purpose, int, hidden=hidden).value)
    return play.shown if sum(play.shown) == total else (total,)


def _expression_of(amount: Damage) -> Expression | None:
    """None for plain dice, and where a ruling has set the dice apart from their notation."""
    with suppress(Invalid):
        if amount.notation:
            expression = parse(amount.notation, DiceLimits())
            first = next(pools(expression.term))
            if Dice(first.count, first.die.sides) == amount.dice:
                return expression
    return None


def _best_of(pool: Pool) -> int:
    kept = len(pool.keep.span(pool.count)) if pool.keep else pool.count
    return kept * (1 if pool.successes else pool.clamp(pool.die.values[-1]))


def _within_limits(total: int) -> int:
    return max(-MOST, min(MOST, total))
