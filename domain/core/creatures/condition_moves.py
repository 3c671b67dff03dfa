"""The referee's giving and ending of conditions, and the toll that some of them take."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.core.conditions import (
    CONDITION,
    Bearer,
    bearer_of,
    entries_on,
    impose,
    lift,
    place_of,
)
from rollbook.domain.core.creatures.checks import passes
from rollbook.domain.core.creatures.harm import hurt
from rollbook.domain.core.lookup import by_id, find, living_foes, members
from rollbook.domain.errors import NotFound, excerpt
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import OVERRIDE, Rulebook
from rollbook.domain.state import Area, Body, Character, Condition, Group, Seat, State

# These ids name the texts that the rules come from, but the referee can give these conditions in
# any game, and any game's house rules can have a kin with an immunity.
RULEBOOK = Rulebook()
BLEEDING = RULEBOOK.rule(
    "stonehell.bleeding",
    "Bleeding",
    "Certain weapons leave a cut that costs 1 hit point every combat turn, and that is easily "
    "bound once the fight is over.",
    "The point goes as each round ends, whatever the armour. Two cuts are no worse than one.",
    phrases={"cause": "bleeding"},
)
POISON = RULEBOOK.rule(
    "stonehell.poison",
    "Poison",
    "A CON save usually keeps a poison from taking hold. Once it has, it costs 1 hit point every "
    "dungeon turn until an antidote is drunk.",
    "The point goes as each turn ends, whatever the armour. The referee rules on rarer poisons, "
    "and on longer turns.",
    phrases={"cause": "poison"},
)
IMMUNITY = RULEBOOK.rule(
    "pool.kin.elf",
    "Elves",
    "An elf has 2 dice for Lore skills, and can be neither charmed nor put to sleep.",
    "The referee decides what counts as either.",
)
_RULES = {"bleeding": BLEEDING, "poisoned": POISON}


class AddCondition(Command):
    """Put a condition on a character, a foe, the party or a known area. Everyone sees it."""

    target: Id
    name: Title
    transient: bool = Field(False, description="Ends when the hazard die shows expiration")
    allow_save: bool = Field(
        True, description="Allow the save that the condition has, as poison does"
    )


class EndCondition(Command):
    """End a condition."""

    target: Id
    name: Title


def take_toll(play: Play, group: Group, kind: str) -> None:
    bodies: list[Body] = [*members(play.state, group.id), *living_foes(play.state, group.id)]
    for body in bodies:
        for key, entry in entries_on(play.state, body).items():
            if entry.damage and entry.each == kind:
                hurt(play, body.id, Blow(entry.damage, _RULES.get(key, CONDITION)))


def _at_hand(state: State) -> dict[str, Bearer]:
    groups = state.dungeon.groups
    places = by_id(place_of(state, group) for group in groups.values())
    return {**state.characters, **state.combat.foes, **groups, **places}


def _find(state: State, wanted: str) -> Bearer:
    bearer = bearer_of(state, wanted)
    if bearer is None or (isinstance(bearer, Area) and not bearer.known):
        known = {id: area for id, area in state.dungeon.areas.items() if area.known}
        return find({**known, **_at_hand(state)}, "character, foe, group or known area", wanted)
    return bearer


def _add_offers(state: State, seat: Seat) -> Iterator[Offer]:
    names = [entry.name for entry in content_of(state).conditions.values()]
    targets = choices(_at_hand(state).values())
    yield Offer("Add a condition", {}, {"target": targets}, {"name": {"examples": names}})


def _end_offers(state: State, seat: Seat) -> Iterator[Offer]:
    for bearer in _at_hand(state).values():
        for key, each in bearer.conditions.items():
            args, path = {"target": bearer.id, "name": each.name}, (*bearer.path, "conditions", key)
            yield Offer(f"End {each.name} on {bearer.name}", args, about=path)


@decides(
    "add_condition",
    AddCondition,
    OVERRIDE,
    title="Add a condition",
    rolls=True,
    referee_only=True,
    offers=_add_offers,
)
def add_condition(play: Play, command: AddCondition) -> None:
    bearer, content = _find(play.state, command.target), content_of(play.state)
    entry = content.conditions.get(plain(command.name))
    if isinstance(bearer, Character):
        kin = content.kin.get(plain(bearer.kin or ""))
        immune = kin and plain(command.name) in kin.immune_to
        play.require(not immune, IMMUNITY, f"An immunity protects {bearer.name} from that")
        can_save = entry and command.allow_save and not bearer.dead and entry.resisted_by
        if can_save and passes(play, bearer, can_save, f"save against being {command.name}"):
            return
    transient = command.transient or bool(entry and entry.transient)
    impose(play, bearer, Condition(command.name, transient), OVERRIDE)


@decides(
    "end_condition",
    EndCondition,
    OVERRIDE,
    title="End a condition",
    referee_only=True,
    offers=_end_offers,
)
def end_condition(play: Play, command: EndCondition) -> None:
    bearer = _find(play.state, command.target)
    # Not by key alone, because a ruling may have renamed the condition.
    keys = {key_for(each.name): key for key, each in bearer.conditions.items()}
    if key_for(command.name) not in keys:
        raise NotFound(f"There is no condition {excerpt(command.name)} on {bearer.name}")
    lift(play, bearer, keys[key_for(command.name)], OVERRIDE)
