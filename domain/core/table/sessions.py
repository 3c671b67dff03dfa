"""Game sessions: each has two dice secrets, committed to at its start and revealed after it."""

from collections.abc import Mapping

from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event, changes_nothing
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

    def reduce(self, state: State) -> Changes:
        yield Change(("table", "session"), state.table.session + 1)
        yield Change(("table", "session_open"), True)
        yield Change(("table", "commitment"), self.open)
        yield Change(("table", "hidden_commitment"), self.hidden)

    def sentence(self) -> str:
        return "The server seals its dice for the play to come."


class SessionClosed(Event, tag="session_closed", frozen=True):
    def reduce(self, state: State) -> Changes:
        yield Change(("table", "session_open"), False)

    def sentence(self) -> str:
        return "The game session ends."


@changes_nothing
class SecretRevealed(Event, tag="secret_revealed", frozen=True):
    secret: str

    def sentence(self) -> str:
        which = "open" if self.public else "hidden"
        return f"The secret behind the session's {which} dice is revealed."

    def is_detail(self) -> bool:
        return True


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
