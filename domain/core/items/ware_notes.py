"""What a thing on the price list would do for a character, in a line."""

from collections.abc import Iterator

from msgspec.structs import replace

from rollbook.domain.content.entries import Gear, Ware
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import plain
from rollbook.domain.core.items.equipment import grip_for
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.state import Character, Item, State

_TRAITS = {
    "missile": "used from afar",
    "reload": "takes a move to reload",
    "thrown": "thrown",
    "slow": "strikes after the foes",
    "shatters": "good for one throw",
    "bleeding": "makes foes bleed",
    "food": "each is a meal, and ends exhaustion",
    "catalyst": "a summoner holds it to cast spells",
}
_SAID_OTHERWISE = ("two handed", "shield", "tiny")


def use_of(state: State, character: Character, ware: Ware) -> str:
    item = ware.item()
    traits = (_TRAITS.get(each, each) for each in item.traits if each not in _SAID_OTHERWISE)
    line = ", ".join((*_in_a_fight(state, character, item), *_as_gear(state, ware), *traits))
    return line[0].upper() + line[1:] if line else "The referee judges its use"


def _in_a_fight(state: State, character: Character, item: Item) -> Iterator[str]:
    """What an item would change in a fight.

    The game's own rules are asked about the character with and without it.
    """
    if not (item.weapon or item.armour):
        return
    preset = preset_of(state)
    grip = grip_for(preset, character, item)
    bare = replace(character, items={})
    equipped = replace(character, items={"ware": replace(item, held=grip)})
    if item.weapon:
        yield f"{item.weapon.damage} damage"
        if preset.unwieldy(character, item):
            yield f"too much for {character.name}, who would have disadvantage"
    elif item.armour:
        without, with_it = (preset.armour_class(state, each) for each in (bare, equipped))
        if with_it is not None:
            shown, was = preset.shown_ac(state, with_it), preset.shown_ac(state, without or 0)
            yield f"AC {shown}" if grip == "worn" else f"AC {shown - was:+}"
        elif stops := item.armour.protection:
            place = item.armour.location
            yield f"stops {stops} damage" + (f" to the {place}" if place else "")
        if "shield" in item.traits and "intercede" in preset.moves_by_name:
            yield "lets you block"
    if preset.barred(state, character, item):
        yield f"not for {character.name}'s class"
    if grip == "both_hands":
        yield "takes both hands"
    for burden in preset.burdens:
        if (why := burden(equipped)) and not burden(bare):
            yield f"gives disadvantage ({why})"


def _as_gear(state: State, ware: Ware) -> Iterator[str]:
    if not isinstance(ware, Gear):
        return
    if ware.lights:
        yield "lights the party's way"
    if ware.needs:
        yield f"needs a {ware.needs}"
    if ware.cures:
        yield f"cures someone who is {ware.cures}"
    if ware.heals:
        yield f"heals {ware.heals}"
    for fuel in content_of(state).gear.values():
        if fuel.needs == plain(ware.name):
            yield f"gives light with {fuel.name}"
