"""Harm and healing. Whatever deals them calls here, and the body's own model does the rest."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.core.creatures.amounts import AMOUNT, Typed, settle
from rollbook.domain.core.creatures.foes import after_resistances, foe_number
from rollbook.domain.core.lookup import find, now
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.amounts import throw_amount
from rollbook.domain.kernel.moves import Command, Id, Offer, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import OVERRIDE, Rulebook
from rollbook.domain.state import MOST, Body, Character, Damage, Seat, State

RULEBOOK = Rulebook()
ROUNDING = RULEBOOK.glue(
    "core.round",
    "Rounding",
    "Halved damage is rounded up, and anything counted for every three is rounded down. Damage, "
    "hit points and pools of dice stop at 0.",
)


class Harm(Command):
    """Deal damage to a character or a foe, by its own rules for harm."""

    target: Id
    amount: Annotated[int, Field(ge=0, le=MOST)] | Typed = AMOUNT
    armour: bool = Field(False, description="Armour reduces it")


class Heal(Command):
    """Heal a character of so many points, by their own rules. It wakes the unconscious."""

    target: Id
    amount: Annotated[int, Field(ge=1, le=MOST)] | Typed = AMOUNT
    magic: bool = Field(False, description="It also mends fractures and sprains")


def hurt(play: Play, target: str, blow: Blow) -> None:
    body = play.state.characters.get(target) or play.state.combat.foes[target]
    if body.dead:
        return
    if isinstance(body, Character):
        if body.follower and (creature := (play.state.combat.charmed or {}).get(body.id)):
            blow = after_resistances(play, replace(creature, name=body.name), blow)
        play.preset.harm_models[body.harm_model](play, body, blow)
    else:
        model = play.preset.harm_models[foe_number(play, body, body.harm_model)]
        model(play, body, after_resistances(play, body, blow))


def foretell_if_unharmed(play: Play, before: Character) -> None:
    """Tell the odds if a character took no damage.

    Call this once every blow of a move has landed or missed.
    """
    after = now(play, before)
    kept = ("hp", "scores", "marked", "injuries", "wounds", "status")
    if all(getattr(after, field) == getattr(before, field) for field in kept):
        play.befalls("no damage")


def mend(play: Play, character: Character, amount: int, rule: str, *, magic: bool = False) -> None:
    if amount > 0:
        play.preset.healing[character.harm_model](play, now(play, character), amount, rule)
    for mechanic in play.preset.mechanics if magic else ():
        if mechanic.on_healing_magic:
            mechanic.on_healing_magic(play, now(play, character))


def roll_amount(play: Play, amount: Damage, purpose: str, *, hidden: bool = False) -> int:
    rolled = sum(throw_amount(play, amount, purpose, hidden=hidden))
    return min(MOST, max(0, rolled + amount.bonus))


def _bodies(state: State) -> dict[str, Body]:
    return {**state.combat.foes, **state.characters}


def _harm_offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"target": choices(b for b in _bodies(state).values() if not b.dead)})


def _heal_offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"target": choices(c for c in state.characters.values() if not c.dead)})


@decides("harm", Harm, OVERRIDE, rolls=True, referee_only=True, offers=_harm_offers)
def harm(play: Play, command: Harm) -> None:
    body = find(_bodies(play.state), "character or foe", command.target)
    if body.dead:
        raise Refused(OVERRIDE, f"Nothing more can harm {body.name}, dead already")
    amount = settle(play, command.amount, "damage", 0, MOST)
    hurt(play, body.id, Blow(amount, OVERRIDE, command.armour))


@decides("heal", Heal, OVERRIDE, rolls=True, referee_only=True, offers=_heal_offers)
def heal(play: Play, command: Heal) -> None:
    character = find(play.state.characters, "character", command.target)
    if character.dead:
        raise Refused(OVERRIDE, f"{character.name} is dead; only a ruling can change that")
    amount = settle(play, command.amount, "healing", 1, MOST)
    mend(play, character, amount, OVERRIDE, magic=command.magic)
