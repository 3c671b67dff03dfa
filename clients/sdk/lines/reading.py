"""One line read by itself, as a bot needs it."""

from collections.abc import Mapping
from typing import Any

from rollbook.clients.sdk.errors import RollbookError
from rollbook.clients.sdk.lines.fields import InputError
from rollbook.clients.sdk.lines.menu import Menu
from rollbook.clients.sdk.shapes import ParsedLine, View


def read_line(line: str, offered: Mapping[str, Any], view: View) -> ParsedLine:
    """`offered` is the data of the `moves` query."""
    if not line.strip():
        raise RollbookError("invalid", "Type a move, such as: roll 2d6")
    menu = Menu()
    menu.unavailable = offered["unavailable"]
    menu.renew([*offered["moves"], *offered["overridable"]], [], view)
    try:
        draft = menu.draft(line)
        args, options = draft.command()
    except InputError as error:
        raise RollbookError("invalid", str(error)) from None
    return ParsedLine(move=draft.move, args=args, options=options)
