"""The combat turn, in which the hazard die also serves as initiative."""

from rollbook.domain.core.combat.fights import OrderSet
from rollbook.domain.core.combat.melee import opponents
from rollbook.domain.core.lookup import members
from rollbook.domain.core.prompts.narration import ask_referee
from rollbook.domain.kernel.options import Label, TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.systems import System, built_in, unchanged
from rollbook.domain.mechanics.hazard.die import Result, hazard_turn
from rollbook.domain.mechanics.hazard.results import expiration, free_turn, minor_harm
from rollbook.domain.mechanics.maps.hazards import encounter, percept
from rollbook.domain.state import Group, State

RULEBOOK = Rulebook()
COMBAT = RULEBOOK.rule(
    "hazard.combat",
    "The hazard die in a fight",
    "1: the foes go first, or more arrive. 2: minor harm to those in melee. 3: light and fire "
    "run out. 4: the battlefield changes. 5: a sign of the next encounter. 6: a free turn.",
)
INITIATIVE = RULEBOOK.rule(
    "hazard.initiative",
    "Who goes first",
    "Fights need no initiative roll besides the hazard die.",
    "The party acts first, except after a setback that puts the foes first.",
)
COMBAT_ORDER = TableOption(
    "combat_order",
    "What decides who goes first",
    INITIATIVE,
    {
        "hazard": "The hazard die",
        "initiative": "This game's own initiative, with no hazard die in fights",
    },
    {
        "hazard": Label(
            "Hazard die in fights",
            "One d6 each round takes the place of initiative, and can bring more foes, "
            "fatigue, guttering torches or a free turn.",
        )
    },
)


def _setback(play: Play, group: Group) -> None:
    play.ask(
        None,
        "A setback: do the foes go first, or do more arrive?",
        CombatSetback(group.id),
        {"foes_first": "The foes go first", "more_foes": "More foes arrive"},
        rule=COMBAT,
        holds=(group.id,),
    )


class CombatSetback(Step, frozen=True):
    name = "hazard.combat_setback"
    group: str

    def resume(self, play: Play, reply: Reply) -> None:
        if reply.option == "foes_first":
            party = tuple(character.ref for character in members(play.state, self.group))
            play.emit(OrderSet(self.group, party, rule=INITIATIVE))
        else:
            encounter(play, play.state.dungeon.groups[self.group])

    def moot(self, state: State) -> bool:
        return self.group not in state.combat.fights


def _fatigue(play: Play, group: Group) -> None:
    party = members(play.state, group.id)
    minor_harm(play, [each for each in party if each.standing and opponents(play.state, each)])


def _locality(play: Play, group: Group) -> None:
    ask_referee(play, "How does the battlefield change?", COMBAT, group.id)


combat_turn = hazard_turn(
    "combat",
    COMBAT,
    {
        "setback": _setback,
        "fatigue": _fatigue,
        "expiration": expiration,
        "locality": _locality,
        "percept": percept,
        "advantage": free_turn,
    },
)


def or_hazard_die(initiative: Result) -> Result:
    """Open a combat turn with a game's own initiative, unless the table chose the hazard die."""
    return lambda play, group: (
        initiative if COMBAT_ORDER.of(play.state) == "initiative" else combat_turn
    )(play, group)


OR_HAZARD_ORDER = built_in(COMBAT_ORDER, "initiative", "hazard")
ONLY_HAZARD_ORDER = System(
    option=COMBAT_ORDER,
    fittings={"hazard": unchanged},
    refusals={"initiative": "This game has no initiative but the hazard die"},
)
