"""The chance of each way that some dice can be read."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import ClassVar, Generic, Literal, TypeVar

from rollbook.domain.state import Dice

T = TypeVar("T", bound=Hashable)
Faces = tuple[int, ...]
Read = Callable[[Faces], Hashable]
Branches = list[tuple[Faces, Fraction]]


@dataclass(frozen=True)
class FaceReader:
    """A `read` for `play.roll` that is compared by value, so that its odds are worked out once."""

    alike: ClassVar[tuple[range, ...] | None] = None
    """Runs of faces that it cannot tell apart. They make a large pool quick to count."""
    better: ClassVar[Literal["low", "high"] | None] = None
    """Which faces whoever rolls should hope for."""
    rehearsed: ClassVar[int | None] = None
    """The face to make up when asking for real dice, where the usual one would tie for ever."""


@dataclass(frozen=True)
class Row(FaceReader, Generic[T]):
    """Reads one die off a list that has a row for each face."""

    rows: tuple[T, ...]

    def __call__(self, faces: Faces) -> T:
        return self.rows[faces[0] - 1]


def throws_to_count(dice: Dice, read: Read) -> int:
    kinds = len(getattr(read, "alike", None) or range(dice.sides))
    return comb(dice.count + kinds - 1, dice.count)


def branches(dice: Dice, read: Read) -> Branches:
    """One throw to stand for each reading, with the chance of that reading."""
    lasting = isinstance(read, FaceReader) or read in (sum, max)
    return (_branches if lasting else _branches.__wrapped__)(dice, read)


@lru_cache(maxsize=4096)
def _branches(dice: Dice, read: Read) -> Branches:
    runs = getattr(read, "alike", None) or [range(n, n + 1) for n in range(1, dice.sides + 1)]
    width = {run[0]: len(run) for run in runs}
    examples: dict[Hashable, Faces] = {}
    ways: Counter[Hashable] = Counter()
    for faces in combinations_with_replacement(width, dice.count):
        reading = read(faces)
        examples.setdefault(reading, faces)
        orders = factorial(dice.count) // prod(map(factorial, Counter(faces).values()))
        ways[reading] += orders * prod(width[face] for face in faces)
    return [(examples[each], Fraction(ways[each], dice.sides**dice.count)) for each in ways]
