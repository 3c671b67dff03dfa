"""What a caster must hold: a summoner's catalyst, or a pyromancer's flame."""

from collections.abc import Iterator

from rollbook.domain.content.entries import Spell
from rollbook.domain.core.items.equipment import free_hands, holds
from rollbook.domain.core.items.inventory import INNATE, gain, lose, with_trait
from rollbook.domain.core.lookup import acting_character, for_each_character, once_per_character
from rollbook.domain.core.turns import spend_any_move
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.lacks import Lack, Lacking, need
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.magic.spellbook import entry_for
from rollbook.domain.state import Character, Item, State

RULEBOOK = Rulebook()
CATALYST = RULEBOOK.rule(
    "magic.catalyst",
    "Catalysts",
    "A summoner's spells are cast with a catalyst, which takes up a hand.",
    "No other spell needs one.",
)
FLAME = RULEBOOK.rule(
    "magic.flame",
    "The pyromancer's flame",
    "Pyromancy is cast from a flame in the palm, which anyone who knows such a spell can call or "
    "put out with a move. It is small and dim, and its reek makes hiding harder.",
    "It needs no check, and is too faint to see by. The referee judges the hiding.",
)
_FLAME = Item("conjured flame", held="hand", traits=("flame", INNATE), slots=0)


class ConjureFlame(Command):
    """Call a flame into an empty hand, to cast pyromancy with."""

    character: Id | None = None


class DismissFlame(Command):
    """Put the flame out, to free the hand."""

    character: Id | None = None


def require_focus(play: Play, character: Character, spell: Spell) -> None:
    if spell.focus:
        cited = FLAME if spell.focus == "flame" else CATALYST
        refusal, label = f"{spell.name} needs a {spell.focus} in hand", f"Cast {spell.name}"
        if spell.focus == "flame":
            lack = Lack("Conjuring one takes a move.", ("conjure_flame",), label=label)
        else:
            remedy = f"Take up a {spell.focus}, or get one from a merchant."
            lack = Lack(remedy, ("equip",), lambda item: spell.focus in item.traits, label)
        need(play, holds(character, spell.focus), cited, refusal, lack)


def _offers(state: State, character: Character) -> Iterator[Offer]:
    if character.spells:
        yield Offer("Conjure a flame")


@decides(
    "conjure_flame",
    ConjureFlame,
    FLAME,
    title="Conjure a flame",
    offers=for_each_character(_offers),
    section="magic",
    main=True,
)
def conjure_flame(play: Play, command: ConjureFlame) -> None:
    character = acting_character(play, command.character)
    spells = (entry_for(play.state, each.name) for each in character.spells.values())
    if not any(spell.focus == "flame" for spell in spells):
        raise Refused(FLAME, f"{character.name} knows no pyromancy")
    if holds(character, "flame"):
        raise Refused(FLAME, f"{character.name} has a flame already")
    if free_hands(character) < 1:
        lack = Lack("Putting something away costs no move.", ("stow",), lambda item: item.hands)
        raise Lacking(FLAME, f"{character.name} has no hand free", lack)
    spend_any_move(play, character)
    gain(play, character, _FLAME, FLAME)


@decides(
    "dismiss_flame",
    DismissFlame,
    FLAME,
    title="Put out the flame",
    offers=once_per_character("Put out the flame"),
    section="magic",
)
def dismiss_flame(play: Play, command: DismissFlame) -> None:
    character = acting_character(play, command.character)
    if not (flames := with_trait(character, "flame")):
        raise Refused(FLAME, f"{character.name} has no flame")
    spend_any_move(play, character)
    for key, flame in flames.items():
        lose(play, character, key, flame.count, FLAME, "dismissed")
