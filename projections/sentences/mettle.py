"""Sentences about mettle."""

from rollbook.domain.mechanics.mettle.boxes import MettleMarked
from rollbook.domain.mechanics.mettle.mending import BoxesCleared, GritGained, InjuriesMended
from rollbook.domain.mechanics.mettle.peril import ArmNamed, Injured, PerilRolled
from rollbook.domain.state import Injury
from rollbook.projections.sentences.bodies import from_cause
from rollbook.projections.sentences.registry import aside, tells


def _boxes(changes: tuple[tuple[str, int, int], ...]) -> str:
    return ", ".join(f"{place} from {was} to {now}" for place, was, now in changes) or "none"


def _injury(injury: Injury) -> str:
    return f"{injury.kind} ({injury.location})"


@tells(MettleMarked)
def _mettle_marked(event: MettleMarked) -> str:
    armour = f"{event.amount}, less {event.stopped} for armour" if event.stopped else None
    over = f" There is no box for {event.overflow} of it." if event.overflow else ""
    damage = f"{event.amount - event.stopped or 'no'} damage to the {event.location}"
    hit = f"takes {damage}{from_cause(event.rule)}{aside(armour)}"
    marked = f" Boxes marked: {_boxes(event.marked)}." if event.marked else ""
    return f"{event.character.name} {hit}.{marked}{over}"


@tells(PerilRolled)
def _peril_rolled(event: PerilRolled) -> str:
    return f"{event.character.name} is in peril, and rolls {event.face}: {event.peril}."


@tells(Injured)
def _injured(event: Injured) -> str:
    return f"{event.character.name} is injured: {_injury(event.injury)}."


@tells(ArmNamed)
def _arm_named(event: ArmNamed) -> str:
    return f"{event.character.name} cannot use their {event.arm} arm."


@tells(BoxesCleared)
def _boxes_cleared(event: BoxesCleared) -> str:
    return f"{event.character.name} clears boxes: {_boxes(event.cleared)}."


@tells(InjuriesMended)
def _injuries_mended(event: InjuriesMended) -> str:
    mended = ", ".join(map(_injury, event.mended)) or "their trauma"
    return f"{event.character.name} gets over {mended}."


@tells(GritGained)
def _grit_gained(event: GritGained) -> str:
    return f"{event.character.name} gains a box of grit, and its mark: {event.mark}"
