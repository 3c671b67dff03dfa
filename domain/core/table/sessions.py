"""Game sessions: each has two dice secrets, committed to at its start and revealed after it."""

from collections.abc import Mapping

from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event, changes_nothing, reduces
from rollbook.domain.kernel.moves import Command, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import SESSION
from rollbook.domain.log.draw import Secrets, commitment
from rollbook.domain.state import REFEREE_ONLY, State, Table


class EndSession(Command):
    """End the game session and reveal its dice secrets, so that anyone can check the dice."""


class SessionOpened(Event, tag="session_opened", frozen=True):
    open: str
    hidden: str


class SessionClosed(Event, tag="session_closed", frozen=True):
    pass


@changes_nothing
class SecretRevealed(Event, tag="secret_revealed", frozen=True):
    secret: str


@decides("end_session", EndSession, SESSION, referee_only=True)
def end_session(play: Play, command: EndSession) -> None:
    play.emit(SessionClosed(rule=SESSION))


def open_session(secrets: Secrets) -> SessionOpened:
    return SessionOpened(commitment(secrets.open), commitment(secrets.hidden), rule=SESSION)


def reveal_secrets(table: Table, kept: Mapping[str, bytes]) -> list[SecretRevealed]:
    """Reveal a closed session's secrets, as far as they are still kept under their commitments."""
    audiences = {table.commitment: None, table.hidden_commitment: REFEREE_ONLY}
    return [
        SecretRevealed(kept[committed].hex(), rule=SESSION, audience=audience)
        for committed, audience in audiences.items()
        if committed and committed in kept
    ]


@reduces(SessionOpened)
def _session_opened(event: SessionOpened, state: State) -> Changes:
    yield Change(("table", "session"), state.table.session + 1)
    yield Change(("table", "session_open"), True)
    yield Change(("table", "commitment"), event.open)
    yield Change(("table", "hidden_commitment"), event.hidden)


@reduces(SessionClosed)
def _session_closed(event: SessionClosed, state: State) -> Changes:
    yield Change(("table", "session_open"), False)
