"""The rules that events and refusals cite, in our own words. Each mechanic defines its own."""

from collections.abc import Iterator, Mapping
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


Phrases = Mapping[str, str]
"""A rule's own words for the sentences of shared events that cite it. See `wording.phrase`."""


class Rulebook:
    """The rules of one module, which a mechanic collects. Adding a rule gives its id."""

    def __init__(self) -> None:
        self._rules: list[Rule] = []
        self.phrases: dict[str, Phrases] = {}

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules)

    def rule(
        self,
        id: str,
        title: str,
        text: str,
        reading: str | None = None,
        *,
        phrases: Phrases | None = None,
    ) -> str:
        """Add a game author's rule."""
        return self._add(Rule(id, title, "author", text, reading), phrases)

    def glue(self, id: str, title: str, text: str, *, phrases: Phrases | None = None) -> str:
        """Add a rule of our own."""
        return self._add(Rule(id, title, "glue", text, None), phrases)

    def _add(self, rule: Rule, phrases: Phrases | None) -> str:
        self._rules.append(rule)
        if phrases:
            self.phrases[rule.id] = phrases
        return rule.id


RULEBOOK = Rulebook()
TABLE = RULEBOOK.glue(
    "core.table",
    "Keeping the table",
    "Seats, talk, free rolls and areas are bookkeeping. No game rule decides them.",
)
DICE = RULEBOOK.glue(
    "core.dice",
    "The order of dice",
    "A rule takes its dice one after another and stops when it has its answer. Choices come "
    "before the dice that they affect, and characters roll in the order they joined the party.",
)
SESSION = RULEBOOK.glue(
    "core.session",
    "Game sessions",
    "When the referee ends a game session, abilities that work once a session come back, and the "
    "server reveals the secrets that it had committed to, so that anyone can check the dice. "
    "The referee also says when the party rests, eats and sleeps.",
)
RULING = RULEBOOK.glue(
    "core.ruling",
    "Questions for the referee",
    "When the rules leave something to a person, the question goes into the log, and whatever "
    "depends on it waits for the answer.",
)
OVERRIDE = RULEBOOK.glue(
    "core.override",
    "The referee's last word",
    "The referee can change a value or a condition, or go ahead where a rule says no. "
    "The log keeps each such decision.",
    phrases={"cause": "the referee's ruling"},
)
