"""A sentence is made from its event alone, so it can say nothing that the event does not."""

from collections.abc import Callable
from typing import Any, TypeVar

from rollbook.domain.kernel.events import Event

E = TypeVar("E", bound=Event)

TELLERS: dict[type[Event], Callable[[Any], str]] = {}


def tells(kind: type[E]) -> Callable[[Callable[[E], str]], Callable[[E], str]]:
    return lambda teller: TELLERS.setdefault(kind, teller)


def sentence(event: Event) -> str:
    return TELLERS[type(event)](event)


def plus(number: int) -> str:
    return f" {'+' if number > 0 else '-'} {abs(number)}" if number else ""


def aside(words: str | None) -> str:
    return f" ({words})" if words else ""
