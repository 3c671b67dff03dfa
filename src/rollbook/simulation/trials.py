"""Tries foes against a real table's party, on a copy of its state."""

import dataclasses
import time
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rollbook.domain.core.lookup import hostile_foes, living_foes
from rollbook.domain.core.prompts.answers import group_asked_about
from rollbook.domain.kernel.changes import changing, remove, update
from rollbook.domain.kernel.moves import Command, Id, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.mechanics.maps.monsters_in_text import bring_on_bands
from rollbook.domain.state import State
from rollbook.domain.state.dungeon import Band
from rollbook.simulation.fight import Fight
from rollbook.simulation.scenario import report_on
from rollbook.simulation.table import SimulatedTable, secrets_of
from rollbook.simulation.tactics import Tactics
from rollbook.simulation.tally import Report, Tally

FIRST_ESTIMATE_RUNS = 10
EVERY_SECONDS = 0.2
MOST_SECONDS = 20
"""After this long, the runs so far are the answer."""


class Trial(Struct, frozen=True):
    state: State
    group: str
    bands: tuple[Band, ...]
    """Who comes, in place of any foes that are there. With none, the fight goes on as it stands."""
    tactics: Tactics
    runs: int
    seed: int


def estimates(trial: Trial) -> Iterator[Report]:
    """Reports on more and more runs."""
    state, tally = _at_the_start(trial), Tally()
    game = _with_a_move_to_bring_on(preset_of(state), trial.bands)
    began = told = time.monotonic()
    for run in range(1, trial.runs + 1):
        table = SimulatedTable(state, secrets_of(trial.seed, run))
        table.preset = game
        if trial.bands:
            table.play("bring_on_bands", group=trial.group)
        tally.count(run, Fight(table, trial.group, trial.tactics).play())
        now = time.monotonic()
        last = run == trial.runs or now - began > MOST_SECONDS
        due = run > FIRST_ESTIMATE_RUNS and now - told > EVERY_SECONDS
        if last or due or run == FIRST_ESTIMATE_RUNS:
            told = now
            yield report_on(state, trial.group, trial.tactics, trial.seed, tally)
        if last:
            return


def _at_the_start(trial: Trial) -> State:
    state, id = trial.state, trial.group
    if not trial.bands:
        asked = state.prompts.items()
        state = replace(
            state, prompts={k: p for k, p in asked if group_asked_about(state, p) == id}
        )
        # Of foes that mean no harm, the question is what would happen if they did.
        peaceful = () if hostile_foes(state, id) else living_foes(state, id)
        return changing(state, [c for foe in peaceful for c in update(foe, attitude="hostile")])
    state = replace(state, prompts={})
    if fight := state.combat.fights.get(id):
        foes = (remove(foe) for foe in state.combat.foes.values() if foe.group == id)
        return changing(state, [remove(fight), *foes, *update(state.dungeon.groups[id], turn=None)])
    return state


class _BringOnBands(Command):
    group: Id


def _with_a_move_to_bring_on(game: Preset, bands: tuple[Band, ...]) -> Preset:
    """No move of a game brings on the foes of a place where the party is not."""

    @decides("bring_on_bands", _BringOnBands, TABLE)
    def bring_on(play: Play, command: _BringOnBands) -> None:
        bring_on_bands(play, play.state.dungeon.groups[command.group], bands)

    return dataclasses.replace(game, replaced_moves=(*game.replaced_moves, bring_on))
