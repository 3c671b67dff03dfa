"""What may follow `4d6`: keeping, rerolling, exploding, clamping and counting.

Where virtual tabletops disagree about a spelling, it is refused and both readings are offered.
"""

import re
from collections.abc import Callable

from msgspec.structs import replace

from rollbook.domain.dice.expression import Again, Keep, Match, Pool
from rollbook.domain.dice.scanner import NUMBER, BadDice, Scanner, number

COMPARISON = r"(?:>=|<=|=>|=<|≥|≤|>|<|==?)"
_TARGET = rf"(?P<sign>{COMPARISON})?(?P<value>-?\d+)"
_END_OF_WORD = r"(?![\w'’]|[^\x00-\x7f≥≤])"

_Modifier = Callable[[Pool, re.Match[str]], Pool]


def read_modifiers(scanner: Scanner, pool: Pool) -> Pool:
    _refuse_ambiguous_x(scanner, pool)
    while True:
        before = scanner.at
        # After a space only a word made wholly of modifiers counts: "2d6 kobolds" keeps nothing.
        spaced = scanner.takes(r"\s+")
        run = []
        while found := _next_modifier(scanner):
            run.append(found)
        if not run or (spaced and not scanner.sees(_END_OF_WORD)):
            scanner.at = before
            return pool
        for modify, words in run:
            pool = modify(pool, words)


def read_target(pool: Pool, words: re.Match[str], prefix: str, *, strict: bool = False) -> Match:
    sign, value = words["sign"] or "=", _signed(words["value"])
    if sign in ("=", "=="):
        return Match("=", value)
    rising = ">" in sign or sign == "≥"
    inclusive = Match(">=" if rising else "<=", value)
    if sign not in (">", "<"):
        return inclusive
    exclusive = replace(inclusive, value=value + (1 if rising else -1))
    if strict:
        return exclusive
    raise BadDice(
        f"Some dice rollers include {value} in {sign}{value} and some do not: "
        f"type {pool}{prefix}{inclusive} or {pool}{prefix}{exclusive}"
    )


def _signed(digits: str) -> int:
    return -number(digits[1:]) if digits.startswith("-") else number(digits)


def _next_modifier(scanner: Scanner) -> tuple[_Modifier, re.Match[str]] | None:
    for pattern, modify in _MODIFIERS:
        if words := scanner.takes(pattern):
            return modify, words
    return None


def _refuse_ambiguous_x(scanner: Scanner, pool: Pool) -> None:
    times = scanner.sees(rf"x({NUMBER})(?![\d,]|[dw][\d%f])")
    if times and (value := number(times[1])) in pool.die.values:
        explode = "!" if value == pool.die.values[-1] else f"!{value}"
        raise BadDice(
            f"{pool}x{value} multiplies in books and explodes in Foundry: "
            f"type {pool}*{value} or {pool}{explode}"
        )


def _set(pool: Pool, field: str, value: object) -> Pool:
    if getattr(pool, field) is not None:
        raise BadDice(f"{pool} has the modifier '{field}' already: type it only once")
    return replace(pool, **{field: value})


def _keep(pool: Pool, words: re.Match[str]) -> Pool:
    dropping = words["verb"][:1].lower() not in ("k", "")
    end = (words["end"] or ("l" if dropping else "h")).lower()
    return _set(pool, "keep", Keep(dropping, end[0] in "hb", number(words["count"] or "1")))


def _again(pool: Pool, field: str, on: Match, *, once: bool) -> Pool:
    values = pool.die.values
    if not on.among(values):
        raise BadDice(f"No {pool.die} shows {on}: type a number from {values[0]} to {values[-1]}")
    if not once and on.among(values) == len(values):
        example = "1d6!" if field == "explode" else "1d6rr1"
        raise BadDice(f"This would {field} for ever: leave a face that stops it, as in {example}")
    return _set(pool, field, Again(on, once))


def _reroll(pool: Pool, words: re.Match[str]) -> Pool:
    verb = words["verb"].lower()
    if verb == "r":
        target = words[0][1:]
        raise BadDice(
            f"'r' rerolls once in Foundry and repeatedly in Roll20: "
            f"type {pool}ro{target} (once) or {pool}rr{target} (repeatedly)"
        )
    return _again(pool, "reroll", read_target(pool, words, verb), once=verb == "ro")


def _explode(pool: Pool, words: re.Match[str]) -> Pool:
    verb = words["verb"].lower()
    on = read_target(pool, words, verb) if words["value"] else Match("=", pool.die.values[-1])
    return _again(pool, "explode", on, once=verb == "xo")


def _compound(pool: Pool, words: re.Match[str]) -> Pool:
    raise BadDice(f"The explosion '{words[0]}' is not supported: type {pool}! for a plain one")


def _clamp(pool: Pool, words: re.Match[str]) -> Pool:
    field = "minimum" if words["verb"].lower().startswith("mi") else "maximum"
    return _set(pool, field, number(words["value"]))


def _count(pool: Pool, words: re.Match[str]) -> Pool:
    return _set(pool, "successes", read_target(pool, words, "cs", strict=True))


# A bare number after a modifier has no sign of its own, or 1d6!-1 would explode on minus one.
_UNSIGNED = rf"(?!-){_TARGET}"
_MODIFIERS: tuple[tuple[str, _Modifier], ...] = (
    (
        r"(?P<verb>drop|keep)\s+(?:the\s+)?(?P<end>lowest|highest|worst|best)(?:\s+(?P<count>\d+))?",
        _keep,
    ),
    (r"(?P<verb>)(?P<end>lowest|highest|worst|best)\s*(?P<count>\d+)", _keep),
    (rf"(?P<verb>-)\s*(?P<end>[lh])(?P<count>\d+)?{_END_OF_WORD}", _keep),
    (r"(?P<verb>[kdp])(?P<end>[lh])(?P<count>\d+)?", _keep),
    (r"(?P<verb>k)(?P<end>)(?P<count>\d+)?", _keep),
    # After a space, d4 is a second die and not "drop four".
    (r"(?<!\s)(?P<verb>d)(?P<end>)(?P<count>\d+)", _keep),
    (rf"(?P<verb>ro|rr|r){_UNSIGNED}", _reroll),
    (r"![!p](?![lh])", _compound),
    (rf"(?P<verb>!|xo)(?:{_UNSIGNED})?", _explode),
    (rf"(?P<verb>e){_UNSIGNED}", _explode),
    # An x with an operand after it, or a space before it, multiplies.
    (rf"(?<!\s)(?P<verb>x)(?!\s*(?:[\d(]|[dw][\d%f]))(?:{_UNSIGNED})?", _explode),
    (r"(?P<verb>min?|max?)(?P<value>\d+)", _clamp),
    (rf"cs{_UNSIGNED}", _count),
)
