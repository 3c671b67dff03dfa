"""The standing rulings and the recap, in the terminal."""

from collections.abc import Iterator

from rich.text import Text

from rollbook.clients.sdk.lines.fields import Json
from rollbook.clients.terminal.play.rendering import FAINT, HEADING, View, line


def rulings(view: View, words: str) -> list[Text]:
    """The standing rulings that have all these words."""
    found = [
        line(each["text"], "  ", (f"{each['by']}, entry {each['entry']}", FAINT))
        for each in view["docket"].get("rulings", {}).values()
        if all(word in each["text"].casefold() for word in words.casefold().split())
    ]
    return found or [line("No ruling has those words." if words else "No ruling stands.")]


def recap(told: Json) -> Iterator[Text]:
    yield line((told["title"], HEADING))
    for section in told["sections"]:
        yield line((section["title"], FAINT))
        yield from (line("  ", each) for each in section["lines"])
