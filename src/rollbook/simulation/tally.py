"""Counts how runs end. It keeps no run, so it is the same size after ten or a million."""

from collections import Counter
from math import sqrt

from msgspec import Struct, field

from rollbook.simulation.fight import Outcome

Interval = tuple[float, float]
Z = 1.959964
"""For intervals of 95%."""


class Risk(Struct):
    name: str
    dies: float
    falls: float
    """Is dead or down at the end."""
    intervals: dict[str, Interval]


class Report(Struct):
    runs: int
    party_wins: float
    any_death: float
    wipe: float
    undecided: float
    rounds: float
    """The mean."""
    intervals: dict[str, Interval]
    characters: list[Risk]
    lengths: dict[int, int]
    """How many runs lasted each number of rounds."""
    examples: dict[str, int]
    """The first run that ended in each way."""
    moves: int
    seed: int
    tactics: list[str]
    left_out: list[str]


def wilson(count: int, runs: int) -> Interval:
    """Wilson's score interval, which stays honest for shares near 0 and 1."""
    middle = (count + Z * Z / 2) / (runs + Z * Z)
    reach = Z * sqrt(count * (runs - count) / runs + Z * Z / 4) / (runs + Z * Z)
    return (middle - reach if count else 0.0, middle + reach if count < runs else 1.0)


class Tally(Struct):
    runs: int = 0
    moves: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    deaths: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By a character's place in the party and their name, since two may share one."""
    falls: Counter[tuple[int, str]] = field(default_factory=Counter)
    examples: dict[str, int] = {}
    left_out: set[str] = set()

    def count(self, run: int, outcome: Outcome) -> None:
        self.runs += 1
        self.moves += outcome.moves
        self.lengths[outcome.rounds] += 1
        self.left_out |= outcome.left_out
        endings: list[str] = ["party_wins" if outcome.ending == "won" else outcome.ending]
        if any(fate == "dead" for _, fate in outcome.fates):
            endings.append("any_death")
        for ending in endings:
            self.endings[ending] += 1
            self.examples.setdefault(ending, run)
        for place, (name, fate) in enumerate(outcome.fates):
            self.deaths[place, name] += fate == "dead"
            self.falls[place, name] += fate != "standing"

    def add(self, later: "Tally") -> None:
        self.runs += later.runs
        self.moves += later.moves
        self.endings.update(later.endings)
        self.lengths.update(later.lengths)
        self.deaths.update(later.deaths)
        self.falls.update(later.falls)
        self.examples = later.examples | self.examples
        self.left_out |= later.left_out

    def report(self, seed: int, tactics: list[str], left_out: list[str]) -> Report:
        runs, endings = self.runs, self.endings
        rounds = sum(length * count for length, count in self.lengths.items()) / runs
        squares = sum((n - rounds) ** 2 * count for n, count in sorted(self.lengths.items()))
        reach = Z * sqrt(squares / max(1, runs - 1) / runs)
        shares = ("party_wins", "any_death", "wipe", "undecided")
        intervals = {name: wilson(endings[name], runs) for name in shares}
        return Report(
            runs=runs,
            party_wins=endings["party_wins"] / runs,
            any_death=endings["any_death"] / runs,
            wipe=endings["wipe"] / runs,
            undecided=endings["undecided"] / runs,
            rounds=rounds,
            intervals=intervals | {"rounds": (max(0.0, rounds - reach), rounds + reach)},
            characters=[self._risk(who) for who in sorted(self.falls)],
            lengths=dict(sorted(self.lengths.items())),
            examples=dict(sorted(self.examples.items())),
            moves=self.moves,
            seed=seed,
            tactics=tactics,
            left_out=[*sorted(self.left_out), *left_out],
        )

    def _risk(self, who: tuple[int, str]) -> Risk:
        runs, deaths, falls = self.runs, self.deaths[who], self.falls[who]
        intervals = {"dies": wilson(deaths, runs), "falls": wilson(falls, runs)}
        return Risk(who[1], deaths / runs, falls / runs, intervals)
