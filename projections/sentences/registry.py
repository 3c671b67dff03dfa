"""A sentence is made from its event alone, so it can say nothing that the event does not.

The name of a group, foe, pile, area or passage may be plural, so no verb has to agree with one.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from rollbook.domain.kernel.events import Event

E = TypeVar("E", bound=Event)

TELLERS: dict[type[Event], Callable[[Any], str]] = {}

_ABILITIES = ("STR", "DEX", "CON")
_PURPOSES = {
    "climb": "check to climb",
    "force a door": "check to force a door",
    "pick a lock": "check to pick a lock",
    "save against endurance": "save to endure",
}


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
    if times > 1:
        terms = f"{terms if terms.isdecimal() else f'({terms})'} × {times}"
    return terms if terms == str(total) else f"{terms} = {total}"


def reworded(purpose: str) -> str:
    """What a roll was for. The first release logged some checks without the word for one."""
    for logged, words in _PURPOSES.items():
        if purpose == logged or purpose.endswith(tuple(f"{a} {logged}" for a in _ABILITIES)):
            return purpose.removesuffix(logged) + words
    return purpose


def aside(words: str | None) -> str:
    return f" ({words})" if words else ""
