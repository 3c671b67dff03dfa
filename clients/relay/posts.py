"""What the relay says, and how that is cut into posts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rollbook.clients.sdk.shapes import View
from rollbook.clients.sdk.text import inert

# `@everyone` and `@name`, and the mentions in angle brackets of Discord, Slack, Teams and Google.
_MENTION = re.compile(r"[@<](?=\S)")
_ZERO_WIDTH_SPACE = "\u200b"


def harmless(text: str) -> str:
    """People's text as one line that pings nobody."""
    return _MENTION.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", inert(" ".join(text.split())))


def whose_move(awaited: Mapping[str, Any], view: View) -> list[str]:
    """A line for each thing that play waits for. `awaited` is the data of that query."""
    waits = [wait for wait in awaited["waits"] if wait["what"] != "character"]
    busy = {wait["group"] for wait in waits if wait["what"] != "turn"}
    pressing = [wait for wait in waits if wait["what"] != "turn" or wait["group"] not in busy]
    lines = [_told(wait, view) for wait in pressing] if view["characters"] else []
    return list(dict.fromkeys(lines or [f"{awaited['line']}."]))


def _told(wait: Mapping[str, Any], view: View) -> str:
    if wait["what"] == "move":
        *others, last = (f"{view['characters'][id]['name']}'s" for id in wait["ids"])
        return f"It is {', '.join(others)}{' and ' if others else ''}{last} move."
    if wait["what"] == "answer":
        return f"{wait['line']}: {view['prompts'][wait['ids'][0]]['question']}"
    return f"{wait['line']}."


def pieces(line: str, most_bytes: int) -> Iterator[str]:
    """Cut a line that is too long for one post, between words if it can be."""
    while len(line.encode()) > most_bytes:
        fits = line.encode()[:most_bytes].decode(errors="ignore")
        piece = fits.rpartition(" ")[0] or fits
        yield piece
        line = line[len(piece) :].lstrip(" ")
    yield line


def fitting(lines: Iterable[str], most_bytes: int) -> int:
    """How many of the first lines fit in one post."""
    count, size = 0, -1
    for line in lines:
        size += len(line.encode()) + 1
        if size > most_bytes:
            break
        count += 1
    return count
