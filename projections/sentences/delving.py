"""Sentences about characters, places and the passing of time."""

from rollbook.domain.checks.roll_under import RolledUnder
from rollbook.domain.core.characters import CharacterCreated
from rollbook.domain.core.conditions import ConditionAdded, ConditionEnded
from rollbook.domain.core.supplies import ItemUsed
from rollbook.domain.core.turns import MoveSpent, TurnBegan
from rollbook.domain.hazard.die import FreeTurnWon, HazardRolled
from rollbook.projections.sentences.registry import aside, plus, tells

_HAZARDS = {
    "setback": "a setback",
    "fatigue": "fatigue",
    "expiration": "light and passing effects run out",
    "locality": "the surroundings change",
    "percept": "a sign of what is coming",
    "advantage": "an advantage",
}


@tells(CharacterCreated)
def _character_created(event: CharacterCreated) -> str:
    character = event.character
    playbook = f" the {character.playbook.capitalize()}" if character.playbook else ""
    hp = f", with {character.hp} HP" if character.hp else ""
    return f"{character.name}{playbook} joins the party{hp}."


@tells(RolledUnder)
def _rolled_under(event: RolledUnder) -> str:
    verb = "passes" if event.grade.passed else "fails"
    return (
        f"{event.character.name} {verb} the {event.ability.upper()} {event.purpose}: "
        f"{event.natural} against {event.score}{plus(event.modifier)}{aside(event.edge)}."
    )


@tells(ConditionAdded)
def _condition_added(event: ConditionAdded) -> str:
    return f"{event.target.name} gains a condition: {event.condition.name}."


@tells(ConditionEnded)
def _condition_ended(event: ConditionEnded) -> str:
    return f"{event.target.name} loses a condition: {event.name}."


@tells(ItemUsed)
def _item_used(event: ItemUsed) -> str:
    return f"{event.character.name} uses one of their {event.name}, leaving {event.left}."


@tells(TurnBegan)
def _turn_began(event: TurnBegan) -> str:
    free = ", free of hazards" if event.free else ""
    return f"{event.group.name} begins {event.kind} turn {event.number}{free}."


@tells(MoveSpent)
def _move_spent(event: MoveSpent) -> str:
    return f"{event.by.name} spends this turn's move."


@tells(HazardRolled)
def _hazard_rolled(event: HazardRolled) -> str:
    return f"The hazard die shows {event.face}: {_HAZARDS.get(event.result, event.result)}."


@tells(FreeTurnWon)
def _free_turn_won(event: FreeTurnWon) -> str:
    return f"{event.group.name} will have a free {event.kind} turn after this one."
