"""What a character holds and wears."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.names import plain
from rollbook.domain.core.items.inventory import (
    INNATE,
    ITEMS,
    find_item,
    loose_items,
    packed,
    titled,
    weigh,
)
from rollbook.domain.core.lookup import (
    acting_character,
    for_each_character,
    group_of,
    hostile_foes,
    now,
)
from rollbook.domain.core.turns import require_peace, require_ready
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Armour, Character, Grip, Item, Ref, State

RULEBOOK = Rulebook()
BARRED = RULEBOOK.glue(
    "core.barred",
    "Arms that a class may not use",
    "Where a game keeps some weapons or armour from a class, a character can carry them, but not "
    "wield or wear them.",
)
HANDS = 2
_WORN_ON = {
    "head": "helm helmet bascinet cap circlet coif cowl crown diadem hat hood mask tiara turban",
    "torso": "cape cloak coat gown jerkin mantle robe robes tabard tunic vest",
}
"""Gear that is worn by its name alone. Anything else needs the trait `head` or `torso`."""


class Equip(Command):
    """Take something in hand, or put it on."""

    character: Id | None = None
    item: Id
    swap: bool = Field(False, description="Put away whatever is in the way")


class Stow(Command):
    """Put something back in the pack."""

    character: Id | None = None
    item: Id


_GRIPS = {
    "hand": "takes the {} in hand",
    "both_hands": "takes the {} in both hands",
    "worn": "puts on the {}",
    None: "puts away the {}",
}


class ItemReadied(Event, tag="item_readied", frozen=True):
    """A character changes how an item is held or worn."""

    character: Ref
    key: str
    name: str
    held: Grip | None
    plus: int = 0
    """A weapon's."""

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        yield Change((*character.path, "items", self.key, "held"), self.held)

    def sentence(self) -> str:
        return f"{self.character.name} {_GRIPS[self.held].format(titled(self.name, self.plus))}."


def wielded(character: Character) -> dict[str, Item]:
    """The weapons in hand, or else those such as claws that need none."""
    weapons = {key: item for key, item in character.items.items() if item.weapon and item.count}
    in_hand = {key: item for key, item in weapons.items() if item.hands}
    return in_hand or {key: item for key, item in weapons.items() if INNATE in item.traits}


def melee_weapon(character: Character) -> Item | None:
    weapons = (each for each in wielded(character).values() if "missile" not in each.traits)
    return max(weapons, key=lambda each: each.weapon.die if each.weapon else 0, default=None)


def holds(character: Character, trait: str) -> bool:
    return any(item.hands and trait in item.traits for item in character.items.values())


def worn(character: Character) -> list[Armour]:
    return [item.armour for item in character.items.values() if item.armour and item.held == "worn"]


def enchanted_ac(character: Character) -> int:
    return sum(item.armour.plus for item in character.items.values() if item.armour and item.held)


def best_protection(state: State, character: Character) -> int:
    return max((armour.protection for armour in worn(character)), default=0)


def free_hands(character: Character) -> int:
    return HANDS - sum(item.hands for item in character.items.values())


def hurt_arms(character: Character) -> set[str]:
    return {injury.arm for injury in character.injuries if injury.arm}


def has_arm_for(character: Character, item: Item) -> bool:
    """Whether injuries leave a way to use a weapon or a shield.

    It passes from a hurt arm to the sound one, unless that hand has something else to hold.
    """
    hurt = hurt_arms(character)
    if not hurt:
        return True
    if len(hurt) == HANDS or item.hands == HANDS:
        return False
    if ("weapon" if item.weapon else "shield") not in hurt:
        return True
    held = (each for each in character.items.values() if each.hands)
    return all(bool(each.weapon) == bool(item.weapon) for each in held)


def worn_on(item: Item) -> str | None:
    """The part of the body that a thing is worn on. A whole suit is worn on the torso."""
    if item.weapon or "shield" in item.traits:
        return None
    if item.armour and item.armour.location:
        return item.armour.location
    # In "helm of the deep" and "hat (red)", the thing itself comes first.
    noun = re.split(r" of | ?[(,+]", plain(item.name))[0].rpartition(" ")[2]
    for part, nouns in _WORN_ON.items():
        if part in item.traits or noun in nouns.split():
            return part
    return "torso" if item.armour else None


def grip_for(preset: Preset, character: Character, item: Item) -> Grip:
    if worn_on(item):
        return "worn"
    both = "two handed" in item.traits or preset.too_big(character, item)
    return "both_hands" if both else "hand"


def outfitted(preset: Preset, character: Character, kit: Iterable[Item]) -> Character:
    """The character with a kit packed, and its armour and first weapon ready if hands allow."""
    character = replace(character, items=packed(kit))
    for key, item in character.items.items():
        grip = grip_for(preset, character, item)
        if _ready_at_once(character, item) and not _in_the_way(character, key, grip):
            character = replace(character, items={**character.items, key: replace(item, held=grip)})
    return character


def require_allowed(play: Play, character: Character, item: Item) -> None:
    if reason := play.preset.barred(play.state, character, item):
        play.require(False, BARRED, reason)


def ready_if_free(play: Play, character: Character, key: str) -> None:
    character = now(play, character)
    item = character.items[key]
    grip = grip_for(play.preset, character, item)
    if play.preset.barred(play.state, character, item):
        return
    if _ready_at_once(character, item) and not _in_the_way(character, key, grip):
        ready(play, character, key, grip, ITEMS)


def _ready_at_once(character: Character, item: Item) -> bool:
    if item.held or (item.weapon and INNATE in item.traits):
        return False
    if item.weapon:
        return not any(each.hands for each in wielded(character).values())
    trait = next((each for each in ("shield", "catalyst") if each in item.traits), None)
    return not holds(character, trait) if trait else item.armour is not None


def _in_the_way(character: Character, key: str, grip: Grip) -> list[str]:
    """The fewest things to put away, like for like where there is a choice."""
    item = character.items[key]
    others = {k: each for k, each in character.items.items() if each.held and k != key}
    if grip == "worn":
        return [k for k, each in others.items() if each.held == "worn" and _clash(item, each)]
    needed = replace(item, held=grip).hands + sum(each.hands for each in others.values()) - HANDS
    blocking = []
    for k, each in sorted(others.items(), key=lambda pair: _reluctance(item, pair[1])):
        if each.hands and needed > 0:
            blocking.append(k)
            needed -= each.hands
    return blocking


def _clash(one: Item, other: Item) -> bool:
    """Whether two things cannot be worn together. A suit of armour leaves only the head free."""
    if INNATE in other.traits and not one.armour:
        return False
    parts = {worn_on(one), worn_on(other)}
    suit = any(each.armour and worn_on(each) == "torso" for each in (one, other))
    return len(parts) == 1 or (suit and "head" not in parts)


def _reluctance(wanted: Item, held: Item) -> tuple[bool, bool]:
    return INNATE in held.traits, bool(wanted.weapon) != bool(held.weapon)


def ready(play: Play, character: Character, key: str, held: Grip | None, rule: str) -> None:
    item = character.items[key]
    play.emit(ItemReadied(character.ref, key, item.name, held, item.plus, rule=rule))
    weigh(play, character)


def take_up(play: Play, character: Character, key: str, grip: Grip, swap: bool, rule: str) -> None:
    item = character.items[key]
    require_ready(play, character)
    if item.held == grip or INNATE in item.traits:
        raise Refused(rule, f"{character.name} has the {item.name} ready as it is")
    require_allowed(play, character, item)
    if grip == "worn":
        require_peace(play, character.group, rule)
    # Or one could strike with both hands, and still have a shield up for the answer.
    acted = character.id in group_of(play.state, character).moved and hostile_foes(
        play.state, character.group
    )
    play.require(not acted, rule, f"{character.name} can change what they hold next round")
    for other in _in_the_way(character, key, grip):
        blocker = character.items[other]
        if not swap or INNATE in blocker.traits:
            raise Refused(
                rule, f"{character.name}'s {blocker.name} would be in the way of the {item.name}"
            )
        by_choice = blocker.hands == HANDS and grip_for(play.preset, character, blocker) == "hand"
        ready(play, character, other, "hand" if by_choice and grip == "hand" else None, rule)
    ready(play, character, key, grip, rule)


def _is_another_way_to_fight(state: State, character: Character, item: Item) -> bool:
    """Whether, in a fight, it is a bow to someone who holds a sword, or the other way about."""
    in_hand = {"missile" in each.traits for each in wielded(character).values()}
    other_reach = in_hand == {"missile" not in item.traits}
    return bool(item.weapon and other_reach and hostile_foes(state, character.group))


def _equip_offers(state: State, character: Character) -> Iterator[Offer]:
    for key, item in loose_items(character).items():
        if not item.held and (
            item.weapon or item.armour or worn_on(item) or "catalyst" in item.traits
        ):
            verb = "Put on" if worn_on(item) else "Take up"
            path = (*character.path, "items", key)
            main = _is_another_way_to_fight(state, character, item)
            yield Offer(f"{verb} {item.name}", {"item": key, "swap": True}, main=main, about=path)


def _stow_offers(state: State, character: Character) -> Iterator[Offer]:
    for key, item in loose_items(character).items():
        if item.held:
            verb = "Take off" if item.held == "worn" else "Put away"
            yield Offer(f"{verb} {item.name}", {"item": key}, about=(*character.path, "items", key))


@decides("equip", Equip, ITEMS, offers=for_each_character(_equip_offers), section="gear", main=True)
def equip(play: Play, command: Equip) -> None:
    character = acting_character(play, command.character)
    key, item = find_item(character, command.item)
    if item.held:  # They may mean its twin.
        spares = (pair for pair in character.items.items() if pair[1].name == item.name)
        key, item = min(spares, key=lambda pair: pair[1].held is not None)
    take_up(play, character, key, grip_for(play.preset, character, item), command.swap, ITEMS)


@decides("stow", Stow, ITEMS, offers=for_each_character(_stow_offers), section="gear")
def stow(play: Play, command: Stow) -> None:
    character = acting_character(play, command.character)
    in_use = {key: item for key, item in loose_items(character).items() if item.held}
    key, item = find_item(replace(character, items=in_use or character.items), command.item)
    if key not in in_use:
        raise Refused(ITEMS, f"{character.name} is not using the {item.name}")
    require_ready(play, character)
    if item.held == "worn":
        require_peace(play, character.group, ITEMS)
    ready(play, character, key, None, ITEMS)
