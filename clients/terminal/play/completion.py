"""What could come next on the command line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rollbook.clients.sdk.lines.fields import Field, InputError, Json
from rollbook.clients.sdk.lines.menu import Menu
from rollbook.clients.sdk.lines.parsing import Draft
from rollbook.clients.terminal.play.wording import about, described

_MOST_OFFERS = 6
"""A move with more offers than this is listed once, and its offers after its name."""
_LONGEST_NAME = 6
"""In words."""


class Completion(NamedTuple):
    line: str
    """The whole line, with this taken."""
    word: str
    note: str


def completions(menu: Menu, line: str) -> list[Completion]:
    line = line.lstrip()
    if " " not in line:
        return list(_openings(menu, line))
    # The part that is being typed may be several words of one name.
    for start in [space.end() for space in re.finditer(" +", line)][-_LONGEST_NAME:]:
        done, begun = line[:start], line[start:].lower()
        try:
            found = list(_next_words(menu, done, begun))
        except InputError:
            continue
        if found:
            return found
    return []


def _openings(menu: Menu, begun: str) -> Iterator[Completion]:
    begun = begun.removeprefix("/").lower()
    moves = [
        (move, offers)
        for move, offers in (*menu.moves.items(), *menu.own.items())
        if f"_{begun}" in f"_{move}" and not all("prompt" in offer["args"] for offer in offers)
    ]
    for move, offers in sorted(moves, key=lambda each: not each[0].startswith(begun)):
        allowed = [offer for offer in offers if "refusal" not in offer]
        if 0 < len(allowed) <= _MOST_OFFERS:
            for offer in allowed:
                line = menu.line_for(offer)
                yield Completion(line if line.endswith("=") else f"{line} ", line, described(offer))
        elif allowed or begun:
            yield Completion(f"{move} ", move, about(offers[0]))


def _next_words(menu: Menu, done: str, begun: str) -> Iterator[Completion]:
    draft = menu.draft(done)
    bare = _bare_field(draft)
    if bare and (not begun or "=" not in begun):
        for word in _words(bare):
            if word.lower().startswith(begun) or f" {begun}" in word.lower():
                line = f"{done}{word} "
                yield Completion(line, word, _outlook(menu, draft, line))
    for field in draft.open:
        name = f"{field.name}="
        if begun.startswith(name):
            # Earlier items of a list stay as they are.
            head, comma, last = begun.removeprefix(name).rpartition(",")
            for word in _words(field):
                if word.lower().startswith(last):
                    end = "" if word.endswith(":") else " "
                    yield Completion(f"{done}{name}{head}{comma}{word}{end}", word, "")
        elif name.startswith(begun) and not field.needed and field is not bare:
            yield Completion(done + name, name, field.hint or field.wanted)


def _bare_field(draft: Draft) -> Field | None:
    """The field that the next bare word would be for."""
    if any(field.needed for field in draft.fields.values()):
        needed = [field for field in (*draft.missing, *draft.open) if field.needed]
        wanted = (f for f in needed if f in draft.missing or len(draft.offers) > 1)
        return next(wanted, None)
    return None if draft.given else next((field for field in draft.open[:1] if field.choices), None)


def _words(field: Field) -> list[str]:
    return [*field.choices, *field.examples]


def _outlook(menu: Menu, before: Draft, line: str) -> str:
    """The label and the odds of the offer that a word would settle on."""
    if len(before.offers) == 1:
        return ""
    try:
        offer: Json | None = menu.draft(line).offer
    except InputError:
        return ""
    return described(offer) if offer else ""
