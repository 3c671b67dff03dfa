"""Torches and rations."""

from collections.abc import Iterator

from rollbook.domain.core.conditions import has, impose
from rollbook.domain.core.lookup import acting_character, for_each_character
from rollbook.domain.core.turns import require_standing
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import glue
from rollbook.domain.state import Character, Condition, Ref, State

ITEMS = glue(
    "core.items",
    "Using supplies",
    "Supplies come out of a character's own pack. A lit torch is gone from the pack, and lights "
    "the whole group until the hazard die puts it out.",
)
TORCHES = "torches"
RATIONS = "rations"
TORCHLIGHT = Condition("torchlight", transient=True)


class LightTorch(Command):
    """Light a torch for the whole party."""

    character: Id | None = None


class ItemUsed(Event, tag="item_used", frozen=True):
    character: Ref
    item: str
    name: str
    left: int


def carried(character: Character, item: str) -> int:
    return character.items[item].count if item in character.items else 0


def use_up(play: Play, character: Character, item: str, rule: str) -> None:
    held = character.items[item]
    play.emit(ItemUsed(character.ref, item, held.name, held.count - 1, rule=rule))


def _offers(state: State, character: Character) -> Iterator[Offer]:
    yield Offer(f"{character.name}: light a torch")


@decides("light_torch", LightTorch, ITEMS, offers=for_each_character(_offers))
def light_torch(play: Play, command: LightTorch) -> None:
    character = acting_character(play, command.character)
    group = play.state.dungeon.groups[character.group]
    if not carried(character, TORCHES):
        raise Refused(ITEMS, f"{character.name} has no torch left")
    require_standing(play, character)
    play.require(not has(group, TORCHLIGHT.name), ITEMS, "A torch is burning already")
    use_up(play, character, TORCHES, ITEMS)
    impose(play, group, TORCHLIGHT, ITEMS)


@reduces(ItemUsed)
def _item_used(event: ItemUsed, state: State) -> Changes:
    character = state.characters[event.character.id]
    yield Change((*character.path, "items", event.item, "count"), event.left)
