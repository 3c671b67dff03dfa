"""Decides a command, reading as much of the log as its move turns out to need."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from rollbook.domain.audit.lateness import refuse_if_late
from rollbook.domain.kernel.decide import Moment, decide
from rollbook.domain.kernel.declaration import Declaration
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.past import Past
from rollbook.domain.kernel.play import CommandContext
from rollbook.domain.kernel.registry import preset_of
from rollbook.projections.recent_past import NeedsMoreLog, RecentPast
from rollbook.projections.throws import check_faces
from rollbook.projections.visibility import Folds, Viewer
from rollbook.server.tables.table import LiveTable
from rollbook.server.transport.validation import IMPORT_MOVES

T = TypeVar("T")

FIRST_LOOK = 100
"""How many rows back to read at first. Each further look goes four times as far."""


async def decided(
    table: LiveTable, folds: Folds, seq: int, declaration: Declaration, as_of: int | None = None
) -> list[Event]:
    """The events of a command that follows row `seq`, after which the state is `folds`."""
    state = folds.referee
    preset, limits = preset_of(state), table.settings.dice_limits

    def judge(past: Past) -> list[Event]:
        moment = Moment(seq, time.time_ns() // 1_000_000, table.secrets, limits, past)
        if as_of is not None:
            refuse_if_late(state, preset, declaration, moment, as_of)
        events = decide(state, preset, declaration, moment)
        seat = state.seats[declaration.actor]
        if declaration.faces and not seat.referee:
            # No part of `decide`, because older logs hold impossible faces that were let pass.
            view, move = (
                folds.of(Viewer(seat.role, seat.id)),
                preset.moves_by_name[declaration.move],
            )
            context = CommandContext(seat, declaration.id, seq, limits)
            check_faces(view, context, move, move.read(declaration.args), declaration.faces)
        return events

    return await with_the_past(table, folds, seq, judge, long=declaration.move in IMPORT_MOVES)


async def with_the_past(
    table: LiveTable, folds: Folds, seq: int, work: Callable[[Past], T], *, long: bool = False
) -> T:
    """Run pure work on the log up to row `seq`, again with more of it whenever it needs more."""
    recent, history = RecentPast(folds, seq), table.history
    while True:
        try:
            if recent.start < seq or long:
                # A whole file, or a long stretch of the log, would hold up other tables.
                return await asyncio.to_thread(work, recent)
            return work(recent)
        except NeedsMoreLog as needed:
            row = needed.row
        if row:
            [[recent.rows[row]]] = await history.spans([(row, row)])
        else:
            start = await history.folds_at(max(0, seq - max(FIRST_LOOK, 4 * (seq - recent.start))))
            recent = RecentPast(start.folds, start.pin.seq)
            async for page in history.pages(start.pin, seq):
                for record in page:
                    recent.add(record)
