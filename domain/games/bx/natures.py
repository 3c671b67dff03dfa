"""What sort of creature a foe is, which spells and holy symbols care about."""

import re

from rollbook.domain.games.bx.content import content_of
from rollbook.rules import game
from rollbook.rules.game import Foe, State


def nature_of(state: State, foe: Foe) -> str | None:
    """The `type` of its entry, or else the first that a word of its name suggests."""
    content, kind = content_of(state), game.plain(foe.kind)
    if (entry := content.monsters.get(kind)) and entry.type:
        return entry.type
    named = (key for key, each in content.natures.items() if is_named(foe, each.names))
    return next(named, None)


def is_named(foe: Foe, words: list[str]) -> bool:
    kind = game.plain(foe.kind)
    return any(re.search(rf"\b{re.escape(word)}(?:e?s)?\b", kind) for word in words)


def is_any(state: State, foe: Foe, sorts: list[str]) -> bool:
    """Whether its nature, or a word of its name, is among these."""
    return nature_of(state, foe) in sorts or is_named(foe, sorts)


def weakest_first(foes: list[Foe], hit_dice: int) -> list[Foe]:
    """As many as have so many hit dice between them. Less than one counts as one."""
    taken = []
    for foe in sorted(foes, key=lambda each: each.level or 0):
        hit_dice -= foe.level or 1
        if hit_dice >= 0:
            taken.append(foe)
    return taken
