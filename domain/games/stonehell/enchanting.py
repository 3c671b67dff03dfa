"""Enchanting a weapon."""

from collections.abc import Iterator

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.fields import read_damage
from rollbook.domain.content.names import plain
from rollbook.domain.core.items.inventory import (
    alter,
    count_coins,
    find_item,
    item_choices,
    loose_items,
    lose,
)
from rollbook.domain.core.items.shopping import in_haven
from rollbook.domain.core.lookup import acting_character, for_each_character
from rollbook.domain.errors import Refused
from rollbook.domain.games.stonehell.soul_links import enchanted
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import MOST, Character, Enchantment, State

RULEBOOK = Rulebook()
ENCHANT = RULEBOOK.rule(
    "stonehell.enchant",
    "Enchanting",
    "Between delves, a smith with rare materials and a willing gift of the owner's essence can "
    "raise a weapon as far as +5. That helps it hit and adds no damage, but an element may.",
    "The referee sets the cost and the powers. It is done in a haven turn.",
)
MOST_PLUS = 5
_MATERIALS = ("part", "large part", "essence")


class Enchant(Command):
    """Enchant a character's weapon, at a price that you set."""

    character: Id
    weapon: Id
    plus: int | None = Field(
        None, ge=0, le=MOST_PLUS, description="One more than now, if not given"
    )
    element: Title | None = Field(
        None, examples=["fire"], description="By default, the materials' nature"
    )
    damage: str | None = Field(None, examples=["1d4"], description="What the element adds")
    materials: Id | None = Field(None, description="Parts or essence to use up")
    count: int | None = Field(
        None, ge=1, le=MOST, description="Of the materials; all, if not given"
    )
    coins: int = Field(0, ge=0, le=MOST)


def _offers(state: State, character: Character) -> Iterator[Offer]:
    items = loose_items(character)
    weapons = {key: item for key, item in items.items() if item.weapon}
    materials = {key: item for key, item in items.items() if set(item.traits) & set(_MATERIALS)}
    options = {"weapon": item_choices(weapons), "materials": item_choices(materials)}
    if in_haven(state, character):
        yield Offer("Enchant a weapon", {}, options, {"coins": {"maximum": character.coins}})


@decides(
    "enchant",
    Enchant,
    ENCHANT,
    referee_only=True,
    offers=for_each_character(_offers),
    section="gear",
)
def enchant(play: Play, command: Enchant) -> None:
    character = acting_character(play, command.character)
    key, item = find_item(character, command.weapon)
    if item.weapon is None:
        raise Refused(ENCHANT, f"Only a weapon can be enchanted, not the {item.name}")
    play.require(in_haven(play.state, character), ENCHANT, "Enchanting is done in a haven turn")
    was, nature = item.weapon.enchantment or Enchantment(bound_to=character.id), None
    if command.materials is not None:
        stuff, materials = find_item(character, command.materials)
        if stuff == key or (command.count or 0) > materials.count:
            raise Refused(ENCHANT, f"{character.name} has not enough {materials.name} for that")
        lose(play, character, stuff, command.count or materials.count, ENCHANT)
        nature = materials.name.removesuffix(" parts").removesuffix(" essence")
    count_coins(play, character, -command.coins, ENCHANT)
    element = command.element or nature
    magic = replace(
        was,
        plus=min(MOST_PLUS, was.plus + 1) if command.plus is None else command.plus,
        element=(element and plain(element)[:80]) or was.element,
        damage=read_damage(command.damage) if command.damage else was.damage,
    )
    alter(play, character, key, enchanted(item, magic), "enchanted", ENCHANT)
