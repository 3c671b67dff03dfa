"""What a player writes on a character's sheet."""

from collections.abc import Iterator

from msgspec import UNSET
from pydantic import Field

from rollbook.domain.core.lookup import acting_character, for_each_character
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import LONG, Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.state import Character, Ref, State
from rollbook.domain.state.characters import LONGEST_NOTES


class WriteNotes(Command):
    """Write the notes on a character's sheet. Everyone can read them."""

    character: Id | None = None
    notes: str = Field("", max_length=LONGEST_NOTES, json_schema_extra=LONG)


class NotesWritten(Event, tag="notes_written", frozen=True):
    """A character's notes are rewritten."""

    character: Ref
    notes: str

    def reduce(self, state: State) -> Changes:
        return update(state.characters[self.character.id], notes=self.notes or UNSET)

    def sentence(self) -> str:
        return f"{self.character.name}'s notes are {'rewritten' if self.notes else 'rubbed out'}."


def _offers(state: State, character: Character) -> Iterator[Offer]:
    yield Offer("Write notes")


@decides("write_notes", WriteNotes, TABLE, offers=for_each_character(_offers), section="character")
def write_notes(play: Play, command: WriteNotes) -> None:
    character = acting_character(play, command.character)
    play.emit(NotesWritten(character.ref, command.notes.strip(), rule=TABLE))
