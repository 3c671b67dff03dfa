"""Sentences about groups, the passing of time, and the table's own rules."""

from rollbook.domain.core.groups import PartyMerged, PartySplit
from rollbook.domain.core.recovery import Recovered, Rested
from rollbook.domain.core.tables import HouseRulesSet, OptionSet
from rollbook.domain.core.turns import MoveSpent, TurnBegan, TurnEnded
from rollbook.domain.hazard.die import HazardPending, HazardRolled, HazardWaived
from rollbook.domain.hazard.haven import DisasterForetold
from rollbook.domain.hazard.results import FreeTurnWon
from rollbook.domain.state import names
from rollbook.projections.sentences.registry import tells

_HAZARDS = {
    "setback": "a setback",
    "fatigue": "fatigue",
    "expiration": "light and passing effects run out",
    "locality": "the surroundings change",
    "percept": "a sign of what is coming",
    "advantage": "an advantage",
}
_BY_KIND = {
    ("dungeon", "setback"): "an encounter",
    ("dungeon", "fatigue"): "the party must rest and eat, or suffer",
    ("wilderness", "fatigue"): "each must rest and eat, or suffer",
    ("wilderness", "expiration"): "a passing condition ends",
    ("combat", "fatigue"): "those in melee tire, and take minor harm",
    ("haven", "fatigue"): "a shortage",
    ("haven", "expiration"): "troubles end",
    ("haven", "percept"): "an omen",
    ("haven", "advantage"): "everyone recovers fully",
}
_SPANS = {"turn": "rests for a turn", "meal": "takes an hour over a large meal"}


@tells(TurnBegan)
def _turn_began(event: TurnBegan) -> str:
    free = ", free of hazards" if event.free else ""
    return f"{event.group.name} begins {event.kind} turn {event.number}{free}."


@tells(TurnEnded)
def _turn_ended(event: TurnEnded) -> str:
    return f"{event.group.name} ends its {event.kind} turn."


@tells(MoveSpent)
def _move_spent(event: MoveSpent) -> str:
    return f"{event.by.name} spends this turn's move."


@tells(HazardRolled)
def _hazard_rolled(event: HazardRolled) -> str:
    usual = _HAZARDS.get(event.result, event.result)
    meaning = event.text or _BY_KIND.get((event.kind, event.result), usual)
    return f"The hazard die shows {event.face}: {meaning.rstrip('.')}."


@tells(HazardPending)
def _hazard_pending(event: HazardPending) -> str:
    return "The result waits for an answer."


@tells(HazardWaived)
def _hazard_waived(event: HazardWaived) -> str:
    return f"The referee waives the result. The next {event.kind} {event.face} must be played."


@tells(FreeTurnWon)
def _free_turn_won(event: FreeTurnWon) -> str:
    return f"{event.group.name} will have a free {event.kind} turn after this one."


@tells(DisasterForetold)
def _disaster_foretold(event: DisasterForetold) -> str:
    return (
        f"The next disaster will be: {event.disaster}."
        if event.disaster
        else "No disaster is foretold now."
    )


@tells(Rested)
def _rested(event: Rested) -> str:
    return f"{event.group.name} {_SPANS.get(event.span, f'rests for a {event.span}')}."


@tells(Recovered)
def _recovered(event: Recovered) -> str:
    return f"{event.character.name} recovers."


@tells(PartySplit)
def _party_split(event: PartySplit) -> str:
    return f"A new group forms, {event.group.name}: {names(event.characters + event.followers)}."


@tells(PartyMerged)
def _party_merged(event: PartyMerged) -> str:
    return f"Two groups become one: {event.group.name} and {event.into.name}."


@tells(OptionSet)
def _option_set(event: OptionSet) -> str:
    return f"The option {event.name} goes from {event.was} to {event.value}."


@tells(HouseRulesSet)
def _house_rules_set(event: HouseRulesSet) -> str:
    if event.public:
        return (
            f"The house rules now cover {event.summary}."
            if event.summary
            else "The table plays by its preset's content."
        )
    return f"The house rules have {event.summary or 'no monsters'}."
