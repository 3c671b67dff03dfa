"""Encounters, and the signs that foretell them."""

from itertools import islice

from msgspec import UNSET
from msgspec.structs import replace

from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Choices
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import FOES_COME, ROLLS_FOR_IT, Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.material.shipped import shipped
from rollbook.domain.mechanics.maps.commands import scale
from rollbook.domain.mechanics.maps.loading import draft_table
from rollbook.domain.mechanics.maps.monsters_in_text import bands_in, bring_on_bands, listed
from rollbook.domain.mechanics.maps.random_tables import roll_on
from rollbook.domain.mechanics.maps.zones import encounter_table
from rollbook.domain.state import REFEREE_ONLY, Group, Ref, State, amid
from rollbook.domain.state.dungeon import Encounter, RandomTable

RULEBOOK = Rulebook()
ENCOUNTER = RULEBOOK.rule(
    "hazard.encounter",
    "Encounters",
    "A setback brings an encounter from the table of the zone or region. A percept is a sign of "
    "the next one.",
    "A percept rolls the encounter ahead of time, so the sign proves true. Where there is no "
    "table, the referee chooses.",
)
MOST_TABLES_OFFERED = 3
_TOLD = {"told": "As told at the table"}
_ROLL = "roll:"


class EncounterSet(Event, tag="encounter_set", frozen=True):
    """What a group meets next, or None once it has met it."""

    group: Ref
    encounter: Encounter | None

    def reduce(self, state: State) -> Changes:
        yield Change(("dungeon", "encounters", self.group.id), self.encounter or UNSET)

    def sentence(self) -> str:
        if self.encounter is None:
            return f"No encounter is in store for {amid(self.group)}."
        when = "An encounter" if self.encounter.due else "The next encounter"
        return f"{when} for {amid(self.group)}: {self.encounter.text}"

    def is_detail(self) -> bool:
        return self.encounter is None


def encounter(play: Play, group: Group) -> None:
    _withdraw_omens(play, group)
    _prepare(play, group, due=True)
    _ask_what_comes(play, group)


def percept(play: Play, group: Group) -> None:
    _withdraw_omens(play, group)
    _prepare(play, group, due=False)
    _ask_for_a_sign(play, group)


def postpone(play: Play, group: Group) -> None:
    """Keep the encounter of a waived setback as the next thing that the group meets."""
    coming = play.secret(play.state.dungeon.encounters).get(group.id)
    if coming and coming.due:
        _set(play, group, replace(coming, due=False))


def _prepare(play: Play, group: Group, *, due: bool) -> None:
    coming = play.secret(play.state.dungeon.encounters).get(group.id)
    coming = coming or _inherited(play)
    if coming and not coming.due:
        _set(play, group, replace(coming, due=due))
    elif table := encounter_table(play.state, group):
        _roll(play, group, table, due=due)
    elif coming:
        _set(play, group, None)  # It fell due before, and the referee brought it on by hand.


def _inherited(play: Play) -> Encounter | None:
    """The encounter that a group has taken over from another.

    What was foretold for a group that has since joined another must still come true.
    """
    for id, coming in play.state.dungeon.encounters.items():
        if id not in play.state.dungeon.groups and not coming.due:
            gone = Ref(id, "the group that rejoined")
            play.emit(EncounterSet(gone, None, rule=ENCOUNTER, audience=REFEREE_ONLY))
            return coming
    return None


def _roll(play: Play, group: Group, table: RandomTable, *, due: bool) -> None:
    _set(play, group, Encounter(*roll_on(play, table, ENCOUNTER, hidden=True), due))


def _set(play: Play, group: Group, coming: Encounter | None) -> None:
    play.emit(EncounterSet(group.ref, coming, rule=ENCOUNTER, audience=REFEREE_ONLY))


def _the_party(state: State) -> str:
    return "the party" if len(state.dungeon.groups) == 1 else "this group"


def _ask_what_comes(play: Play, group: Group) -> None:
    step = Meeting(group.id, _foes_of(play.state, group.id))
    question = f"What does {_the_party(play.state)} meet?"
    play.ask(None, question, step, _TOLD, rule=ENCOUNTER, free_text=True, holds=(group.id,))


def _ask_for_a_sign(play: Play, group: Group) -> None:
    question = f"What sign of the next encounter does {_the_party(play.state)} notice?"
    play.ask(None, question, Omen(group.id), _TOLD, rule=ENCOUNTER, free_text=True)


def _withdraw_omens(play: Play, group: Group) -> None:
    for prompt in play.state.prompts.values():
        if prompt.step == Omen.name and prompt.data["group"] == group.id:
            play.withdraw(prompt)


def _foes_of(state: State, group: str) -> int:
    return sum(foe.group == group for foe in state.combat.foes.values())


def _tables_for(state: State, group: Group) -> dict[str, RandomTable]:
    """What the referee may roll on where the zone has no table: ours, and their newest."""
    kind = "haven" if group.turn and group.turn.kind == "haven" else scale(state, group)
    [ours] = [plan for plan in shipped("encounters").tables if plan.name.lower().startswith(kind)]
    theirs = islice(reversed(state.dungeon.tables.values()), MOST_TABLES_OFFERED)
    return {_ROLL + table.id: table for table in (draft_table(kind, ours), *theirs)}


class _AboutAnEncounter(Step, frozen=True):
    name = "hazard.about_an_encounter"
    group: str

    def rolls(self, state: State) -> Choices:
        group = state.dungeon.groups.get(self.group)
        tables = _tables_for(state, group) if group else {}
        return {option: f"Roll on {table.name}" for option, table in tables.items()}

    def on_record(self, option: str, label: str) -> str:
        if option.startswith(_ROLL):
            return ROLLS_FOR_IT
        return label.removeprefix("Tell them: ")


class Meeting(_AboutAnEncounter, frozen=True):
    name = "hazard.encounter"
    foes: int
    """How many the group faced already."""

    def more_options(self, state: State) -> Choices:
        coming = state.dungeon.encounters.get(self.group)
        if coming is None:
            return self.rolls(state)
        bands = bands_in(coming.text)
        fight = {"fight": f"Bring on {listed(bands)}"} if bands else {}
        return {**fight, "tell": f"Tell them: {coming.text}"}

    def on_record(self, option: str, label: str) -> str:
        return FOES_COME if option == "fight" else super().on_record(option, label)

    def moot(self, state: State) -> bool:
        """Spawning a foe answers the question."""
        return self.group not in state.dungeon.groups or _foes_of(state, self.group) > self.foes

    def resume(self, play: Play, reply: Reply) -> None:
        group = play.state.dungeon.groups[self.group]
        coming = play.state.dungeon.encounters.get(group.id)
        if table := _tables_for(play.state, group).get(reply.option or ""):
            _roll(play, group, table, due=True)
            _ask_what_comes(play, group)
        elif coming:
            if reply.option == "fight":
                bring_on_bands(play, group, bands_in(coming.text))
            _set(play, group, None)


class Omen(_AboutAnEncounter, frozen=True):
    name = "hazard.percept"

    def more_options(self, state: State) -> Choices:
        coming = state.dungeon.encounters.get(self.group)
        if coming is None:
            return self.rolls(state)
        sign = {"tell": f"Tell them: {coming.sign}"} if coming.sign else {}
        return {**sign, "hint": f"Hint aloud at: {coming.text}"}

    def on_record(self, option: str, label: str) -> str:
        return _TOLD["told"] if option == "hint" else super().on_record(option, label)

    def resume(self, play: Play, reply: Reply) -> None:
        if (group := play.state.dungeon.groups.get(self.group)) is None:
            return
        if table := _tables_for(play.state, group).get(reply.option or ""):
            _roll(play, group, table, due=False)
            _ask_for_a_sign(play, group)
        elif reply.text and group.id not in play.state.dungeon.encounters:
            # The referee's own sign must come true too, so the next setback recalls it.
            _set(play, group, Encounter(f"The source of an earlier sign: {reply.text}"))
