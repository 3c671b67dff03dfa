"""A fight as a file describes it, and the playing of its runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from msgspec import Meta, Struct

from rollbook.domain.core.lookup import hostile_foes
from rollbook.domain.core.table.seats import take_seat
from rollbook.domain.core.table.sessions import open_session
from rollbook.domain.errors import Invalid, Rejection
from rollbook.domain.games import PRESETS, create_table
from rollbook.domain.kernel.events import Event, fold
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.state import FIRST_GROUP, State
from rollbook.simulation import left_out
from rollbook.simulation.fight import Fight, Outcome
from rollbook.simulation.table import SimulatedTable, secrets_of
from rollbook.simulation.tactics import Tactics
from rollbook.simulation.tally import Report, Tally

MOST_IN_A_LIST = 50
TABLE_ID = "simulated"

_Entries = Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=MOST_IN_A_LIST)]


class Scenario(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    preset: str
    options: dict[str, Any] = {}
    house_rules: str = ""
    """The text of the file."""
    party: _Entries
    foes: _Entries
    tactics: Tactics = Tactics()

    def creation(self, name: str) -> Event:
        return create_table(TABLE_ID, name, self.preset, self.options)

    def open(self, table: SimulatedTable) -> None:
        """Do what is the same for every run."""
        table.append(open_session(table.secrets))
        table.append(take_seat(table.state, "referee", "Referee", "referee"))
        if self.house_rules:
            # Numbered before the first, so that the fight has the same dice with or without them.
            table.moves -= 1
            table.play("house_rules", toml=self.house_rules)
            table.preset = preset_of(table.state)
        require_attacks(table.preset)

    def fight(self, table: SimulatedTable) -> Outcome:
        """Make the party and the foes, rolling whatever the file leaves open, and fight."""
        fight = Fight(table, FIRST_GROUP, self.tactics)
        for number, sheet in enumerate(self.party, 1):
            with _naming(f"party.{number}"):
                move = "enter_character" if "scores" in sheet else "create_character"
                table.play(move, **self._fitted(table, sheet))
            fight.answer_questions()
        for number, monster in enumerate(self.foes, 1):
            with _naming(f"foes.{number}"):
                table.play("spawn", **monster)
        if not hostile_foes(table.state, FIRST_GROUP):
            raise Invalid("None of the foes is hostile, so there is no fight to try")
        return fight.play()

    def _fitted(self, table: SimulatedTable, sheet: dict[str, Any]) -> dict[str, Any]:
        """One sheet serves for both hit points and mettle, so that they can be compared."""
        if table.preset.hit_points == "none" != PRESETS[self.preset].hit_points:
            return {name: value for name, value in sheet.items() if name not in ("hp", "max_hp")}
        return sheet

    def tally(self, seed: int, runs: range) -> Tally:
        opened, tally = self._opened(), Tally()
        for run in runs:
            table = SimulatedTable(opened.state, secrets_of(seed, run), opened.moves)
            tally.count(run, self.fight(table))
        return tally

    def report(self, seed: int, tally: Tally) -> Report:
        return report_on(self._opened().state, FIRST_GROUP, self.tactics, seed, tally)

    def _opened(self) -> SimulatedTable:
        table = SimulatedTable(fold(State(), self.creation("A fight")), secrets_of(0, 0))
        self.open(table)
        return table


def require_attacks(game: Preset) -> None:
    if "attack" not in game.moves_by_name:
        raise Invalid("This game has no rules for attacks, so its fights cannot be simulated")


def report_on(state: State, group: str, tactics: Tactics, seed: int, tally: Tally) -> Report:
    words = tactics.in_words(defends="recover_stamina" in preset_of(state).moves_by_name)
    return tally.report(seed, words, [*left_out.unused_moves(state, group), left_out.ALWAYS])


@contextmanager
def _naming(key: str) -> Iterator[None]:
    try:
        yield
    except Rejection as error:
        raise Invalid(f"{key}: {error.message}") from None
