"""What a command made that later play calls by its name, and not by an id."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import UNSET

from rollbook.domain.content.names import plain
from rollbook.domain.kernel.changes import Changed
from rollbook.domain.state.dungeon import RandomTable

_HOUSE_RULES = (("table", "house_rules"), ("table", "house_monsters"))


class Creation(NamedTuple):
    name: str
    holder: str | None = None
    """The id of whoever has it, since another's dagger is not this dagger."""


def creations(changes: Iterable[Changed]) -> set[Creation]:
    return {Creation(plain(name), holder) for each in changes for name, holder in _made(*each)}


def any_named(made: set[Creation], words: set[str]) -> bool:
    """Whether the strings of a later command's events name one of them."""
    names = set(map(plain, words))
    return any(name in names and (not holder or holder in words) for name, holder in made)


def _made(path: tuple[str, ...], old: object, new: object) -> Iterator[tuple[str, str | None]]:
    if path in _HOUSE_RULES:
        yield from ((name, None) for _, name in _entries(new) - _entries(old))
    elif isinstance(new, RandomTable) and old is UNSET:
        yield new.name, None
    elif path[0] == "characters" and len(path) > 2:
        yield from ((name, path[1]) for name in _gained(path[3:], old, new))
    elif path[-2:-1] == ("conditions",):
        yield from ((name, path[-3]) for name in _gained(path[-1:], old, new))


def _gained(keys: tuple[str, ...], old: object, new: object) -> Iterator[str]:
    """The names of what a change gave to a character.

    An item, spell, skill or condition has a key. A specialty or an ability is in a list.
    """
    if isinstance(new, dict) and isinstance(old, dict):
        for key, value in new.items():
            yield from _gained((key,), old.get(key, UNSET), value)
    elif isinstance(new, tuple) and isinstance(old, tuple):
        yield from (each for each in new if isinstance(each, str) and each not in old)
    elif len(keys) == 1 and old is UNSET and new is not UNSET:
        yield from (keys[0], getattr(new, "name", keys[0]))


def _entries(house_rules: object) -> set[tuple[str, str]]:
    sections = json.loads(house_rules) if house_rules and isinstance(house_rules, str) else {}
    return {(section, name) for section, entries in sections.items() for name in entries}
