"""The wilderness turn."""

from rollbook.domain.core.conditions import has
from rollbook.domain.core.items.supplies import NO_RATIONS, eat
from rollbook.domain.core.lookup import members, now
from rollbook.domain.core.turns import MoveSpent
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.moves import Choices
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.hazard.die import hazard_turn
from rollbook.domain.mechanics.hazard.results import (
    EXPIRE,
    FATIGUE,
    expire,
    free_turn,
    minor_harm,
    roll_on,
    transients,
)
from rollbook.domain.mechanics.hazard.seasons import ask_about_the_weather
from rollbook.domain.mechanics.hazard.upkeep import provider_for, upkeep
from rollbook.domain.mechanics.maps.hazards import encounter, percept
from rollbook.domain.state import Group, State

RULEBOOK = Rulebook()
WILDERNESS = RULEBOOK.rule(
    "hazard.wilderness",
    "The hazard die in the wilderness",
    "1: an encounter, or the way is cut. 2: fatigue. 3: a passing condition ends. 4: the weather "
    "or something else changes. 5: a sign of the next encounter. 6: a free turn.",
)
DAY_OR_NIGHT = RULEBOOK.rule(
    "hazard.day_night",
    "By day or by night",
    "Chance decides whether a setback in the wilderness comes in daylight or in the dark.",
    "On a d6, 1 to 3 is by day.",
)


def _setback(play: Play, group: Group) -> None:
    when = roll_on(play, ["day"] * 3 + ["night"] * 3, "day or night")
    play.ask(
        None,
        f"A setback comes by {when}. What is it?",
        WildSetback(group.id),
        {"encounter": "An encounter", "way_cut": "The road or a bridge is out"},
        rule=DAY_OR_NIGHT,
        free_text=True,
        holds=(group.id,),
    )


class WildSetback(Step, frozen=True):
    name = "hazard.wilderness_setback"
    group: str

    def resume(self, play: Play, reply: Reply) -> None:
        if reply.option == "encounter":
            encounter(play, play.state.dungeon.groups[self.group])

    def moot(self, state: State) -> bool:
        return self.group in state.combat.fights


def _fatigue(play: Play, group: Group) -> None:
    for character in members(play.state, group.id):
        foodless = has(character, NO_RATIONS)
        if not (character.standing and (foodless or provider_for(play.state, character))):
            minor_harm(play, [character])
            continue
        rest = "Rest this turn" if foodless else "Rest this turn and eat a ration"
        play.ask(
            character.player,
            f"{character.name} is worn out. Rest, or press on?",
            CampOrPressOn(character.id),
            {"rest": rest, "press_on": "Press on, with minor harm"},
            rule=FATIGUE,
            about=character.id,
            holds=(character.id,),
        )


class CampOrPressOn(Step, frozen=True):
    name = "hazard.camp_or_press_on"
    character: str

    def resume(self, play: Play, reply: Reply) -> None:
        character = play.state.characters[self.character]
        if reply.option == "press_on":
            minor_harm(play, [character])
            return
        if not has(character, NO_RATIONS):
            if not (provider := provider_for(play.state, character)):
                raise Refused(FATIGUE, f"{character.name} has no ration left")
            eat(play, character, FATIGUE, provider)
        play.emit(MoveSpent(character.group, character.ref, rule=FATIGUE))
        if not character.follower:
            play.preset.rest(play, now(play, character), "turn", False)

    def moot(self, state: State) -> bool:
        character = state.characters[self.character]
        return not character.standing or character.group in state.combat.fights


def _expiration(play: Play, group: Group) -> None:
    passing = list(transients(play.state, group.id))
    if len(passing) == 1:
        expire(play, *passing[0])
    elif passing:
        play.ask(None, "Which passing condition ends?", WhichEnds(group.id), {}, rule=EXPIRE)


class WhichEnds(Step, frozen=True):
    name = "hazard.which_ends"
    group: str

    def more_options(self, state: State) -> Choices:
        passing = transients(state, self.group)
        return {
            f"{b.id}:{key}"[:100]: f"{b.conditions[key].name}, on {b.name}" for b, key in passing
        }

    def resume(self, play: Play, reply: Reply) -> None:
        for bearer, key in transients(play.state, self.group):
            if f"{bearer.id}:{key}"[:100] == reply.option:
                expire(play, bearer, key)

    def moot(self, state: State) -> bool:
        return not self.more_options(state)


def _locality(play: Play, group: Group) -> None:
    ask_about_the_weather(play, group, WILDERNESS)


wilderness_die = hazard_turn(
    "wilderness",
    WILDERNESS,
    {
        "setback": _setback,
        "fatigue": _fatigue,
        "expiration": _expiration,
        "locality": _locality,
        "percept": percept,
        "advantage": free_turn,
    },
)


def wilderness_turn(play: Play, group: Group) -> None:
    upkeep(play, group)
    wilderness_die(play, group)
