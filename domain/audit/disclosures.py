"""Disclosing a hidden event. Its salt comes with it, so that it checks against its leaf."""

from typing import Any

import msgspec
from pydantic import Field

from rollbook.domain.audit.past_entries import RowNumber, row_at
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Command, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.registry import REGISTRY
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.log.canonical import canonical

RULEBOOK = Rulebook()
DISCLOSURE = RULEBOOK.glue(
    "core.disclosure",
    "Showing what was hidden",
    "The referee may show the table one hidden event, such as a roll made behind the screen. "
    "Everyone already holds its hash, and so can check that it was not changed since.",
)


class Disclose(Command):
    """Show everyone one hidden row of the log."""

    seq: RowNumber = Field(description="The number of the row")


@changes_nothing
class Disclosed(Event, tag="disclosed", frozen=True):
    of: int
    salt: str
    event: dict[str, Any]

    def sentence(self) -> str:
        hidden = REGISTRY.decode_event(canonical(self.event)).sentence()
        return f"The referee shows hidden row {self.of}: {hidden}"


@decides("disclose", Disclose, DISCLOSURE, referee_only=True)
def disclose(play: Play, command: Disclose) -> None:
    row = row_at(play, command.seq)
    if row.event.public:
        raise Refused(DISCLOSURE, f"Row {command.seq} is public already")
    event = msgspec.json.decode(row.data)
    play.emit(Disclosed(command.seq, row.salt.hex(), event, rule=DISCLOSURE))
