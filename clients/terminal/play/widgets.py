"""The full screen's widgets that do more than show text."""

from typing import Any, ClassVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList, RichLog

from rollbook.clients.sdk.lines.fields import Json
from rollbook.clients.terminal.play.completion import Completion
from rollbook.clients.terminal.play.rendering import CHOICE, FAINT, entry, line, retractions

_KEPT = 500
"""Entries, so that drawing them again takes no longer in a long game than in a short one."""


class Chronicle(RichLog, can_focus=False):
    """The log's rows, with the answers to the client's own commands between them."""

    def __init__(self) -> None:
        super().__init__(min_width=10, wrap=True, auto_scroll=False, max_lines=10 * _KEPT)
        self._entries: list[Json | Text] = []
        self._struck: dict[int, bool] = {}
        self._details = False
        self._width = 0
        self._following = True

    def add_rows(self, rows: list[Any]) -> None:
        self._struck |= (news := retractions(rows))
        self._add(rows[-_KEPT:])
        if news:
            self._redraw()

    def add_reply(self, lines: list[Text]) -> None:
        self._following = True
        self._add([Text("\n").join([Text(), *lines, Text()])])

    def toggle_details(self) -> None:
        self._details = not self._details
        self._redraw()

    def on_resize(self, event: events.Resize) -> None:
        if self._width != event.size.width:
            self._width = event.size.width
            self.call_after_refresh(self._redraw)
        else:
            self._follow()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._following = new_value >= self.max_scroll_y

    def _add(self, entries: list[Json | Text]) -> None:
        self._entries = [*self._entries, *entries][-_KEPT:]
        self._write(entries)

    def _redraw(self) -> None:
        self.clear()
        self._following = True
        self._write(self._entries)

    def _write(self, entries: list[Json | Text]) -> None:
        width = self.scrollable_content_region.width
        for each in entries if self._width else ():
            if isinstance(each, Text):
                self.write(each, width=width)
            elif self._details or not each.get("detail"):
                self.write(_numbered(each, self._struck.get(each["seq"], False)), width=width)
        self._follow()

    def _follow(self) -> None:
        if self._following:
            self.scroll_end(animate=False, x_axis=False)


def _numbered(row: Json, retracted: bool) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", style=FAINT, min_width=4, no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row(str(row["seq"]), entry(row, retracted=retracted))
    return grid


class Completions(OptionList, can_focus=False):
    """What could come next. The command line keeps the focus, and steers this with the arrows."""

    def __init__(self) -> None:
        super().__init__(markup=False, compact=True)
        self.shown: list[Completion] = []
        self._typed = ""

    @property
    def chosen(self) -> Completion | None:
        return None if self.highlighted is None else self.shown[self.highlighted]

    def show(self, typed: str, completions: list[Completion]) -> None:
        """Show the completions.

        Until the line changes, what was chosen stays chosen, wherever it now stands.
        """
        if typed != self._typed:
            self._typed, self.highlighted = typed, None
        if completions == self.shown:
            return
        chosen, self.shown = self.chosen, completions
        width = min(max((len(each.word) for each in completions), default=0), 30)
        rows = (line((f"{c.word:<{width}}", CHOICE), "  ", (c.note, FAINT)) for c in completions)
        self.set_options(rows)
        lines = [each.line for each in completions]
        self.highlighted = lines.index(chosen.line) if chosen and chosen.line in lines else None


class CommandLine(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "app.enter", show=False),
        Binding("tab", "app.complete", "Complete"),
        Binding("down", "app.choose(1)", "Choose", key_display="↑↓"),
        Binding("up", "app.choose(-1)", show=False),
        Binding("escape", "app.clear", show=False),
        Binding("ctrl+p", "app.recall(-1)", "Last line"),
        Binding("ctrl+n", "app.recall(1)", show=False),
        Binding("pageup", "app.page(-1)", show=False),
        Binding("pagedown", "app.page(1)", show=False),
        Binding("ctrl+t", "app.details", "All dice"),
    ]

    def __init__(self) -> None:
        super().__init__(placeholder="Type a move, or help", select_on_focus=False)

    async def on_key(self, event: events.Key) -> None:
        """Handle a key at once.

        Bound keys would be acted on later than letters, and so out of order in a burst.
        """
        bound = None if event.is_printable else self.screen.active_bindings.get(event.key)
        if bound and bound.node is self and await self.app.run_action(bound.binding.action, self):
            event.stop()
