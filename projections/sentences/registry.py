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


def summed(faces: tuple[int, ...], extras: tuple[tuple[str, int], ...] = (), times: int = 1) -> str:
    """Such as `7 + 5 + 1 STR = 13`."""
    terms = " + ".join(map(str, faces)) or "0"
    terms += "".join(f"{plus(amount)} {name}".rstrip() for name, amount in extras if amount)
    total = (sum(faces) + sum(amount for _, amount in extras)) * times
    terms = f"({terms}) × {times}" if times > 1 else terms
    return terms if terms == str(total) else f"{terms} = {total}"


def aside(words: str | None) -> str:
    return f" ({words})" if words else ""
