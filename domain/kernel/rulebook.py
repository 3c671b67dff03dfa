"""The rules that events and refusals cite, in our own words. Each mechanic defines its own."""

from typing import Literal

from msgspec import Struct


class Rule(Struct, frozen=True):
    id: str
    title: str
    source: Literal["author", "glue"]
    """Whether `text` is a game author's rule, or ours, added so that the parts fit together."""
    text: str
    reading: str | None
    """Our default reading of what the author left open."""


RULES: dict[str, Rule] = {}


def rule(id: str, title: str, text: str, reading: str | None = None) -> str:
    return _add(Rule(id, title, "author", text, reading))


def glue(id: str, title: str, text: str) -> str:
    return _add(Rule(id, title, "glue", text, None))


def _add(entry: Rule) -> str:
    if RULES.setdefault(entry.id, entry) != entry:
        raise ValueError(f"The rule {entry.id} is defined twice")
    return entry.id


TABLE = glue(
    "core.table",
    "Keeping the table",
    "Seats, talk, free rolls and areas are bookkeeping. No game rule decides them.",
)
DICE = glue(
    "core.dice",
    "The order of dice",
    "A rule takes its dice one after another and stops when it has its answer. Choices come "
    "before the dice that they affect, and characters roll in the order they joined the party.",
)
SESSION = glue(
    "core.session",
    "Game sessions",
    "When the referee ends a game session, abilities that work once a session come back, and the "
    "server reveals the secrets that it had committed to, so that anyone can check the dice. "
    "The referee also says when the party rests, eats and sleeps.",
)
RULING = glue(
    "core.ruling",
    "Questions for the referee",
    "When the rules leave something to a person, the question goes into the log, and whatever "
    "depends on it waits for the answer.",
)
OVERRIDE = glue(
    "core.override",
    "The referee's last word",
    "The referee can change a value or a condition, or go ahead where a rule says no. "
    "The log keeps each such decision.",
)
