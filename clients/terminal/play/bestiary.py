"""The referee's bestiary, and the notes on a foe."""

from collections.abc import Iterator

from rich.text import Text

from rollbook.clients.sdk.lines.fields import Json
from rollbook.clients.terminal.play.rendering import FAINT, HEADING, View, line, monster_notes

_MOST_IN_FULL = 3


def search(view: View, wanted: str) -> Iterator[Text]:
    """The monsters with every one of some words in their names or, failing that, their entries."""
    beasts = sorted(view["combat"].get("bestiary", {}).values(), key=lambda beast: beast["name"])
    words = wanted.casefold().split()

    def has(text: str) -> bool:
        return all(word in text.casefold() for word in words)

    found = [each for each in beasts if has(each["name"])]
    found = found or [each for each in beasts if has(_text(each))]
    if not found:
        yield line("No monster has those words." if beasts else "You have loaded no monsters yet.")
    elif len(found) > _MOST_IN_FULL:
        yield line("; ".join(each["name"] for each in found))
    else:
        for beast in found:
            size = f"  {beast['hit_dice'] or '½'} HD, {beast['hp']} HP"
            yield line((beast["name"], HEADING), (size, FAINT))
            yield from monster_notes(beast["notes"])


def _text(beast: Json) -> str:
    notes = (each.plain for each in monster_notes(beast["notes"]))
    return " ".join([beast["name"], beast["source"], *notes])
