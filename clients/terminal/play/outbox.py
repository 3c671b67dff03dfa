"""Lines that a person has entered and that have had no answer yet. They go one at a time."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from rich.text import Text

from rollbook.clients.sdk.lines.fields import InputError
from rollbook.clients.terminal.play.rendering import ALARM, line
from rollbook.clients.terminal.play.state import TableState

OVERDUE_SECONDS = 2


@dataclass(eq=False)
class QueuedLine:
    typed: str
    as_of: int | None
    """The last row that was on show."""
    since: float = field(default_factory=time.monotonic)
    sent: bool = False
    work: "asyncio.Task[list[Text]] | None" = None


class Outbox:
    def __init__(self, state: TableState) -> None:
        self.waiting: list[QueuedLine] = []
        self._state = state
        self._filled = asyncio.Event()

    @property
    def overdue(self) -> bool:
        if not self.waiting:
            return False
        waited = time.monotonic() - self.waiting[0].since
        return waited >= OVERDUE_SECONDS or not self._state.table.connected

    def post(self, typed: str, as_of: int | None) -> str | None:
        """Queue a line. For `unsend`, or a retry of a line that waits, it returns what to say."""
        word, *rest = typed.split()
        if word.casefold() == "unsend":
            return self._withdraw(" ".join(rest))
        if self.overdue and any(each.typed.split() == typed.split() for each in self.waiting):
            return f"Already waiting, and will be done once: {typed}"
        self.waiting.append(QueuedLine(typed, as_of))
        self._filled.set()
        return None

    def _withdraw(self, number: str) -> str:
        if not self.waiting:
            return "Nothing is waiting to be sent."
        numbered = {str(at): each for at, each in enumerate(self.waiting, 1)}
        if (entered := numbered.get(number) if number else self.waiting[-1]) is None:
            return f"Give unsend a number from 1 to {len(numbered)}, or none for the last line."
        self.waiting.remove(entered)
        if entered.work:
            entered.work.cancel()
        doubt = ". It may already have arrived: if so, the chronicle will show it."
        return f"Withdrawn: {entered.typed}{doubt if entered.sent else ''}"

    def notice(self) -> list[Text]:
        """The waiting lines, once they are overdue."""
        if not self.overdue:
            return []
        heading = line(("No answer yet. Type unsend and a number to withdraw a line.", ALARM))
        state = {True: "may already have arrived", False: "not sent yet"}
        return [heading] + [
            line(f"{number}  {each.typed} ({state[each.sent]})")
            for number, each in enumerate(self.waiting, 1)
        ]

    async def outcomes(self) -> AsyncIterator[tuple[str, list[Text] | InputError]]:
        """Carry out each line in turn, and give what it shows, or why it was turned down."""
        while True:
            while not self.waiting:
                self._filled.clear()
                await self._filled.wait()
            entered = self.waiting[0]
            work = entered.work = asyncio.create_task(self._carry_out(entered))
            try:
                await asyncio.wait([work])
            finally:
                work.cancel()
            if entered in self.waiting:
                self.waiting.remove(entered)
                mistake = work.exception()
                yield entered.typed, mistake if isinstance(mistake, InputError) else work.result()

    async def _carry_out(self, entered: QueuedLine) -> list[Text]:
        state = self._state
        if state.table.connected:
            await state.refresh()
        if not state.menu.draft(entered.typed).offers[0].get("own"):
            # Held here and not in the SDK, so that it is known not to have left.
            while not state.table.connected:
                await asyncio.sleep(0.1)
            entered.sent = True
        return await state.obey(entered.typed, entered.as_of)
