"""Sentences about the pool game."""

from collections import Counter

from rollbook.domain.games.pool.abilities import AbilityCounted, GiftUsed
from rollbook.domain.games.pool.checks import PoolRolled, Tricked
from rollbook.domain.games.pool.foe_attacks import FoePoolRolled
from rollbook.domain.games.pool.kin import BorrowingEnded, SkillBorrowed
from rollbook.domain.games.pool.rounds import InitiativeOpened, InitiativeTaken, NerveShaken
from rollbook.domain.games.pool.training import FreeDiceCounted, Trained
from rollbook.domain.games.pool.wounds import Felled, Wounded, WoundsHealed
from rollbook.domain.state import Wound, amid
from rollbook.projections.sentences.fighting import STRUCK
from rollbook.projections.sentences.registry import aside, reworded, tells

_OUTCOMES = {
    "pass": "passes",
    "fail": "fails",
    "miss": "misses",
    "hit": "hits",
    "critical": "is a critical hit",
}
_LOSSES = {"first": "one of their own", "half": "half their number"}


def _successes(count: int) -> str:
    return f"{count} success{'' if count == 1 else 'es'}"


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count or 'no'} dice"


def _wounds(wounds: tuple[Wound, ...]) -> str:
    kinds = Counter(wound.severity for wound in wounds).items()
    return " and ".join(f"a {kind} wound" if n == 1 else f"{n} {kind} wounds" for kind, n in kinds)


@tells(PoolRolled)
def _pool_rolled(event: PoolRolled) -> str:
    pool = ", ".join(f"{name} {dice}" for name, dice in event.parts)
    faces = " ".join(map(str, event.faces)) or "no dice"
    might = f", Might {' '.join(map(str, event.might))}" if event.might else ""
    free = f" and {event.free} for the weapon" if event.free else ""
    needed = f" of {event.target} needed" if event.target else ""
    working = f"{_successes(event.successes)}{needed}, from {faces}{might}{free}{aside(pool)}"
    purpose = reworded(event.purpose)
    return f"{event.character.name}'s {purpose} {_OUTCOMES[event.outcome]}: {working}."


@tells(FoePoolRolled)
def _foe_pool_rolled(event: FoePoolRolled) -> str:
    working = f"{_successes(event.successes)} against AC {event.ac}"
    return f"{event.character.name} {STRUCK[event.outcome]} {amid(event.foe)}: {working}."


@tells(Tricked)
def _tricked(event: Tricked) -> str:
    return f"{event.character.name}'s check succeeds after all."


@tells(AbilityCounted)
def _ability_counted(event: AbilityCounted) -> str:
    return f"{event.character.name} {'uses' if event.spent else 'gets back'} {event.ability}."


@tells(GiftUsed)
def _gift_used(event: GiftUsed) -> str:
    return f"{event.character.name} uses {event.ability} for this session."


@tells(SkillBorrowed)
def _skill_borrowed(event: SkillBorrowed) -> str:
    return f"{event.character.name} adds {_dice(event.dice)} to {event.skill} for today."


@tells(BorrowingEnded)
def _borrowing_ended(event: BorrowingEnded) -> str:
    return f"{event.character.name} can be Versatile afresh."


@tells(Trained)
def _trained(event: Trained) -> str:
    return f"{event.character.name} now has {_dice(event.dice)} in {event.skill}."


@tells(FreeDiceCounted)
def _free_dice_counted(event: FreeDiceCounted) -> str:
    return f"{event.character.name} has {_dice(event.dice)} left to put into skills."


@tells(InitiativeOpened)
def _initiative_opened(event: InitiativeOpened) -> str:
    return f"It takes {_successes(event.target)} to act before the foes."


@tells(InitiativeTaken)
def _initiative_taken(event: InitiativeTaken) -> str:
    return f"{event.character.name} acts {'before' if event.first else 'after'} the foes."


@tells(NerveShaken)
def _nerve_shaken(event: NerveShaken) -> str:
    return f"The foes are shaken by the loss of {_LOSSES[event.cause]}."


@tells(Felled)
def _felled(event: Felled) -> str:
    by = f" by {_successes(event.successes)}" if event.successes else ""
    return f"{event.character.name} is felled{by}, and needs first aid."


@tells(Wounded)
def _wounded(event: Wounded) -> str:
    return f"That leaves {amid(event.body)} with {_wounds(event.wounds)}."


@tells(WoundsHealed)
def _wounds_healed(event: WoundsHealed) -> str:
    return f"{event.character.name} gets over {_wounds(event.healed)}."
