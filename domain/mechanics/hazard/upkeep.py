"""What a day on the road costs: a ration, or exhaustion."""

from rollbook.domain.core.conditions import afflict, has, lift_any
from rollbook.domain.core.items.supplies import NO_RATIONS, eat, rations
from rollbook.domain.core.lookup import members, now
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.hazard.results import minor_harm
from rollbook.domain.state import Character, Group, State

RULEBOOK = Rulebook()
UPKEEP = RULEBOOK.rule(
    "hazard.upkeep",
    "Rations on the road",
    "Every wilderness turn costs each traveller a ration. Whoever goes without becomes exhausted, "
    "and whoever begins a turn exhausted takes minor harm.",
    "The harm comes before the meal, and eating ends exhaustion. A follower with no food eats "
    "their leader's. Anyone with the condition “needs no rations” is spared.",
)


def _leader_here(state: State, character: Character) -> Character | None:
    leader = character.follower and state.characters.get(character.follower.leader)
    return leader if leader and leader in members(state, character.group) else None


def provider_for(state: State, character: Character) -> Character | None:
    """Whose ration a character would eat."""
    near = (state.characters[character.id], _leader_here(state, character))
    return next((each for each in near if each and rations(each)), None)


def upkeep(play: Play, group: Group) -> None:
    for character in members(play.state, group.id):
        if has(character, "exhausted"):
            minor_harm(play, [character])
        if not now(play, character).dead:
            _feed(play, character)


def _feed(play: Play, character: Character) -> None:
    if has(character, NO_RATIONS):
        lift_any(play, character, "exhausted", UPKEEP)
    elif provider := provider_for(play.state, character):
        eat(play, character, UPKEEP, provider)
    else:
        _go_hungry(play, character)


def _go_hungry(play: Play, character: Character) -> None:
    if not has(character, "exhausted"):
        afflict(play, character, "exhausted", UPKEEP)
