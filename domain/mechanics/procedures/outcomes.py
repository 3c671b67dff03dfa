"""Rolls for the outcome of a move or a table in the house rules."""

from rollbook.domain.content.named_rolls import LEVEL, names_in, with_numbers
from rollbook.domain.content.names import key_for
from rollbook.domain.content.procedures import Outcome, Procedure, title_of
from rollbook.domain.core.creatures.scores import bonus_of
from rollbook.domain.core.table.track_places import THE_TABLE, Place, tracks_of
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.wording import aside
from rollbook.domain.state import REFEREE_ONLY, Character, Ref


@changes_nothing
class OutcomeRolled(Event, tag="outcome_rolled", frozen=True, kw_only=True):
    """It holds its own words, so that it reads the same after the house rules change."""

    title: str
    character: Ref | None = None
    total: int | None = None
    working: str | None = None
    named: tuple[tuple[str, int], ...] = ()
    """What each name in the roll stood for."""
    text: str

    def sentence(self) -> str:
        whose = f" for {self.character.name}" if self.character else ""
        named = aside(", ".join(f"{name} is {number}" for name, number in self.named))
        rolled = f", {self.working} = {self.total}{named}" if self.working else ""
        return f"{self.title}{whose}{rolled}: {ended(self.text)}"


def ended(text: str) -> str:
    """A referee's own words as the end of a sentence."""
    line = " ".join(text.split())
    return line if line.endswith((".", "!", "?", "…", "”", '"', "。")) else f"{line}."


def roll_outcome(
    play: Play,
    procedure: Procedure,
    title: str,
    group: str,
    character: Character | None,
    rule: str,
    *,
    hidden: bool = False,
) -> Outcome:
    outcomes, place, total = procedure.outcomes, 0, None
    named = {name: _number(play, name, group, character) for name in names_in(procedure.roll or "")}
    if procedure.roll or len(outcomes) > 1:
        read = procedure.place_of if procedure.roll else lambda face: face - 1
        dice = with_numbers(procedure.roll or f"1d{len(outcomes)}", lambda name: named[name][1])
        purpose = f"{character.name}'s {title}" if character else title
        total = play.roll_expression(dice, purpose, read, hidden=hidden)
        place = read(total.value)
    play.emit(
        OutcomeRolled(
            title=title,
            character=character.ref if character else None,
            total=total.value if total else None,
            working=total.working if total else None,
            named=tuple(named.values()),
            text=outcomes[place].text,
            rule=rule,
            audience=REFEREE_ONLY if hidden else None,
        )
    )
    return outcomes[place]


def _number(play: Play, name: str, group: str, character: Character | None) -> tuple[str, int]:
    """What people call a name in a roll, and what it stands for. A track comes first."""
    state = play.state
    if track := tracks_of(state).get(key_for(name)):
        shared = state.dungeon.groups[group].ref if track.on == "party" else THE_TABLE
        holder = character.ref if character and track.on == "character" else shared
        return title_of(track), Place(track, holder).value(state)
    assert character, "A file in which anyone else's roll has such a name is refused"
    if name == LEVEL:
        return "level", character.level
    own = play.preset.ability_bonus
    ability = "wis" if name == "wil" and name not in character.scores else name
    bonus = own(state, character, ability) if own else bonus_of(character, ability)
    return f"the {name.upper()} bonus", bonus
