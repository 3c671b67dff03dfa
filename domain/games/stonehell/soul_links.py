"""The link between an enchanted weapon and whoever gave their essence for it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import UNSET
from msgspec.structs import replace

from rollbook.domain.core.creatures.harm import hurt
from rollbook.domain.core.items.inventory import Holder, alter, item_in_words
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Body, Enchantment, Foe, Item, Ref, State, amid

RULEBOOK = Rulebook()
SOUL_LINK = RULEBOOK.rule(
    "stonehell.soul_link",
    "Soul links",
    "Whoever first bore an enchanted weapon takes every wound that its present wielder takes. Its "
    "magic seldom survives them; a weapon whose magic does is a legend.",
    "They lose the same hit points, with no armour counted again. Either of them may be a foe, "
    "whose attacks stay as they were. The referee says who steals what, and what survives.",
    phrases={"cause": "the soul link"},
)
OWN_WOUND = RULEBOOK.glue(
    "stonehell.own_wound",
    "Cutting yourself",
    "Someone who holds a foe's linked weapon can spend a move to wound themselves with it, and so "
    "its owner. They roll the weapon's damage, with no bonus and no armour.",
    phrases={"cause": "their own hand"},
)

_ARMINGS = {
    "takes": "The {what} is in the hands of {who}.",
    "linked": "The {what} is bound to the soul of {who}.",
    "legendary": "Legends will tell of the {what} with {who}.",
    "disenchanted": "The magic fades from the {what} with {who}.",
    "loses": "The {what} leaves the hands of {who}.",
    "carries_off": "The {what} is carried off by {who}.",
}


class FoeArmed(Event, tag="foe_armed", frozen=True):
    """A foe takes up a weapon, or the weapon that it has changes."""

    foe: Ref
    weapon: Item
    how: Literal["takes", "linked", "legendary", "disenchanted", "loses", "carries_off"]

    def reduce(self, state: State) -> Changes:
        foe = state.combat.foes[self.foe.id]
        if self.how in ("loses", "carries_off"):
            return update(foe, weapon=UNSET)
        return update(foe, weapon=self.weapon, armed=True)

    def sentence(self) -> str:
        return _ARMINGS[self.how].format(what=item_in_words(self.weapon), who=amid(self.foe))


def enchanted(item: Item, enchantment: Enchantment | None) -> Item:
    return replace(item, weapon=item.weapon and replace(item.weapon, enchantment=enchantment))


def bound_to(item: Item) -> str | None:
    return item.weapon.enchantment.bound_to if item.weapon and item.weapon.enchantment else None


def share_wound(play: Play, wielder: Body, weapons: Iterable[Item], amount: int, rule: str) -> None:
    """Pass a wielder's damage on to the weapons' owners. What came by a link goes no further."""
    owners = dict.fromkeys(map(bound_to, weapons)) if amount and rule != SOUL_LINK else {}
    for id in filter(None, owners):
        character, foe = play.state.characters.get(id), play.state.combat.foes.get(id)
        in_play = (character and not character.away) or (foe and foe.fighting)
        if in_play and id != wielder.id:
            hurt(play, id, Blow(amount, SOUL_LINK))


def share_foes_wound(play: Play, foe: Foe, amount: int, rule: str) -> None:
    if foe.weapon:
        share_wound(play, foe, [foe.weapon], amount, rule)
    if foe.dead:
        sever_links(play, foe)


def _with_the_party(state: State, owner: str) -> Iterator[tuple[Holder, str, Item]]:
    holders: list[Holder] = [*state.characters.values(), *state.loot.values()]
    for holder in holders:
        yield from (
            (holder, k, item) for k, item in holder.items.items() if bound_to(item) == owner
        )


def _with_foes(state: State, owner: str) -> Iterator[tuple[Foe, Item]]:
    foes = state.combat.foes.values()
    return ((foe, foe.weapon) for foe in foes if foe.weapon and bound_to(foe.weapon) == owner)


def sever_links(play: Play, owner: Body) -> None:
    if any(_with_the_party(play.state, owner.id)) or any(_with_foes(play.state, owner.id)):
        question = f"Does the magic of {owner.name}'s weapons outlive them?"
        options = {"fades": "It fades", "legend": "It lives on, as a legend"}
        play.ask(None, question, Legacy(owner.id), options, rule=SOUL_LINK)


def _unbound(item: Item, legend: bool) -> Item:
    magic = item.weapon and item.weapon.enchantment
    if not (magic and legend):
        return enchanted(item, None)
    freed = enchanted(item, replace(magic, bound_to=None))
    return replace(freed, traits=(*item.traits, "legendary"))


class Legacy(Step, frozen=True):
    name = "stonehell.legacy"
    character: str
    """Or a foe, which may have gone from the view by the time of the answer."""

    def resume(self, play: Play, reply: Reply) -> None:
        legend = reply.option == "legend"
        how: Literal["legendary", "disenchanted"] = "legendary" if legend else "disenchanted"
        for holder, key, item in _with_the_party(play.state, self.character):
            alter(play, holder, key, _unbound(item, legend), how, SOUL_LINK)
        for foe, item in _with_foes(play.state, self.character):
            play.emit(FoeArmed(foe.ref, _unbound(item, legend), how, rule=SOUL_LINK))

    def moot(self, state: State) -> bool:
        owner = state.characters.get(self.character) or state.combat.foes.get(self.character)
        return owner is not None and not owner.dead
