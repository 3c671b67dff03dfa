"""The hazard die, and the referee's waiver of a result."""

from collections.abc import Callable, Mapping

from msgspec import UNSET
from msgspec.structs import replace

from rollbook.domain.content.loading import content_of
from rollbook.domain.core.lookup import acting_group, for_each_group
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Asked, Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.maps.hazards import postpone
from rollbook.domain.mechanics.procedures.effects import Scope, befall
from rollbook.domain.state import Group, Ref, State

RULEBOOK = Rulebook()
DIE = RULEBOOK.rule(
    "hazard.die",
    "The hazard die",
    "From 1 to 6 its faces are setback, fatigue, expiration, locality, percept and advantage, so "
    "that high is good. What each means depends on the kind of turn.",
    "House rules can change the faces, and add results of their own.",
    phrases={"cause": "the hazard"},
)
WAIVER = RULEBOOK.rule(
    "hazard.ignore",
    "Waiving a result",
    "When a result makes no sense in the story, pass over it, but not twice.",
    "Each face of each kind of turn can be waived once, and again after it has been played. "
    "Nothing is rolled in its place. A result that takes effect by itself can be waived only "
    "at a table where the referee confirms each one.",
)
CONFIRMING = TableOption(
    "hazard_results",
    "When the hazard die takes effect",
    WAIVER,
    {
        "at_once": "At once",
        "confirm": "When the referee confirms it, so that any result can be waived",
    },
)

Result = Callable[[Play, Group], None]

_results: dict[str, Mapping[str, Result]] = {}


class Waive(Command):
    """Pass over this turn's hazard result, because it makes no sense here."""

    group: Id | None = None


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


class HazardRolled(Event, tag="hazard_rolled", frozen=True):
    """The hazard die's face for a turn, and its result."""

    group: Ref
    kind: str
    face: int
    result: str
    text: str | None = None
    """What a result from the house rules says."""

    def reduce(self, state: State) -> Changes:
        group, key = state.dungeon.groups[self.group.id], f"{self.kind}_{self.face}"
        if group.turn:
            rolled = replace(
                group.turn, hazard=self.result, face=self.face, owed=key in group.waived
            )
            yield from update(group, turn=rolled)
        yield Change((*group.path, "waived", key), UNSET)

    def sentence(self) -> str:
        usual = _HAZARDS.get(self.result, self.result)
        meaning = self.text or _BY_KIND.get((self.kind, self.result), usual)
        return f"The hazard die shows {self.face}: {meaning.rstrip('.')}."


class HazardPending(Event, tag="hazard_pending", frozen=True):
    """The hazard die's result waits for answers."""

    group: Ref
    prompts: tuple[str, ...]

    def reduce(self, state: State) -> Changes:
        yield Change((*state.dungeon.groups[self.group.id].path, "turn", "pending"), self.prompts)

    def sentence(self) -> str:
        return "The result waits for an answer."

    def is_detail(self) -> bool:
        return True


class HazardWaived(Event, tag="hazard_waived", frozen=True):
    """The referee waives the hazard die's result."""

    group: Ref
    kind: str
    face: int

    def reduce(self, state: State) -> Changes:
        group = state.dungeon.groups[self.group.id]
        yield Change((*group.path, "waived", f"{self.kind}_{self.face}"), True)
        yield Change((*group.path, "turn", "pending"), ())

    def sentence(self) -> str:
        again = f"The next {self.face} in a {self.kind} turn must be played."
        return f"The referee waives the result. {again}"


def hazard_turn(kind: str, rule: str, results: Mapping[str, Result]) -> Result:
    """Open a turn of this kind with the hazard die."""
    _results[kind] = results

    def open_turn(play: Play, group: Group) -> None:
        content = content_of(play.state)
        faces = getattr(content.hazard, kind)
        face = play.roll_die(len(faces), "hazard die")
        result, owed = faces[face - 1], f"{kind}_{face}" in group.waived
        play.foretell("hazard", result)
        text = content.results[result].text if result in content.results else None
        play.emit(HazardRolled(group.ref, kind, face, result, text, rule=rule))
        confirm = CONFIRMING.of(play.state) == "confirm" and not owed
        play.meanwhile(lambda: _begin(play, Confirm(group.id, kind, result), confirm))

    return open_turn


def _begin(play: Play, step: "Confirm", confirm: bool) -> None:
    before = len(play.events)
    if confirm:
        question = "Does the hazard die's result make sense here?"
        play.ask(None, question, step, {"apply": "Yes: play it"}, rule=WAIVER, holds=(step.group,))
    else:
        step.apply(play)
    since = play.events[before:]
    prompts = tuple(event.prompt.id for event in since if isinstance(event, Asked))
    only_asked = step.result in ("setback", "locality", "percept") or len(prompts) == len(since)
    if prompts and only_asked:
        play.emit(HazardPending(play.state.dungeon.groups[step.group].ref, prompts, rule=WAIVER))


class Confirm(Step, frozen=True):
    name = "hazard.confirm"
    group: str
    kind: str
    result: str

    def apply(self, play: Play) -> None:
        group = play.state.dungeon.groups[self.group]
        if own := content_of(play.state).results.get(self.result):
            befall(play, own, Scope(DIE, "the hazard", group.id))
        elif standard := _results[self.kind].get(self.result):
            standard(play, group)

    def resume(self, play: Play, reply: Reply) -> None:
        self.apply(play)

    def moot(self, state: State) -> bool:
        turn = state.dungeon.groups[self.group].turn
        return turn is None or turn.kind != self.kind


_offers = for_each_group(lambda state, seat, group: [Offer("Waive this result")])


@decides(
    "waive_hazard",
    Waive,
    WAIVER,
    title="Waive the hazard",
    referee_only=True,
    offers=_offers,
    section="turn",
    main=True,
)
def waive_hazard(play: Play, command: Waive) -> None:
    group = acting_group(play, command.group)
    turn = group.turn
    if not (
        turn and turn.face and turn.pending and all(id in play.state.prompts for id in turn.pending)
    ):
        raise Refused(
            WAIVER, "No hazard result is waiting; one that has taken effect can be undone"
        )
    play.require(
        not turn.owed, WAIVER, f"This {turn.hazard} was waived last time, and must be played"
    )
    for id in turn.pending:
        play.withdraw(play.state.prompts[id])
    postpone(play, group)
    play.emit(HazardWaived(group.ref, turn.kind, turn.face, rule=WAIVER))
