"""Getting a weapon fit to use: reloading it, or doing without."""

from collections.abc import Iterator

from msgspec.structs import replace

from rollbook.domain.content.fields import read_damage
from rollbook.domain.core.combat.attacks import MISSILE
from rollbook.domain.core.items.equipment import wielded
from rollbook.domain.core.items.inventory import INNATE, ITEMS, alter, gain
from rollbook.domain.core.lookup import (
    acting_character,
    for_each_character,
    living_foes,
    once_per_character,
)
from rollbook.domain.core.turns import require_ready, spend_move
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.state import Character, Item, State, Weapon


class Reload(Command):
    """Load a crossbow again. In a fight it takes a move."""

    character: Id | None = None


class BareHands(Command):
    """Ask the referee what the character's bare hands can do."""

    character: Id | None = None


_reload_offers = once_per_character("Reload")


@decides("reload", Reload, MISSILE, offers=_reload_offers, section="fight", main=True)
def reload(play: Play, command: Reload) -> None:
    character = acting_character(play, command.character)
    for key, item in wielded(character).items():
        if item.weapon and not item.weapon.loaded:
            if living_foes(play.state, character.group):
                spend_move(play, character, "combat")
            else:
                require_ready(play, character)
            loaded = replace(item, weapon=replace(item.weapon, loaded=True))
            return alter(play, character, key, loaded, "loaded", MISSILE)
    raise Refused(MISSILE, f"{character.name} holds nothing that needs reloading")


def _bare_offers(state: State, character: Character) -> Iterator[Offer]:
    if living_foes(state, character.group):
        yield Offer("Fight with bare hands")


@decides(
    "bare_hands",
    BareHands,
    ITEMS,
    title="Fight with bare hands",
    offers=for_each_character(_bare_offers),
    section="fight",
)
def bare_hands(play: Play, command: BareHands) -> None:
    character = acting_character(play, command.character)
    if wielded(character):
        raise Refused(ITEMS, f"{character.name} has something to fight with")
    require_ready(play, character)
    play.ask(
        None,
        f"What damage do {character.name}'s bare hands deal?",
        BareHandsDamage(character.id),
        {dice: dice for dice in ("1", "1d2", "1d3", "1d4")},
        rule=ITEMS,
        free_text=True,
        holds=(character.id,),
    )


class BareHandsDamage(Step, frozen=True):
    name = "core.bare_hands"
    character: str

    def resume(self, play: Play, reply: Reply) -> None:
        weapon = Weapon(read_damage(reply.option or reply.text or ""), "unarmed")
        hands = Item("bare hands", traits=(INNATE, "blunt"), slots=0, weapon=weapon)
        gain(play, play.state.characters[self.character], hands, ITEMS)
