"""Proves, before any die is drawn, that an expression can be rolled whatever the faces."""

from rollbook.domain.dice.expression import (
    OPERATIONS,
    Arithmetic,
    Brackets,
    DiceLimits,
    Expression,
    Negation,
    Pool,
    Term,
)
from rollbook.domain.dice.scanner import BadDice
from rollbook.domain.log.canonical import LARGEST_INTEGER


def check_bounds(expression: Expression, limits: DiceLimits) -> None:
    if expression.first_dice > limits.dice:
        raise BadDice(f"One roll may have at most {limits.dice:,} dice: type fewer")
    bounds(expression.term, limits)


def bounds(term: Term, limits: DiceLimits) -> tuple[int, int]:
    """Two numbers between which the term's value must lie."""
    match term:
        case Pool():
            corners = _pool_corners(term, limits)
        case Negation(operand):
            corners = [-bound for bound in bounds(operand, limits)]
        case Brackets(inner):
            return bounds(inner, limits)
        case Arithmetic(left, sign, right):
            lefts, rights = bounds(left, limits), bounds(right, limits)
            if sign == "/" and rights[0] <= 0 <= rights[1]:
                raise BadDice(
                    f"The divisor {Expression(right)} may be zero: "
                    "type one that cannot be, as in 1d6/2"
                )
            corners = [OPERATIONS[sign](a, b) for a in lefts for b in rights]
        case _:
            corners = [term]
    if max(map(abs, corners)) > LARGEST_INTEGER:
        raise BadDice("The total could reach 2^53, too large to record: type smaller numbers")
    return min(corners), max(corners)


def _pool_corners(pool: Pool, limits: DiceLimits) -> list[int]:
    values = pool.die.values
    worths = (0, 1) if pool.successes else (pool.clamp(values[0]), pool.clamp(values[-1]))
    counts = [pool.count, limits.dice if pool.explode else pool.count]
    if pool.keep:
        counts = [len(pool.keep.span(count)) for count in counts]
    return [count * worth for count in counts for worth in worths]
