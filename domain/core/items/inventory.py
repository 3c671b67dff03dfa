"""Items and coins coming and going, for a character or a pile."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count as counting
from typing import Literal

from msgspec import UNSET
from msgspec.structs import replace

from rollbook.domain.content.names import key_for, plain
from rollbook.domain.core.conditions import afflict, has, lift_any
from rollbook.domain.errors import NotFound, Refused, excerpt
from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.lacks import Lack, Lacking
from rollbook.domain.kernel.moves import Choices
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import MOST, Character, Item, Pile, Ref, State, amid

Holder = Character | Pile
Loss = Literal["used", "dropped", "given", "taken", "sold", "thrown", "dismissed"]
Alteration = Literal["loaded", "unloaded", "enchanted", "disenchanted", "legendary", "revised"]

DROPPED = "The dropped gear"

# `hazard.slots` names the text that it comes from. Every game that counts slots shares it.
RULEBOOK = Rulebook()
ITEMS = RULEBOOK.glue(
    "core.items",
    "Belongings",
    "Characters take, drop, give, wield, buy and use things, and may take from a fallen comrade. "
    "Treasure can be split into equal shares. A torch that is lit is gone from the pack, and "
    "lights the whole group until the hazard die puts it out.",
)
SLOTS = RULEBOOK.rule(
    "hazard.slots",
    "Load",
    "A character can manage one item for each point of STR.",
    "Carrying more is allowed, and makes them overburdened. The referee says what that means.",
)
TOO_POOR = Lack("Find treasure and sell it, or ask a companion for coins.", ("sell",))
INNATE = "innate"
"""The trait of what is part of its owner, such as claws, and so never changes hands."""
MOST_ITEMS = 200
PARTS_TO_A_SLOT = 6


_LOSSES = {
    "used": "uses",
    "dropped": "drops",
    "given": "hands over",
    "sold": "sells",
    "thrown": "throws",
    "dismissed": "puts out",
}
_ALTERATIONS = {
    "loaded": "{who} loads the {what}.",
    "unloaded": "{who} will have to reload the {what}.",
    "enchanted": "{who} now has an enchanted weapon: {what}.",
    "disenchanted": "The magic fades from {who}'s {what}.",
    "legendary": "Legends will tell of {who}'s {what}.",
    "revised": "The house rules change {who}'s {what}.",
}


class ItemGained(Event, tag="item_gained", frozen=True):
    """A character or a pile gains an item."""

    holder: Ref
    key: str
    item: Item
    total: int

    def reduce(self, state: State) -> Changes:
        holder = holder_of(state, self.holder.id)
        if self.key in holder.items:
            yield Change((*holder.path, "items", self.key, "count"), self.total)
        else:
            yield Change((*holder.path, "items", self.key), self.item)

    def sentence(self) -> str:
        what = item_in_words(self.item)
        total = f", making {self.total}" if self.total != self.item.count else ""
        if self.holder.name == DROPPED:
            return f"Left on the ground: {what}{total}."
        return f"{self.holder.name} gets {'the ' * (self.item.count == 1)}{what}{total}."

    def is_detail(self) -> bool:
        return self.holder.name == DROPPED


class ItemLost(Event, tag="item_lost", frozen=True):
    """A character or a pile loses some or all of an item."""

    holder: Ref
    key: str
    name: str
    count: int
    left: int
    how: Loss = "used"
    plus: int = 0
    """A weapon's."""

    def reduce(self, state: State) -> Changes:
        path = (*holder_of(state, self.holder.id).path, "items", self.key)
        yield Change((*path, "count"), self.left) if self.left else Change(path, UNSET)

    def sentence(self) -> str:
        name, left = titled(self.name, self.plus), f", leaving {self.left}" if self.left else ""
        if self.how == "taken":
            return f"Taken from {amid(self.holder)}: {counted(name, self.count)}{left}."
        some = f"{self.count} of " if self.left or self.count > 1 else ""
        return f"{self.holder.name} {_LOSSES[self.how]} {some}the {name}{left}."


class ItemAltered(Event, tag="item_altered", frozen=True):
    """An item changes while it is held."""

    holder: Ref
    key: str
    item: Item
    how: Alteration

    def reduce(self, state: State) -> Changes:
        yield Change((*holder_of(state, self.holder.id).path, "items", self.key), self.item)

    def sentence(self) -> str:
        what = titled(self.item.name, self.item.plus)
        return _ALTERATIONS[self.how].format(who=self.holder.name, what=what)


class CoinsCounted(Event, tag="coins_counted", frozen=True):
    """A character's or a pile's coins change."""

    holder: Ref
    change: int
    coins: int

    def reduce(self, state: State) -> Changes:
        return update(holder_of(state, self.holder.id), coins=self.coins)

    def sentence(self) -> str:
        amount, coins = f"{abs(self.change):,} gp", f"{self.coins:,}" if self.coins else "none"
        passes = "passes" if abs(self.change) == 1 else "pass"
        if self.change > 0:
            total = f", making {coins}" if self.coins != self.change else ""
            return f"{amount} {passes} to {amid(self.holder)}{total}."
        if self.rule == ITEMS:  # The holder may be a pile.
            return f"{amount} {passes} from {amid(self.holder)}, leaving {coins}."
        return f"{self.holder.name} pays {amount}, and has {coins} left."


def holder_of(state: State, id: str) -> Holder:
    return state.characters.get(id) or state.loot[id]


def find_item(holder: Holder, wanted: str) -> tuple[str, Item]:
    """Find a character's item by its key or its name. Of two alike, the one that is not in use."""
    there = {key: item for key, item in holder.items.items() if item.count}
    if wanted in there:
        return wanted, there[wanted]
    word = plain(wanted)
    for forms in ((word,), (word + "s", word + "es")):
        if named := [(key, item) for key, item in there.items() if plain(item.name) in forms]:
            return min(named, key=lambda pair: pair[1].held is not None)
    raise NotFound(f"There is no {excerpt(wanted.replace('_', ' '))} with {holder.name}")


def with_trait(holder: Holder, trait: str) -> dict[str, Item]:
    return {key: item for key, item in holder.items.items() if trait in item.traits and item.count}


def loose_items(holder: Holder) -> dict[str, Item]:
    items = holder.items.items()
    return {key: item for key, item in items if item.count and INNATE not in item.traits}


def item_choices(items: Mapping[str, Item]) -> Choices:
    return {key: counted(titled(item.name, item.plus), item.count) for key, item in items.items()}


def titled(name: str, plus: int) -> str:
    return f"{name} {plus:+}" if plus else name


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def place(items: Mapping[str, Item], item: Item) -> tuple[str, int]:
    """The key under which a new item goes, and how many are then there."""
    # A sword is wielded and enchanted by itself; knives that come in a bundle are not.
    stacks = item.bundle > 1 or not (item.weapon or item.armour)
    for key, each in items.items() if stacks else ():
        alike = replace(each, count=item.count, held=item.held) == item
        if alike and each.count + item.count <= MOST:
            return key, each.count + item.count
    base = key_for(item.name)
    keys = (base if number == 1 else f"{base}_{number}" for number in counting(1))
    return next(key for key in keys if key not in items), item.count


def apart(item: Item) -> list[Item]:
    """Split what does not stack into single items. Two swords are two items."""
    single = item.bundle <= 1 and (item.weapon or item.armour) and item.count <= 10
    return [replace(item, count=1)] * item.count if single else [item]


def packed(things: Iterable[Item]) -> dict[str, Item]:
    items: dict[str, Item] = {}
    for item in (one for each in things for one in apart(each)):
        key, total = place(items, item)
        items[key] = replace(item, count=total)
    return items


def require_room(holder: Holder) -> None:
    if len(holder.items) >= MOST_ITEMS:
        raise Refused(ITEMS, f"{holder.name} cannot hold more than {MOST_ITEMS} different things")


def gain(play: Play, holder: Holder, item: Item, rule: str) -> str:
    for one in apart(item):
        key, total = place(holder_of(play.state, holder.id).items, one)
        play.emit(ItemGained(holder.ref, key, one, total, rule=rule))
    weigh(play, holder)
    return key


def lose(play: Play, holder: Holder, key: str, count: int, rule: str, how: Loss = "used") -> Item:
    """Take items from their holder. Returns what was lost, as it would be in other hands."""
    item = holder_of(play.state, holder.id).items[key]
    left = item.count - count
    play.emit(ItemLost(holder.ref, key, item.name, count, left, how, item.plus, rule=rule))
    weigh(play, holder)
    return replace(item, count=count, held=None)


def alter(play: Play, holder: Holder, key: str, item: Item, how: Alteration, rule: str) -> None:
    play.emit(ItemAltered(holder.ref, key, item, how, rule=rule))
    weigh(play, holder)


def count_coins(play: Play, holder: Holder, change: int, rule: str) -> None:
    coins = holder_of(play.state, holder.id).coins + change
    if coins < 0:
        had = coins - change
        short = f"That takes {-change:,} coins, and {holder.name} has {had:,}"
        raise Lacking(rule, short if had else f"{holder.name} has no coins", TOO_POOR)
    if coins > MOST:
        raise Refused(rule, f"{holder.name} cannot hold more than {MOST:,} coins")
    if change:
        play.emit(CoinsCounted(holder.ref, change, coins, rule=rule))
        weigh(play, holder)


def slots_for(items: Iterable[Item], pooled: Mapping[str, int] | None = None) -> int:
    """How many slots some items fill.

    Things with a trait in `pooled` share slots with each other, so many to a slot.
    """
    pooled = {"part": PARTS_TO_A_SLOT, **(pooled or {})}
    slots, shared = 0, Counter[str]()
    for item in items:
        if trait := next((each for each in item.traits if each in pooled), None):
            shared[trait] += item.count
        else:
            slots += -(-item.count // max(1, item.bundle)) * item.slots
    return slots + sum(-(-count // pooled[trait]) for trait, count in shared.items())


def weigh(play: Play, holder: Holder) -> None:
    character = play.state.characters.get(holder.id)
    load = character and not character.dead and play.preset.load(character)
    if not character or not load:
        return
    if load.used <= load.slots:
        lift_any(play, character, "overburdened", load.rule or SLOTS)
    elif not has(character, "overburdened"):
        afflict(play, character, "overburdened", load.rule or SLOTS)


def item_in_words(item: Item) -> str:
    return counted(titled(item.name, item.plus), item.count)
