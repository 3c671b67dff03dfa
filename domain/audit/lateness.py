"""Refuses a move that was chosen in a turn which has since changed.

No list says which moves belong to a turn. A move is rehearsed as far as its first die or secret,
and belongs to a turn if it lets time pass, asks what turn it is, or uses up a part of one.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any, NoReturn

from rollbook.domain.audit.reversal import without
from rollbook.domain.core.lookup import acting_character, acting_group
from rollbook.domain.core.turns import TURN
from rollbook.domain.errors import Invalid, Refused, Rejection
from rollbook.domain.kernel.changes import Changed
from rollbook.domain.kernel.decide import Moment
from rollbook.domain.kernel.declaration import Declaration
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Move
from rollbook.domain.kernel.past import AuditCommand
from rollbook.domain.kernel.play import CommandContext, Faces, Interruption, Play, Reliance
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.state import REFEREE_ONLY, Audience, Dice, Fight, Group, State

LONGEST_LOOK = 5000
"""Rows. Every turn counts as changed since an older one, so that no command reads a whole log."""
_NEWS: dict[Reliance, str] = {"turn": "The turn has changed", "area": "The party has moved on"}


def shifts(changes: Iterable[Changed]) -> Iterator[tuple[str, Reliance]]:
    """The groups whose turn or place these changes alter, whether by play or by an undo."""
    for path, old, new in changes:
        if path[:2] == Fight.collection and path[3:] in ((), ("round",)):
            yield path[2], "turn"
        elif path[:2] == Group.collection:
            field = path[3] if path[3:] else None
            # A turn also holds its hazard result, which may be answered or waived within it.
            if field in (None, "turns") or (field == "turn" and not (old and new)):
                yield path[2], "turn"
            elif field == "area":
                yield path[2], "area"


def refuse_if_late(
    state: State, preset: Preset, declaration: Declaration, moment: Moment, as_of: int
) -> None:
    """Refuse a move whose turn has changed since `as_of`, the last row that its sender had seen.

    Nothing is drawn, and no secret is read.
    """
    if as_of > moment.seq:
        raise Invalid(f"as_of is {as_of}, but this table's log ends at row {moment.seq}")
    move, seat = preset.moves_by_name.get(declaration.move), state.seats[declaration.actor]
    # An answer names its question, which says better than a turn whether it is still wanted.
    if move is None or move.section == "answer" or (move.referee_only and not seat.referee):
        return
    if isinstance(command := move.read(declaration.args), AuditCommand):
        return
    context = CommandContext(seat, declaration.id, moment.seq, moment.limits, declaration.override)
    late = reliances(state, preset, context, move, command)
    if moment.seq - as_of <= LONGEST_LOOK:
        assert moment.past
        since = list(takewhile(lambda entry: entry.declared.last > as_of, moment.past.backwards()))
        # An attack's foe may be gone by now, and a spell may cost no move once the fight is over.
        late |= reliances(without(state, since[::-1], REFEREE_ONLY), preset, context, move, command)
        late &= {shift for entry in since for shift in shifts(entry.changes(None))}
    if late:
        news = _NEWS[max(reliance for _, reliance in late)]
        raise Refused(TURN, f"{news} since you chose that, so it was not done. Look again.")


def reliances(
    state: State, preset: Preset, context: CommandContext, move: Move[Any], command: Command
) -> set[tuple[str, Reliance]]:
    """The groups whose turn or place a move relies on."""
    play = _RelianceProbe(state, preset, context)
    with suppress(Rejection, _ProbeOver):
        if move.section == "turn":
            play.relies_on(_acting_for(play, command), "turn")
        else:
            move.decide(play, command)
    return play.reliances


def _acting_for(play: Play, command: Command) -> Group:
    if hasattr(command, "character"):
        return play.state.dungeon.groups[acting_character(play, command.character).group]
    return acting_group(play, getattr(command, "group", None))


class _ProbeOver(Interruption):
    """The rehearsal has come to a die or a secret."""


class _EmptyCup:
    audience: Audience = None

    def throw(
        self, dice: Dice, purpose: str, read: Callable[[Faces], Hashable], hidden: bool
    ) -> NoReturn:
        raise _ProbeOver

    def consult(self) -> NoReturn:
        raise _ProbeOver


class _RelianceProbe(Play):
    def __init__(self, state: State, preset: Preset, context: CommandContext) -> None:
        super().__init__(state, preset, context, _EmptyCup())
        self.reliances: set[tuple[str, Reliance]] = set()

    def relies_on(self, group: Group, reliance: Reliance) -> None:
        self.reliances.add((group.id, reliance))

    def emit(self, event: Event) -> None:
        before = self.state.dungeon.groups
        super().emit(event)
        for id, group in self.state.dungeon.groups.items():
            was = before.get(id, group)
            if group.moved.keys() - was.moved or group.recovered.keys() - was.recovered:
                self.relies_on(group, "turn")
