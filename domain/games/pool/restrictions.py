"""The weapons and armour that a character's first class allows."""

import re

from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.state import Character, Item, State


def barred(state: State, character: Character, item: Item) -> str | None:
    calling = content_of(state).classes.get(plain(character.playbook or ""))
    if calling is None or not (item.weapon or item.armour):
        return None
    allowed = calling.weapons if item.weapon else calling.armour
    # Magic armour has its plus in its name.
    names = {key_for(re.sub(r" \+\d+$", "", item.name)), item.weapon and item.weapon.skill}
    if allowed is None or any(key_for(each) in names for each in allowed):
        return None
    others = f"only {', '.join(allowed)}" if allowed else "nor anything of the kind"
    return f"The {calling.name} class may not use the {item.name}, {others}"
