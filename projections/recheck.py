"""Decides every command of a referee's export again, by today's rules and its recorded dice."""

from collections.abc import Sequence
from contextlib import nullcontext
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from rollbook.domain.audit.forks import Continued
from rollbook.domain.audit.witnesses import attested_like
from rollbook.domain.core.table.seat_requests import SeatRequested, SeatResumed
from rollbook.domain.core.table.seats import InviteIssued, SeatTaken
from rollbook.domain.core.table.sessions import SecretRevealed, SessionClosed, SessionOpened
from rollbook.domain.core.table.settings import TableCreated
from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.errors import Rejection
from rollbook.domain.games import REGISTRY
from rollbook.domain.kernel.command_events import Declared, DiceRolled
from rollbook.domain.kernel.decide import Moment, decide
from rollbook.domain.kernel.declaration import Declaration
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.mechanic import PluginMechanic
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.log.canonical import canonical
from rollbook.domain.log.draw import MOST_SIDES
from rollbook.domain.plugins.events import PluginNamed
from rollbook.domain.state import State
from rollbook.projections.corrected_rules import parts_at_a_correction
from rollbook.projections.earlier_releases import (
    presets_over_time,
    same_outcome,
    under_a_corrected_rule,
)
from rollbook.projections.event_records import EventRecord, by_command
from rollbook.projections.exports import BadLog
from rollbook.projections.history.archive import Archive
from rollbook.projections.progress import Progress, counted, unwatched
from rollbook.projections.recent_past import RecentPast
from rollbook.projections.visibility import Folds

_NEED_NO_COMMAND = (
    SeatTaken,
    SeatRequested,
    SeatResumed,
    InviteIssued,
    SessionOpened,
    SessionClosed,
    SecretRevealed,
    Continued,
)


class Difference(Struct):
    seq: int
    """The first of the command's rows that differs."""
    move: str | None
    recorded: str
    expected: str


class Recheck(Struct):
    commands: int
    differences: list[Difference]
    unchecked: int = 0
    """Commands that need an absent plug-in, or whose rule has been corrected since."""


class _NoSuchDie(Exception):
    pass


class _RecordedDice:
    def __init__(self, events: Sequence[Event]) -> None:
        self._rolls = {not each.public: each for each in events if isinstance(each, DiceRolled)}

    def draw(self, hidden: bool, actor: str, command_id: str, index: int, sides: int) -> int:
        roll = self._rolls.get(hidden)
        if roll is None or roll.sides[index : index + 1] != (sides,):
            raise _NoSuchDie(f"A {'hidden ' * hidden}d{sides} that the log does not have.")
        return roll.faces[index]


def recheck(archive: Archive, progress: Progress = unwatched) -> Recheck:
    """Decide each command again from its recorded state, so one difference causes no others."""
    if archive.report.redacted:
        raise BadLog("Checking the rules needs the referee's export: this one has hidden rows")
    recent, report = RecentPast(Folds()), Recheck(0, [])
    used: set[tuple[str, str]] = set()
    for records in counted(list(by_command(archive.records)), "Checking the rules", progress):
        seq, first = records[0].pin.seq, records[0].event
        if isinstance(first, Declared):
            report.commands += 1
            if (first.actor, first.id) in used:
                again = "Nothing: this command's id had been used."
                report.differences.append(Difference(seq, first.move, first.sentence(), again))
            used.add((first.actor, first.id))
            _check(report, first, records, recent)
        elif not isinstance(first, _NEED_NO_COMMAND if seq > 1 else TableCreated):
            stray = "Nothing: no command leads to this."
            report.differences.append(Difference(seq, None, first.sentence(), stray))
        for record in records:
            recent.add(record)
    return report


def _check(
    report: Recheck, declared: Declared, records: Sequence[EventRecord], recent: RecentPast
) -> None:
    recorded = [record.event for record in records]
    if (plugins := _plugins_for(declared, recorded, recent.present.referee)) is None:
        report.unchecked += 1
        return
    seq, today, differences = records[0].pin.seq, preset_of(recent.present.referee), []
    for preset in presets_over_time(today):
        outcome: list[Event] | Exception
        try:
            # One that had no part in it may have been absent then.
            with REGISTRY.only_plugins(*plugins) if REGISTRY.plugins else nullcontext():
                outcome = _decide_again(preset, declared, recorded, recent)
        except Exception as error:
            # A forged log can put the rules in a state that play never reaches, and so fail anyhow.
            outcome = error
        before = recent.present.referee
        if under_a_corrected_rule(recorded, outcome) or parts_at_a_correction(
            before, recorded, outcome, same_outcome
        ):
            report.unchecked += 1
            return
        if isinstance(outcome, Exception):
            differences.append(Difference(seq, declared.move, declared.sentence(), _why(outcome)))
        elif difference := _first_difference(seq, declared, recorded, outcome):
            differences.append(difference)
        else:
            return
    report.differences.append(differences[0])


def _plugins_for(
    declared: Declared, recorded: Sequence[Event], state: State
) -> list[PluginMechanic] | None:
    """The plug-ins that had a part in a command, if the very same versions are installed."""
    logged = dict(state.table.manifests or {})
    logged |= {e.manifest.name: e.manifest for e in recorded if isinstance(e, PluginNamed)}
    same = [
        plugin
        for name, plugin in REGISTRY.plugins.items()
        if name in declared.plugins and logged.get(name, plugin.manifest) == plugin.manifest
    ]
    return same if len(same) == len(declared.plugins) else None


def _why(error: Exception) -> str:
    if isinstance(error, _NoSuchDie):
        return str(error)
    cause = error if isinstance(error, Rejection) else error.__cause__
    return f"A refusal: {cause}" if cause else "Nothing: the rules cannot decide this."


def _first_difference(
    seq: int, declared: Declared, recorded: Sequence[Event], decided: list[Event]
) -> Difference | None:
    # The declaration comes last: a different outcome shows in its `last` too, but less plainly.
    # Its arguments are left out, because a move may have gained one since.
    decided[0] = replace(decided[0], args=declared.args)
    pairs = list(enumerate(zip_longest(recorded, decided), seq))
    for row, (was, now) in [*pairs[1:], pairs[0]]:
        if not same_outcome(was, now):
            told = ["Nothing more." if each is None else each.sentence() for each in (was, now)]
            if told[0] == told[1]:
                told = [canonical(each).decode() for each in (was, now)]
            return Difference(min(row, declared.last), declared.move, *told)
    return None


def _decide_again(
    preset: Preset, declared: Declared, recorded: Sequence[Event], recent: RecentPast
) -> list[Event]:
    logged = set(Declaration.__struct_fields__) & set(Declared.__struct_fields__)
    declaration = Declaration(**{name: getattr(declared, name) for name in logged})
    # The server's limits are not in the log, but what it did roll was within them.
    rolled = sum(len(each.faces) for each in recorded if isinstance(each, DiceRolled))
    limits = DiceLimits(max(DiceLimits().dice, rolled + len(declared.faces or ())), MOST_SIDES)
    moment = Moment(recent.seq, declared.at, _RecordedDice(recorded), limits, recent)
    return attested_like(recorded, decide(recent.present.referee, preset, declaration, moment))
