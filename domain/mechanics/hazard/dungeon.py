"""The dungeon turn."""

from rollbook.domain.core.items.supplies import eat, rations
from rollbook.domain.core.lookup import members
from rollbook.domain.core.party.recovery import rest_for
from rollbook.domain.core.turns import MoveSpent
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.hazard.die import hazard_turn
from rollbook.domain.mechanics.hazard.results import FATIGUE, expiration, free_turn, minor_harm
from rollbook.domain.mechanics.maps.hazards import dungeon_locality, encounter, percept
from rollbook.domain.state import Group, State, amid

RULEBOOK = Rulebook()
DUNGEON = RULEBOOK.rule(
    "hazard.dungeon",
    "The hazard die in a dungeon",
    "1: an encounter. 2: fatigue. 3: light and spells run out. 4: the dungeon changes. "
    "5: a sign of the next encounter. 6: a free turn.",
)


def _fatigue(play: Play, group: Group) -> None:
    party = members(play.state, group.id)
    standing = [character for character in party if character.standing]
    if not standing or not any(map(rations, party)):
        minor_harm(play, party)
        return
    # Any of the party may answer. A prompt names one seat, so it names whoever rolled the die.
    caller = next((each for each in standing if each.player == play.seat.id), standing[0])
    play.ask(
        caller.player,
        f"Fatigue overtakes {amid(group)}. Rest, or press on?",
        RestOrPressOn(group.id),
        {
            "rest": "Rest this turn and share a ration",
            "press_on": "Press on, with minor harm to each",
        },
        rule=FATIGUE,
        about=caller.id,
        holds=(group.id,),
    )


class RestOrPressOn(Step, frozen=True):
    name = "hazard.rest_or_press_on"
    for_party = True
    group: str

    def resume(self, play: Play, reply: Reply) -> None:
        party, group = members(play.state, self.group), play.state.dungeon.groups[self.group]
        if reply.option == "press_on":
            minor_harm(play, party)
            return
        provider = max(party, key=rations)
        if not rations(provider):
            raise Refused(FATIGUE, "Nobody has a ration left")
        eat(play, provider, FATIGUE)
        play.emit(MoveSpent(group.id, group.ref, rule=FATIGUE))
        rest_for(play, group, "turn", FATIGUE)

    def moot(self, state: State) -> bool:
        return self.group in state.combat.fights or not members(state, self.group)


dungeon_turn = hazard_turn(
    "dungeon",
    DUNGEON,
    {
        "setback": encounter,
        "fatigue": _fatigue,
        "expiration": expiration,
        "locality": dungeon_locality,
        "percept": percept,
        "advantage": free_turn,
    },
)
