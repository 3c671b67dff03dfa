"""The damage of a hit, and the player's choice of it when the hit is critical."""

from typing import Annotated, Literal

from pydantic import Field

from rollbook.domain.core.combat.attacks import Aim, Critical, land, weapon_damage
from rollbook.domain.core.conditions import afflict
from rollbook.domain.kernel.amounts import best_throw
from rollbook.domain.kernel.moves import ASK_PEOPLE
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.mechanics.checks.to_hit import CRITICAL
from rollbook.domain.state import Character, Item, State, amid

CriticalChoice = Annotated[
    Literal["double", "full", "ask"],
    Field(
        description="Roll a critical's damage twice, take it full, or be asked when it happens",
        json_schema_extra=ASK_PEOPLE,
    ),
]


def in_both_hands(item: Item) -> bool:
    return item.held == "both_hands" and "missile" not in item.traits


def strike(
    play: Play,
    character: Character,
    item: Item,
    purpose: str,
    critical: Critical | None,
    off_hand: bool = False,
) -> int:
    """Roll a blow's damage, with the game's bonuses."""
    assert item.weapon
    bonuses = play.preset.damage_bonuses(play.state, character, item)
    return weapon_damage(
        play,
        character,
        item.weapon,
        purpose,
        CRITICAL if critical else play.preset.moves_by_name["attack"].rule,
        bonuses=bonuses,
        # A weak arm never makes a hit harmless.
        least=1 if any(amount < 0 for _, amount in bonuses) else 0,
        critical=critical,
        off_hand=off_hand,
        best_of_two=in_both_hands(item),
    )


def land_hit(
    play: Play, aim: Aim, rule: str, critical: CriticalChoice | None, *, exposes: bool = False
) -> None:
    """Deal a hit's damage, or ask how. One that `exposes` leaves its maker open unless it kills."""
    if critical == "ask":
        _ask(
            play,
            aim,
            CriticalHit(aim.character.id, aim.foe.id, aim.item, rule, aim.off_hand, exposes),
        )
        return
    land(play, aim, strike(play, aim.character, aim.item, "damage", critical, aim.off_hand), rule)
    if exposes and not play.state.combat.foes[aim.foe.id].dead:
        afflict(play, aim.character, "exposed", rule)


def _ask(play: Play, aim: Aim, step: "CriticalHit") -> None:
    damage = aim.weapon.damage
    twice = f"{2 * damage.dice.count}d{aim.weapon.die}"
    if damage.notation:
        twice = f"{damage.notation} twice"
    play.ask(
        aim.character.player,
        f"{aim.character.name}'s {aim.item.name} lands a critical hit on {amid(aim.foe)}. "
        "Double damage, or full?",
        step,
        {"double": f"Double: roll {twice}", "full": f"Full: a sure {sum(best_throw(damage))}"},
        rule=CRITICAL,
        about=aim.character.id,
        # The foe must not strike back, nor be struck again, before it is known to be alive.
        holds=(aim.character.id, aim.character.group),
    )


class CriticalHit(Step, frozen=True):
    name = "stonehell.critical"
    character: str
    foe: str
    item: Item
    """As it was for the blow. A thrown one has left the hand."""
    rule: str
    off_hand: bool
    exposes: bool

    def resume(self, play: Play, reply: Reply) -> None:
        assert self.item.weapon
        character, foe = play.state.characters[self.character], play.state.combat.foes[self.foe]
        aim = Aim(character, foe, "", self.item, self.item.weapon, self.off_hand)
        critical: Critical = "full" if reply.option == "full" else "double"
        land_hit(play, aim, self.rule, critical, exposes=self.exposes)

    def moot(self, state: State) -> bool:
        foe = state.combat.foes.get(self.foe)
        return not (foe and foe.fighting)
