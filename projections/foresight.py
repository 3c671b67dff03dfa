"""Tries a move without making it: would it be refused, and what are its odds?

The move's own rule is run, on the viewer's state, once for each way its dice can be read. A branch
ends at the first value or die that the viewer may not know, so odds give no secret away. A topic
is reported only if every branch settled it before ending, so odds are exact or absent.
"""

from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from rollbook.domain.kernel.face_readers import Faces, Read, branches, throws_to_count
from rollbook.domain.kernel.moves import Command, Move
from rollbook.domain.kernel.play import CommandContext, Interruption, Play, Unknown
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.state import Audience, Dice, State

THROWS_FOR_A_RUN = 12
"""How many throws can be counted in about the time that it takes to run a rule once."""
READINGS_OF_A_FIRST_THROW = 30
"""How many readings of a first throw are always tried, so that a pool of dice has odds."""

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


class _Script:
    """A cup that replays some throws, and forks at the next."""

    audience: Audience = None

    def __init__(self, throws: tuple[Faces, ...], referee: bool) -> None:
        self.throws = iter(throws)
        self.first: Throw | None = None
        self._referee = referee

    def throw(self, dice: Dice, purpose: str, read: Read, hidden: bool) -> Faces:
        if hidden:
            self.consult()
        self.first = self.first or Throw(dice, purpose)
        if (faces := next(self.throws, None)) is None:
            raise _Fork(dice, read)
        return faces

    def consult(self) -> None:
        if not self._referee:
            raise Unknown


class _ScriptedPlay(Play):
    def __init__(
        self, state: State, preset: Preset, context: CommandContext, script: _Script
    ) -> None:
        super().__init__(state, preset, context, script)
        self._script = script

    def meanwhile(self, effect: Callable[[], None]) -> None:
        """Run a side effect as far as its first die, which a player may have to type in."""
        script = self._script
        if script.first is None:
            throws, state, foretold = script.throws, self.state, dict(self.foretold)
            script.throws = iter(())
            with suppress(_Fork, Unknown):
                effect()
            script.throws, self.state, self.foretold = throws, state, foretold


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
    while pending:
        throws, chance = pending.popleft()
        script = _Script(throws, context.seat.referee)
        play, whole = _ScriptedPlay(state, preset, context, script), False
        try:
            move.decide(play, command)
            whole = True
        except Unknown:
            pass
        except _Fork as fork:
            most = runs if throws else max(runs, READINGS_OF_A_FIRST_THROW)
            countable = throws_to_count(fork.dice, fork.read) <= max(most * THROWS_FOR_A_RUN, 250)
            if runs and countable and len(ways := branches(fork.dice, fork.read)) <= most:
                runs = max(0, runs - len(ways))
                pending += [((*throws, faces), chance * share) for faces, share in ways]
                first = first or script.first
                continue
            runs = 0  # With one branch cut short, no deeper topic can be settled by all.
        first = first or script.first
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
