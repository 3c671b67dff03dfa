"""The haven turn."""

from msgspec import UNSET

from rollbook.domain.content.loading import content_of
from rollbook.domain.core.conditions import afflict, lift, lift_any, place_of
from rollbook.domain.core.lookup import members
from rollbook.domain.core.party.recovery import Recovered, restore
from rollbook.domain.core.prompts.narration import TOLD, ask_referee
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Choices
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Recovery
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.hazard.die import hazard_turn
from rollbook.domain.mechanics.hazard.results import roll_on
from rollbook.domain.mechanics.hazard.seasons import ask_about_the_season
from rollbook.domain.mechanics.maps.hazards import encounter
from rollbook.domain.state import REFEREE_ONLY, Area, Group, Ref, State

RULEBOOK = Rulebook()
HAVEN = RULEBOOK.rule(
    "hazard.haven",
    "The hazard die in a haven",
    "1: an encounter or a disaster. 2: a shortage. 3: some of the haven's troubles end. 4: the "
    "season turns, or something else changes. 5: an omen of disaster. 6: full recovery.",
)
SHORTAGE = RULEBOOK.rule(
    "hazard.shortage",
    "Shortages",
    "A d6 says what the haven lacks: medicine on 1, water on 2 or 3, food on 4 or 5, trust on 6.",
    "It becomes a condition of the haven. The referee says what it does.",
)
DISASTER = RULEBOOK.rule(
    "hazard.disaster",
    "Disasters",
    "A d6 picks among invasion, insurrection, fire, earthquake, flood and a falling star.",
    "An omen can roll it ahead of time, and is then sure to come true. The referee plays it out.",
)
FULL_RECOVERY = RULEBOOK.rule(
    "hazard.full_recovery",
    "Full recovery",
    "On a 6 in a haven, everyone recovers completely.",
    "Hit points go to the most that they could be, and all else that rest can mend is mended. "
    "Poison still needs its antidote.",
)


class DisasterForetold(Event, tag="disaster_foretold", frozen=True):
    """The next disaster at a haven is named, or called off."""

    group: Ref
    disaster: str | None
    """None once it has come."""

    def reduce(self, state: State) -> Changes:
        return update(state.dungeon.groups[self.group.id], omen=self.disaster or UNSET)

    def sentence(self) -> str:
        return (
            f"The next disaster will be: {self.disaster}."
            if self.disaster
            else "No disaster is foretold now."
        )


class _InHaven(Step, frozen=True):
    group: str
    area: str | None = None

    def party(self, state: State) -> Group:
        return state.dungeon.groups[self.group]

    def place(self, state: State) -> Area | Group:
        """The haven that the question was about, which the party may have left since."""
        area = state.dungeon.areas.get(self.area or "")
        return area if area and area.known else self.party(state)


def _next_disaster(play: Play, group: Group) -> str:
    disasters = content_of(play.state).hazard.disasters
    return group.omen or roll_on(play, disasters, "disaster", hidden=True)


def _setback(play: Play, group: Group) -> None:
    options = {"encounter": "An encounter", "disaster": "A disaster"}
    question, step = "Trouble comes to the haven. Of what kind?", HavenSetback(group.id)
    play.ask(None, question, step, options, rule=HAVEN, free_text=True, holds=(group.id,))


class HavenSetback(_InHaven, frozen=True):
    name = "hazard.haven_setback"

    def resume(self, play: Play, reply: Reply) -> None:
        group = self.party(play.state)
        if reply.option == "encounter":
            encounter(play, group)
        elif reply.option == "disaster":
            disaster = _next_disaster(play, group)
            play.emit(DisasterForetold(group.ref, None, rule=DISASTER, audience=REFEREE_ONLY))
            ask_referee(
                play, f"Disaster strikes: {disaster}. What comes of it?", DISASTER, group.id
            )

    def moot(self, state: State) -> bool:
        return self.group in state.combat.fights


def _shortage(play: Play, group: Group) -> None:
    kind = roll_on(play, content_of(play.state).hazard.shortages, "shortage")
    afflict(play, place_of(play.state, group), f"shortage ({kind})", SHORTAGE)


def _expiration(play: Play, group: Group) -> None:
    step = TroublesEnd(group.id, group.area)
    if step.place(play.state).conditions:
        step.ask(play)


class TroublesEnd(_InHaven, frozen=True):
    name = "hazard.troubles_end"

    def ask(self, play: Play) -> None:
        question, options = "Which of the haven's conditions end?", {"done": "No more of them"}
        play.ask(None, question, self, options, rule=HAVEN, free_text=True)

    def more_options(self, state: State) -> Choices:
        return {f":{key}": each.name for key, each in self.place(state).conditions.items()}

    def resume(self, play: Play, reply: Reply) -> None:
        if reply.option and reply.option != "done":
            lift(play, self.place(play.state), reply.option[1:], HAVEN)
            if self.place(play.state).conditions:
                self.ask(play)


def _locality(play: Play, group: Group) -> None:
    ask_about_the_season(play, group, HAVEN)


class Season(_InHaven, frozen=True):
    """No rule asks this. It answers a question that a table of 0.1.0 has open."""

    name = "hazard.season"

    def resume(self, play: Play, reply: Reply) -> None:
        if reply.option == "winter":
            afflict(play, self.place(play.state), "winter", HAVEN)
        elif reply.option == "spring":
            lift_any(play, self.place(play.state), "winter", HAVEN)


def _omen(play: Play, group: Group) -> None:
    question = "What omen of disaster is seen?"
    play.ask(None, question, DisasterOmen(group.id), TOLD, rule=DISASTER, free_text=True)


class DisasterOmen(_InHaven, frozen=True):
    name = "hazard.omen"

    def more_options(self, state: State) -> Choices:
        omen = self.party(state).omen
        return (
            {"hint": f"Hint aloud at: {omen}"}
            if omen
            else {"roll": "Roll the coming disaster, in secret"}
        )

    def on_record(self, option: str, label: str) -> str:
        return TOLD["told"] if option == "hint" else label

    def resume(self, play: Play, reply: Reply) -> None:
        group = self.party(play.state)
        if reply.option == "roll":
            disaster = _next_disaster(play, group)
            play.emit(DisasterForetold(group.ref, disaster, rule=DISASTER, audience=REFEREE_ONLY))
            _omen(play, group)


def _full_recovery(play: Play, group: Group) -> None:
    for character in members(play.state, group.id):
        play.emit(Recovered(character.ref, rule=FULL_RECOVERY))
        restore(play, character, Recovery(best=True, healer=True), FULL_RECOVERY)


haven_turn = hazard_turn(
    "haven",
    HAVEN,
    {
        "setback": _setback,
        "fatigue": _shortage,
        "expiration": _expiration,
        "locality": _locality,
        "percept": _omen,
        "advantage": _full_recovery,
    },
)
