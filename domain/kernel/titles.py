"""The titles that people read for moves and arguments."""

from functools import lru_cache

from rollbook.domain.kernel.registry import REGISTRY

# These are here because an argument of one name has one title in every move that takes it.
_ARGUMENTS = {
    "ac": "AC",
    "amends": "Entry that it corrects",
    "at": "Square",
    "back": "Other name",
    "edge": "Advantage or disadvantage",
    "hp": "HP",
    "id": "Label",
    "index": "Which one",
    "path": "What to change",
    "seq": "Entry",
    "span": "How long",
    "transient": "Passing",
}


def move_title(name: str) -> str:
    """The title of a move, given only its name, as the log has it."""
    return REGISTRY.move_titles.get(name) or _spaced(name)


def argument_title(name: str) -> str:
    return _ARGUMENTS.get(name) or _spaced(name)


@lru_cache(maxsize=512)
def _spaced(name: str) -> str:
    return name.replace("_", " ").strip().capitalize()
