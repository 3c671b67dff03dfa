"""Sentences about items, coins and piles."""

from rollbook.domain.core.items.equipment import ItemReadied
from rollbook.domain.core.items.inventory import (
    ITEMS,
    CoinsCounted,
    ItemAltered,
    ItemGained,
    ItemLost,
    counted,
    titled,
)
from rollbook.domain.core.items.loot import DROPPED, PileGone, PileLeft
from rollbook.domain.state import Item, amid
from rollbook.projections.sentences.registry import tells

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
_GRIPS = {
    "hand": "takes the {} in hand",
    "both_hands": "takes the {} in both hands",
    "worn": "puts on the {}",
    None: "puts away the {}",
}


def _listed(item: Item) -> str:
    return counted(titled(item.name, item.plus), item.count)


@tells(ItemGained)
def _item_gained(event: ItemGained) -> str:
    what = _listed(event.item)
    total = f", making {event.total}" if event.total != event.item.count else ""
    if event.holder.name == DROPPED:
        return f"Left on the ground: {what}{total}."
    return f"{event.holder.name} gets {'the ' * (event.item.count == 1)}{what}{total}."


@tells(ItemLost)
def _item_lost(event: ItemLost) -> str:
    name, left = titled(event.name, event.plus), f", leaving {event.left}" if event.left else ""
    if event.how == "taken":
        return f"Taken from {amid(event.holder)}: {counted(name, event.count)}{left}."
    some = f"{event.count} of " if event.left or event.count > 1 else ""
    return f"{event.holder.name} {_LOSSES[event.how]} {some}the {name}{left}."


@tells(ItemAltered)
def _item_altered(event: ItemAltered) -> str:
    what = titled(event.item.name, event.item.plus)
    return _ALTERATIONS[event.how].format(who=event.holder.name, what=what)


@tells(ItemReadied)
def _item_readied(event: ItemReadied) -> str:
    return f"{event.character.name} {_GRIPS[event.held].format(titled(event.name, event.plus))}."


@tells(CoinsCounted)
def _coins_counted(event: CoinsCounted) -> str:
    amount, coins = f"{abs(event.change):,} gp", f"{event.coins:,}" if event.coins else "none"
    passes = "passes" if abs(event.change) == 1 else "pass"
    if event.change > 0:
        total = f", making {coins}" if event.coins != event.change else ""
        return f"{amount} {passes} to {amid(event.holder)}{total}."
    if event.rule == ITEMS:  # The holder may be a pile.
        return f"{amount} {passes} from {amid(event.holder)}, leaving {coins}."
    return f"{event.holder.name} pays {amount}, and has {coins} left."


@tells(PileLeft)
def _pile_left(event: PileLeft) -> str:
    pile = event.pile
    things = [f"{pile.coins:,} gp"] * bool(pile.coins) + list(map(_listed, pile.items.values()))
    return f"{pile.name}: {', '.join(things)}." if things else f"Left here: {amid(pile)}."


@tells(PileGone)
def _pile_gone(event: PileGone) -> str:
    return f"Nothing remains of {amid(event.pile)}."
