"""The results of the hazard die that depend on the place."""

from rollbook.domain.core.narration import Narration, ask_to_narrate
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import rule
from rollbook.domain.state import Group, State

ENCOUNTER = rule(
    "hazard.encounter",
    "Encounters",
    "A setback brings an encounter that suits the place. A percept is a sign of the next one.",
    "The referee chooses, and the sign should prove true.",
)

LOCALITY = rule(
    "hazard.locality",
    "The dungeon changes",
    "A d6 picks the change: on 1 a way is blocked, on 2 or 3 a door shuts or opens, on 4 or 5 "
    "water takes a new course, and on 6 something hidden shows.",
    "The die is a suggestion, and the referee decides.",
)
_CHANGES = {
    "obstruction": "A way is blocked",
    "door": "A door shuts or opens",
    "water": "Water takes a new course",
    "secret": "Something hidden shows",
}
_CHANGE_BY_FACE = ("obstruction", "door", "door", "water", "water", "secret")


def encounter(play: Play, group: Group) -> None:
    question = "What does the party meet?"
    ask_to_narrate(play, question, ENCOUNTER, step=Encounter(group.id), holds=(group.id,))


class Encounter(Narration, frozen=True):
    name = "hazard.encounter"
    group: str

    def moot(self, state: State) -> bool:
        """Spawning a foe answers the question."""
        return self.group in state.combat.fights


def percept(play: Play, group: Group) -> None:
    ask_to_narrate(play, "What sign of the next encounter does the party notice?", ENCOUNTER)


def dungeon_locality(play: Play, group: Group) -> None:
    suggested = _CHANGE_BY_FACE[play.roll_die(6, "what changes") - 1]
    question = f"What changes in the dungeon? The die suggests: {_CHANGES[suggested].lower()}."
    ask_to_narrate(play, question, LOCALITY, {suggested: _CHANGES[suggested], **_CHANGES})
