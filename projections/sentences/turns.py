"""Sentences about groups, the passing of time, and the table's own rules."""

from rollbook.domain.core.party.groups import PartyMerged, PartySplit
from rollbook.domain.core.party.recovery import Recovered, Rested
from rollbook.domain.core.table.settings import HouseRulesSet, OptionSet
from rollbook.domain.core.turns import MoveSpent, TurnBegan, TurnEnded
from rollbook.domain.kernel.options import OPTIONS
from rollbook.domain.mechanics.hazard.die import HazardPending, HazardRolled, HazardWaived
from rollbook.domain.mechanics.hazard.haven import DisasterForetold
from rollbook.domain.mechanics.hazard.results import FreeTurnWon
from rollbook.domain.state import amid, names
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
    ("wilderness", "expiration"): "a passing condition ends, if there is one",
    ("combat", "fatigue"): "those in melee tire, and take minor harm",
    ("haven", "fatigue"): "a shortage",
    ("haven", "expiration"): "some of the haven's troubles end, if it has any",
    ("haven", "percept"): "an omen",
    ("haven", "advantage"): "everyone recovers fully",
}
_SPANS = {"meal": "An hour over a large meal"}


def turn_title(event: TurnBegan) -> str:
    """A fight is counted in its own rounds, which the first release did not log here."""
    if event.kind != "combat":
        return f"{event.kind.capitalize()} turn {event.number}"
    return f"Round {event.round}" if event.round else "A new round"


@tells(TurnBegan)
def _turn_began(event: TurnBegan) -> str:
    free = ", free of hazards" if event.free else ""
    return f"{turn_title(event)} begins for {amid(event.group)}{free}."


@tells(TurnEnded)
def _turn_ended(event: TurnEnded) -> str:
    return f"The {event.kind} turn ends for {amid(event.group)}."


@tells(MoveSpent)
def _move_spent(event: MoveSpent) -> str:
    return f"This turn's move is spent for {amid(event.by)}."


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
    again = f"The next {event.face} in a {event.kind} turn must be played."
    return f"The referee waives the result. {again}"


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
    rest = _SPANS.get(event.span, f"A {event.span} of rest")
    return f"{rest} goes by for {amid(event.group)}."


@tells(Recovered)
def _recovered(event: Recovered) -> str:
    return f"{event.character.name} recovers."


@tells(PartySplit)
def _party_split(event: PartySplit) -> str:
    return f"A new group forms, {event.group.name}: {names(event.characters + event.followers)}."


@tells(PartyMerged)
def _party_merged(event: PartyMerged) -> str:
    return f"Two groups become one: {amid(event.group)} and {amid(event.into)}."


@tells(OptionSet)
def _option_set(event: OptionSet) -> str:
    if not (option := OPTIONS.get(event.name)):
        return "The referee changes an option that this release does not have."
    was, now = (option.values.get(each, each) for each in (event.was, event.value))
    return f"The option “{option.title}” goes from “{was}” to “{now}”."


@tells(HouseRulesSet)
def _house_rules_set(event: HouseRulesSet) -> str:
    if event.public:
        return (
            f"The house rules now cover {event.summary}."
            if event.summary
            else "No house rules are in force."
        )
    return f"The house rules have {event.summary or 'no monsters'}."
