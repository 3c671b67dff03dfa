"""Tries a move without making it: would it be refused, and what are its odds?

The move's own rule is run, on the viewer's state, once for each way its dice can be read. A branch
ends at the first value or die that the viewer may not know, so odds give no secret away. A topic
is reported only if every branch settled it before ending, so odds are exact or absent.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from rollbook.domain.dice.expression import Expression, pools
from rollbook.domain.dice.rolling import Total
from rollbook.domain.errors import TooLarge
from rollbook.domain.kernel.face_readers import Branches, Faces, Read, branches, throws_to_count
from rollbook.domain.kernel.moves import Command, Move
from rollbook.domain.kernel.play import CommandContext, Interruption, Play, Unknown
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.state import Audience, Dice, State

THROWS_FOR_A_RUN = 12
"""How many throws can be counted in about the time that it takes to run a rule once."""
READINGS_OF_A_FIRST_THROW = 30
"""How many readings of a first throw are always tried, so that a pool of dice has odds."""
WORK_FOR_NOTATION = 200_000
"""The most steps, as `dice_odds` counts them, for the odds of dice that are not plain."""

_CERTAIN = Fraction(1)


class Throw(NamedTuple):
    dice: Dice
    purpose: str


class Foresight(NamedTuple):
    chances: dict[str, Fraction]
    """The chance of each notable outcome that is possible but not certain."""
    first: Throw | None


_End = tuple[dict[str, str | None], Fraction, bool]
"""What a branch settled, its chance, and whether it ran to the rule's end."""


class _Fork(Interruption):
    def __init__(self, dice: Dice, read: Read) -> None:
        self.dice = dice
        self.read = read

    def ways(self, most: int) -> Branches | None:
        """A throw for each reading, unless they take longer to count than `most` runs."""
        countable = throws_to_count(self.dice, self.read) <= max(most * THROWS_FOR_A_RUN, 250)
        return branches(self.dice, self.read) if countable else None


class _ForkOnTotal(_Fork):
    """Dice in any notation, whose throw is scripted as its total alone."""

    def __init__(self, expression: Expression, read: Callable[[int], Hashable]) -> None:
        self._expression = expression
        self._read = read

    def ways(self, most: int) -> Branches | None:
        found: dict[Hashable, tuple[Faces, Fraction]] = {}
        for total, chance in _chances_of_totals(self._expression).items():
            example, so_far = found.get(self._read(total), ((total,), Fraction(0)))
            found[self._read(total)] = example, so_far + chance
        return [*found.values()] or None


@lru_cache(maxsize=256)
def _chances_of_totals(expression: Expression) -> Mapping[int, Fraction]:
    """Empty if they would take too long."""
    # Most tables roll only plain dice, and need not wait for icepool to load.
    from rollbook.projections.dice_odds import distribution

    try:
        return distribution(expression, WORK_FOR_NOTATION).chances
    except TooLarge:
        return {}


class _Script:
    """A cup that replays some throws, and forks at the next.

    `branch` may give a throw with which to go on from a fork, which saves a run.
    """

    audience: Audience = None

    def __init__(self, throws: tuple[Faces, ...], referee: bool) -> None:
        self.throws = iter(throws)
        self.first: Throw | None = None
        self.branch: Callable[[_Fork], Faces] | None = None
        self._referee = referee

    def throw(self, dice: Dice, purpose: str, read: Read, hidden: bool) -> Faces:
        if (faces := self.next_throw(dice, purpose, hidden)) is None:
            return self.fork(_Fork(dice, read))
        return faces

    def fork(self, fork: _Fork) -> Faces:
        branch, self.branch = self.branch, None
        if branch is None:
            raise fork
        return branch(fork)

    def next_throw(self, dice: Dice, purpose: str, hidden: bool) -> Faces | None:
        if hidden:
            self.consult()
        self.first = self.first or Throw(dice, purpose)
        return next(self.throws, None)

    def consult(self) -> None:
        if not self._referee:
            raise Unknown


class _ScriptedPlay(Play):
    def __init__(
        self, state: State, preset: Preset, context: CommandContext, script: _Script
    ) -> None:
        super().__init__(state, preset, context, script)
        self._script = script

    def roll_expression(
        self,
        expression: Expression,
        purpose: str,
        read: Callable[[int], Hashable],
        *,
        hidden: bool = False,
    ) -> Total:
        first = next(pools(expression.term))
        dice = Dice(first.count * first.die.digits, first.die.sides)
        if (thrown := self._script.next_throw(dice, purpose, hidden)) is None:
            thrown = self._script.fork(_ForkOnTotal(expression, read))
        self.shown = thrown
        return Total(thrown[0], str(expression))

    def meanwhile(self, effect: Callable[[], None]) -> None:
        """Run a side effect as far as its first die, which a player may have to type in."""
        script = self._script
        if script.first is None:
            throws, state, foretold = script.throws, self.state, dict(self.foretold)
            branch, script.branch, script.throws = script.branch, None, iter(())
            with suppress(_Fork, Unknown):
                effect()
            script.throws, script.branch = throws, branch
            self.state, self.foretold = state, foretold


def foresee(
    state: State,
    preset: Preset,
    context: CommandContext,
    move: Move[Any],
    command: Command,
    runs: int,
) -> Foresight:
    """Work out a move's odds in up to `runs` runs, nearest dice first. Raises what it would."""
    first, runs = None, runs - 1
    ends: list[_End] = []
    pending: deque[tuple[tuple[Faces, ...], Fraction]] = deque([((), _CERTAIN)])
    throws, chance = pending[0]  # Those of the run in hand.

    def spread(fork: _Fork) -> bool:
        """Queue a run for each way from a fork, if there are runs enough."""
        nonlocal runs
        most = runs if throws else max(runs, READINGS_OF_A_FIRST_THROW)
        if runs and (ways := fork.ways(most)) and len(ways) <= most:
            runs = max(0, runs - len(ways))
            pending.extend(((*throws, faces), chance * share) for faces, share in ways)
            return True
        runs = 0  # With one branch cut short, no deeper topic can be settled by all.
        return False

    def go_on(fork: _Fork) -> Faces:
        """The first run becomes the second, which would have come the very same way."""
        nonlocal throws, chance
        if not spread(fork):
            raise fork
        throws, chance = pending.popleft()
        return throws[0]

    while pending:
        throws, chance = pending.popleft()
        script = _Script(throws, context.seat.referee)
        script.branch = None if throws else go_on
        play, whole, forked = _ScriptedPlay(state, preset, context, script), False, False
        try:
            move.decide(play, command)
            whole = True
        except Unknown:
            pass
        except _Fork as fork:
            forked = spread(fork)
        first = first or script.first
        if not forked:
            ends.append((play.foretold, chance, whole))
    # Most offers roll nothing, and one way to end leaves nothing to chance.
    return Foresight(_chances(ends) if len(ends) > 1 else {}, first)


def _chances(ends: list[_End]) -> dict[str, Fraction]:
    chances: defaultdict[str, Fraction] = defaultdict(Fraction)
    cut_short = [foretold for foretold, _, whole in ends if not whole]
    for topic in dict.fromkeys(topic for foretold, _, _ in ends for topic in foretold):
        if all(topic in foretold for foretold in cut_short):
            found: defaultdict[str | None, Fraction] = defaultdict(Fraction)
            for foretold, chance, _ in ends:
                found[foretold.get(topic)] += chance
            for outcome, chance in found.items():
                if outcome and chance < 1:
                    # Two blows in one move can each hit.
                    chances[f"{outcome} (second)" if outcome in chances else outcome] = chance
    return dict(chances)
