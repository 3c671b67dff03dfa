"""Foes roll to hit a character's armour class, and the defender has no choice to make."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rollbook.domain.core.creatures.foes import attacks_of, foe_number, roll_damage
from rollbook.domain.core.creatures.harm import foretell_if_unharmed, hurt
from rollbook.domain.core.lookup import now
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.mechanics.checks.to_hit import Outcome, ToHit
from rollbook.domain.mechanics.defence.classic import FoeStruck, roll_for_foe
from rollbook.domain.state import Character, Foe


class Strike(Struct, frozen=True):
    """How one attack of a foe is rolled."""

    ac: int | None
    """Ascending. With None it cannot miss."""
    to_hit: int = 0
    damage: int = 0


def _plain(play: Play, character: Character, foe: Foe) -> Strike:
    return Strike(play.preset.armour_class(play.state, character) or 0)


def strike_against_ac(
    play: Play,
    character: Character,
    foes: list[Foe],
    rule: str,
    terms: Callable[[Play, Character, Foe], Strike | None] = _plain,
) -> None:
    """Roll each attack of each foe, until the character is dead. A hit deals at least 1.

    `terms` is asked before each attack, and gives None for one that comes to nothing.
    """
    for foe in foes:
        for damage in attacks_of(play, foe):
            target = now(play, character)
            strike = None if target.dead else terms(play, target, foe)
            if strike and (outcome := _roll(play, target, foe, strike, rule)) != "miss":
                dice = replace(damage, bonus=damage.bonus + strike.damage)
                amount = roll_damage(play, foe, dice, doubled=outcome == "critical")
                hurt(play, target.id, Blow(max(1, amount), rule, armoured=True))
    foretell_if_unharmed(play, character)


def _roll(play: Play, character: Character, foe: Foe, strike: Strike, rule: str) -> Outcome:
    if strike.ac is None:
        return "hit"
    bonus = foe_number(play, foe, foe.attack_bonus) + strike.to_hit
    to_hit = ToHit(0, strike.ac - bonus, play.preset.criticals)
    outcome = roll_for_foe(play, replace(foe, attack_bonus=bonus), to_hit, rule)
    shown = play.preset.shown_ac(play.state, strike.ac)
    play.emit(FoeStruck(foe.ref, character.ref, shown, outcome, rule=rule))
    return outcome
