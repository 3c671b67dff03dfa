"""Reads dice notation as people type it. docs/dice.md lists the forms."""

import re
from functools import lru_cache

from msgspec.structs import replace

from rollbook.domain.dice.bounds import check_bounds
from rollbook.domain.dice.expression import (
    Arithmetic,
    Brackets,
    DiceLimits,
    Die,
    Expression,
    Match,
    Negation,
    Pool,
    Term,
    pools,
)
from rollbook.domain.dice.labels import is_meant_to_count
from rollbook.domain.dice.modifiers import COMPARISON, read_modifiers, read_target
from rollbook.domain.dice.scanner import NUMBER, BadDice, Scanner, number
from rollbook.domain.errors import excerpt

MOST_TERMS = 100
MOST_REPEATS = 100

_DIE = r"[dw](?:\d|%|f(?![a-z]{3}))"
_COMMAND = r"\s*(?:[/!]r(?:oll)?\b|roll\b)?\s*"
# After a bare space the dice need their own count, since "2 d6" may well mean 2d6.
_REPEAT = rf"(\d+)(?:\s*#\s*(?=\(*\d*{_DIE})|\s+(?=\(*[1-9]\d*{_DIE}))"
_EXAMPLE = "type dice such as 1d20+3"
_DEFAULT_LIMITS = DiceLimits()


@lru_cache(maxsize=512)
def parse(typed: str, limits: DiceLimits = _DEFAULT_LIMITS) -> Expression:
    """Read an expression that is then certain to roll without an error."""
    expression = _Reader(Scanner(typed), limits).expression()
    check_bounds(expression, limits)
    return expression


@lru_cache(maxsize=512)
def parse_repeated(typed: str, limits: DiceLimits = _DEFAULT_LIMITS) -> tuple[int, Expression]:
    """Read dice that may be rolled several times, as `6#4d6k3` is: how often, and what."""
    scanner = Scanner(typed)
    scanner.takes(_COMMAND)
    if not (repeat := scanner.takes(_REPEAT)):
        return 1, parse(typed, limits)
    times, expression = number(repeat[1]), parse(typed[scanner.at :], limits)
    if not 1 <= times <= MOST_REPEATS:
        raise BadDice(f"A roll can be made 1 to {MOST_REPEATS} times: type 6#{expression}")
    if times * expression.first_dice > limits.dice:
        raise BadDice(f"Those rolls may have at most {limits.dice:,} dice in all: type fewer")
    return times, expression


class _Reader:
    def __init__(self, scanner: Scanner, limits: DiceLimits) -> None:
        self.scanner = scanner
        self.limits = limits
        self.terms = 0
        self.summing = False
        """Whether a number or a sum has been read, after which a bare comparison is ambiguous."""

    def expression(self) -> Expression:
        scanner = self.scanner
        scanner.takes(_COMMAND)
        if scanner.takes(_REPEAT):
            raise BadDice(f"Only one roll fits here: type {scanner.rest[:20]} without a repeat")
        inline = scanner.takes(r"\[\[")
        if scanner.sees(r"\s*(?:#|$)"):
            raise BadDice(f"There is nothing to roll: {_EXAMPLE}")
        if span := scanner.sees(r"(\d{1,9})\s*-\s*(\d{1,9})\s*$"):
            raise BadDice(f"That has no dice: {_dice_for(int(span[1]), int(span[2]))}")
        term = self.sum()
        if inline and not scanner.takes(r"\s*\]\]"):
            raise BadDice("The [[ is never closed: type [[1d6+1]] or just 1d6+1")
        label = self.label(Expression(term))
        if not any(pools(term)):
            raise BadDice(f"That has no dice: {_EXAMPLE}")
        return Expression(term, label)

    def sum(self) -> Term:
        term = self.product()
        while sign := self.scanner.takes(r"\s*([+-])"):
            term = Arithmetic(term, sign[1], self.product())
        return term

    def product(self) -> Term:
        term = self.factor()
        while sign := self.scanner.takes(rf"\s*([*/]|x(?=\s*(?:[\d(]|{_DIE}|$)))"):
            if self.scanner.sees(r"\*"):
                raise BadDice("Powers are not supported: type one * to multiply")
            term = Arithmetic(term, "/" if sign[1] == "/" else "*", self.factor())
        return term

    def factor(self) -> Term:
        self.terms += 1
        if self.terms > MOST_TERMS:
            raise BadDice(f"That has over {MOST_TERMS} terms, signs and brackets: roll it in parts")
        if sign := self.scanner.takes(r"\s*([+-])"):
            return Negation(self.factor()) if sign[1] == "-" else self.factor()
        term = self.operand()
        self.scanner.takes(r"\s*\[[^\[\]]*\]")  # A tag such as [fire] changes no total.
        return term

    def operand(self) -> Term:
        scanner = self.scanner
        scanner.takes(r"\s*")
        if scanner.takes(r"\("):
            inner = self.sum()
            if not scanner.takes(r"\s*\)"):
                if scanner.rest.strip():
                    raise self.unreadable(Expression(inner))
                raise BadDice("A bracket is never closed: add the ) as in (1d6+2)*10")
            if scanner.sees(_DIE):
                raise BadDice("The number of dice cannot be rolled: roll it first, then type 3d6")
            return Brackets(inner)
        if chance := scanner.takes(r"(\d+)[\s-]*in[\s-]*(\d+)"):
            wanted, sides = number(chance[1]), self.sides(chance[2])
            if wanted > sides:
                raise BadDice("That chance is more than certain: type one such as 2-in-6")
            return Pool(1, Die(sides), successes=Match("<=", wanted))
        if scanner.sees(r"(?:\d*[dw])?\d*\.\d"):
            raise BadDice("Only whole numbers can be rolled: type 1d6, or 1d6*3/2 for a fraction")
        if dice := scanner.takes(rf"({NUMBER})?(?={_DIE})[dw]({NUMBER}|%|f)"):
            return self.pool(Pool(number(dice[1] or "1"), self.die(dice[2].lower())))
        if bare := scanner.sees(r"(\d{0,9})[dw](?![a-z])"):
            raise BadDice(f"The die needs its number of sides: type {bare[1]}d6, for example")
        if constant := scanner.takes(NUMBER):
            self.summing = True
            return number(constant[0])
        raise self.no_operand()

    def die(self, sides: str) -> Die:
        if sides in ("%", "00"):
            return Die(self.sides("100"))
        if sides in ("66", "666"):
            return Die(6, digits=len(sides))
        return Die(3, fate=True) if sides == "f" else Die(self.sides(sides))

    def sides(self, digits: str) -> int:
        sides = number(digits)
        if sides < 1:
            raise BadDice("A die needs at least one side: type 1d6, or d00 for percentile dice")
        if sides > self.limits.sides:
            raise BadDice(f"A die may have at most {self.limits.sides:,} sides: type a smaller one")
        return sides

    def pool(self, pool: Pool) -> Pool:
        pool = read_modifiers(self.scanner, pool)
        comparison = rf"\s*(?P<sign>{COMPARISON})\s*(?P<value>-?\d+)"
        if not (pool.successes or self.summing) and (words := self.scanner.takes(comparison)):
            target = read_target(pool, words, "")
            values = pool.die.values
            # For one die, counting it and comparing its total are the same thing.
            if pool.count != 1 and target.among(values) in (0, len(values)):
                raise BadDice(
                    f"{target} is tested on each {pool.die}, and all faces would give the same "
                    f"answer. To compare the total, type {pool} # need {target}"
                )
            pool = replace(pool, successes=target)
        self.summing |= pool.successes is None
        return pool

    def no_operand(self) -> BadDice:
        rest = self.scanner.rest.strip()
        if not rest or rest[0] in "#)]":
            return BadDice("A number or dice are missing at the end: type 2d6+1, or just 2d6")
        if rest[0] == "{":
            return BadDice("Grouped rolls are not supported: roll each part, or type 2d8kh1")
        if self.terms == 1:
            return BadDice(f"{excerpt(rest)} does not begin with dice: {_EXAMPLE}")
        return BadDice(f"{excerpt(rest)} is not a whole number: type its value, as in 1d20+2")

    def label(self, read: Expression) -> str | None:
        """The words after the dice. Anything that might have been meant to count is refused."""
        scanner = self.scanner
        words, _, comment = scanner.rest.partition("#")
        if words.strip():
            if not (words[0].isspace() and words.strip()[0].isalpha()):
                raise self.unreadable(read)
            if is_meant_to_count(words):
                raise BadDice(
                    f"{excerpt(words.strip())} would not be counted: type it as notation, such as "
                    f"2d6+1d4, 2d20kh or 4d6ro1, or as a comment: {read} # …"
                )
        elif not comment.strip():
            return None
        scanner.takes(r"\s*#?")
        return scanner.typed[scanner.at :].strip()

    def unreadable(self, read: Expression) -> BadDice:
        rest = self.scanner.rest.strip()
        if re.match(COMPARISON, rest):
            return BadDice(
                f"{excerpt(rest)} could test each die or the total. Type 5d6cs>=4 to count dice, "
                f"or put the target in a comment: {read} # need {rest[:12]}"
            )
        if rest[0] == ")":
            return BadDice(f"A bracket closes that was never opened: type {read}")
        if self.scanner.sees(r"\s+[\d(]"):
            return BadDice(f"A sign is missing before {excerpt(rest)}: type {read} + {rest[:12]}")
        if self.scanner.sees(r"o\b"):
            return BadDice(f"That is the letter O after {read}: type the digit 0, as in 1d20")
        return BadDice(
            f"Cannot read {excerpt(rest)} after {read}: type modifiers such as kh3, ro1 or !, "
            "and put a space before a label"
        )


def _dice_for(low: int, high: int) -> str:
    """Suggest the dice for a range as old modules print them, such as 2-12."""
    if low >= high:
        return _EXAMPLE
    if low and high % low == 0:
        return f"type {low}d{high // low}"
    return f"type 1d{high - low + 1}{low - 1:+d}"
