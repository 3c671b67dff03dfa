"""Tries a move without making it: would it be refused, and what are its odds?

The move's own rule is run, on the viewer's state, once for each way its dice can be read. The walk
stops at the first value or die that only the referee knows, so odds give no secret away.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, NamedTuple

from rollbook.domain.core.conditions import ConditionAdded
from rollbook.domain.defence.defending import Defended
from rollbook.domain.hazard.die import HazardRolled
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Move
from rollbook.domain.kernel.play import Faces, Hand, Play, Unknown
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.state import Audience, Dice, State

MOST_RUNS = 300
MOST_THROWS = 10_000

# An outcome belongs here only if it is settled before the rule needs a secret. Otherwise its
# chance would be understated.
_OUTCOMES: dict[type[Event], Callable[[Any], str | None]] = {
    Defended: lambda event: "avoids the blow" if event.avoided else None,
    ConditionAdded: lambda event: event.condition.name,
    HazardRolled: lambda event: event.result,
}


class Throw(NamedTuple):
    dice: Dice
    purpose: str


class Foresight(NamedTuple):
    chances: dict[str, Fraction]
    """Of each notable outcome that is not certain. Empty if there are too many branches."""
    first: Throw | None


class _Fork(Exception):
    def __init__(self, dice: Dice, purpose: str, read: Callable[[Faces], Hashable]) -> None:
        self.dice = dice
        self.purpose = purpose
        self.read = read

    def branches(self) -> list[tuple[Faces, Fraction]]:
        """One throw to stand for each reading, with the chance of that reading."""
        count, sides = self.dice.count, self.dice.sides
        examples: dict[Hashable, Faces] = {}
        ways: Counter[Hashable] = Counter()
        for faces in combinations_with_replacement(range(1, sides + 1), count):
            reading = self.read(faces)
            examples.setdefault(reading, faces)
            ways[reading] += factorial(count) // prod(map(factorial, Counter(faces).values()))
        return [(examples[each], Fraction(ways[each], sides**count)) for each in ways]


class _Script:
    """A cup that replays some throws, and forks at the next."""

    audience: Audience = None

    def __init__(self, throws: tuple[Faces, ...]) -> None:
        self.throws = iter(throws)

    def throw(
        self, dice: Dice, purpose: str, read: Callable[[Faces], Hashable], hidden: bool
    ) -> Faces:
        if hidden:
            raise Unknown
        if (faces := next(self.throws, None)) is None:
            raise _Fork(dice, purpose, read)
        return faces

    def consult(self) -> None:
        raise Unknown


def foresee(
    state: State, preset: Preset, hand: Hand, move: Move[Any], command: Command
) -> Foresight:
    """Raises what the move would raise."""
    first = None
    chances: defaultdict[str, Fraction] = defaultdict(Fraction)
    pending: list[tuple[tuple[Faces, ...], Fraction]] = [((), Fraction(1))]
    for _ in range(MOST_RUNS):
        throws, chance = pending.pop()
        play = Play(state, preset, hand, _Script(throws))
        try:
            move.decide(play, command)
        except Unknown:
            pass
        except _Fork as fork:
            first = first or Throw(fork.dice, fork.purpose)
            if comb(fork.dice.count + fork.dice.sides - 1, fork.dice.count) > MOST_THROWS:
                break
            branches = reversed(fork.branches())
            pending += [((*throws, faces), chance * share) for faces, share in branches]
            continue
        outcomes = (_OUTCOMES[type(e)](e) for e in play.events if type(e) in _OUTCOMES)
        for outcome in dict.fromkeys(filter(None, outcomes)):
            chances[outcome] += chance
        if not pending:
            return Foresight({name: each for name, each in chances.items() if each < 1}, first)
    return Foresight({}, first)
