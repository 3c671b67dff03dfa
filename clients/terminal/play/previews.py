"""Previews of undos and rulings, and the house rules in force, as lines of text."""

import json
from collections.abc import Iterator
from typing import Any

from rich.text import Text

from rollbook.clients.sdk.lines.fields import Json
from rollbook.clients.sdk.table import Table
from rollbook.clients.terminal.play.rendering import ALARM, FAINT, HEADING, View, line


async def undo_preview(table: Table, entry: int | None) -> list[Text]:
    """What undoing an entry would do, or the rewind that it would take."""
    args: Json = {"seq": entry}
    preview = await table.query("what_if", move="undo", args=args)
    how = f"undo seq={entry}" if entry else "undo"
    if preview["dependants"]:
        preview = await table.query("what_if", move="undo", args={**args, "rewind": True})
        warning = line(("Later play depends on it, so all play since must go too.", ALARM))
        return [warning, *_account(preview, f"{how} rewind=yes")]
    return list(_account(preview, how))


def _account(preview: Json, how: str) -> Iterator[Text]:
    for entry in preview["entries"]:
        fate = "comes back" if entry["retracted"] else "is struck out"
        yield line((f"Entry {entry['seq']}, by {entry['by']}, {fate}", HEADING))
        yield from (line("  ", each["text"]) for each in entry["lines"] if not each["detail"])
    if more := preview["more_entries"]:
        yield line((f"And {more} later entries, too many to list.", ALARM))
    if preview["changes"]:
        yield line(("What changes", HEADING))
        yield from (line("  ", each["text"]) for each in preview["changes"])
    yield line((f"To do it, type: {how}", FAINT))


async def cautions(table: Table, move: str, args: Json) -> list[Text]:
    """What the server has to say of a ruling that is about to be made."""
    if move not in ("ruling", "amend"):
        return []
    preview = await table.query("what_if", move=move, args=args)
    lines = [line((f"Take care: {each}", ALARM)) for each in preview["warnings"]]
    if ways := [each["label"] for each in preview["sequels"] if each["changes"]]:
        lines.append(line(f"A ruling runs no rule. You may also rule that {', or '.join(ways)}."))
    return lines


def house_rules(view: View) -> Iterator[Text]:
    layers = (view["table"].get(name) or "{}" for name in ("house_rules", "house_monsters"))
    sections = [each for layer in layers for each in json.loads(layer).items()]
    if not sections:
        yield line("No house rules are in force.")
    for title, entries in sections:
        yield line((_spaced(title).capitalize(), HEADING))
        for name, fields in entries.items():
            words = "taken out of the game" if fields is False else _in_words(fields)
            yield line(f"  {_spaced(name)}: {words}")


def _spaced(key: str) -> str:
    return key.replace("_", " ")


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{_spaced(key)} {_in_words(part)}" for key, part in value.items())
    if isinstance(value, list):
        return ", ".join(map(_in_words, value)) or "none"
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)
