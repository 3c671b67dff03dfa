"""A d20 roll to hit, by a character or by a foe."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from msgspec import UNSET

from rollbook.domain.content.entries import UNARMOURED
from rollbook.domain.core.combat.attacks import Aim
from rollbook.domain.core.combat.misses import (
    MayMiss,
    Miss,
    missed_by_character,
)
from rollbook.domain.core.creatures.checks import Edge
from rollbook.domain.core.creatures.foes import foe_number
from rollbook.domain.kernel.events import changes_nothing
from rollbook.domain.kernel.face_readers import FaceReader
from rollbook.domain.kernel.past import PastEntry
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import aside, summed
from rollbook.domain.state import Ref, State, amid

RULEBOOK = Rulebook()
CRITICAL = RULEBOOK.rule(
    "stonehell.crit",
    "Critical hits",
    "A natural 20, a strong attack, a parry or a sneak attack lets the player roll the weapon's "
    "die twice, or take its highest face. Bonuses are added once.",
    "The player chooses once the hit has happened, or beforehand if they like. Several causes "
    "count as one. A foe always rolls twice.",
)

IF_UNARMOURED = "hits, if it is unarmoured"
"""All that a player can be told of a foe whose AC is secret."""

Outcome = Literal["miss", "hit", "critical"]


_HITS = {"miss": "misses", "hit": "hits", "critical": "lands a critical hit on"}


@changes_nothing
class Attacked(MayMiss, tag="attacked", frozen=True, kw_only=True):
    """A character's roll to hit a foe."""

    character: Ref
    foe: Ref
    weapon: str
    natural: int
    bonuses: tuple[tuple[str, int], ...] = ()
    edge: str | None = None
    outcome: Outcome

    def sentence(self) -> str:
        return (
            f"{self.character.name} {_HITS[self.outcome]} {amid(self.foe)} with the {self.weapon}: "
            f"{summed((self.natural,), self.bonuses)}{aside(self.edge)}."
        )

    def misses(self, state: State, entry: PastEntry) -> Iterator[Miss]:
        if self.outcome == "miss":
            yield from missed_by_character(
                state, self.character, self.foe.id, self.weapon, self.rule
            )


@dataclass(frozen=True)
class ToHit(FaceReader):
    better = "high"
    sign: int
    least: int
    """The lowest face that hits."""
    criticals: bool = True

    def __call__(self, faces: Faces) -> Outcome:
        natural = Edge(self.sign).natural(faces)
        if natural == 20:
            return "critical" if self.criticals else "hit"
        return "hit" if natural != 1 and natural >= self.least else "miss"


def roll_to_hit(
    play: Play,
    aim: Aim,
    bonuses: tuple[tuple[str, int], ...],
    edge: Edge,
    rule: str,
    needed: Callable[[int], int] = lambda ac: ac,
    *,
    criticals: bool = True,
) -> Outcome:
    """Roll a character's d20 against a foe's AC. `needed` gives the total that hits an AC."""
    foe, plus = aim.foe, sum(amount for _, amount in bonuses)
    # The AC only counts as consulted after the roll, so that a mistyped d20 can be pointed out.
    least = needed(UNARMOURED if foe.ac is UNSET else foe.ac) - plus
    outcome = play.roll(
        edge.dice, f"{aim.character.name}'s attack", ToHit(edge.sign, least, criticals)
    )
    which = f"{aim.key} on {foe.id}"
    if foe.ac is UNSET:
        play.foretell(f"AC 10 for {which}", None if outcome == "miss" else IF_UNARMOURED)
    play.foretell(f"20 for {which}", "natural 20" if outcome == "critical" else None)
    foe_number(play, foe, foe.ac)
    play.foretell(f"hit for {which}", None if outcome == "miss" else "hits")
    play.emit(
        Attacked(
            character=aim.character.ref,
            foe=foe.ref,
            weapon=aim.item.name,
            natural=edge.natural(play.shown),
            bonuses=tuple(each for each in bonuses if each[1]),
            edge=edge.note,
            outcome=outcome,
            rule=rule,
        )
    )
    return outcome
