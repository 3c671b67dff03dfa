"""Foes roll to hit a character's armour class, and the defender has no choice to make."""

from rollbook.domain.core.creatures.foes import attacks_of, foe_number, roll_damage
from rollbook.domain.core.creatures.harm import foretell_if_unharmed, hurt
from rollbook.domain.core.lookup import now
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.mechanics.checks.to_hit import ToHit
from rollbook.domain.mechanics.defence.classic import FoeStruck, roll_for_foe
from rollbook.domain.state import Character, Damage, Foe


def strike_against_ac(play: Play, character: Character, foes: list[Foe], rule: str) -> None:
    """Roll each attack of each foe, until the character is dead. A hit deals at least 1."""
    for foe in foes:
        for damage in attacks_of(play, foe):
            if not now(play, character).dead:
                _strike(play, now(play, character), foe, damage, rule)
    foretell_if_unharmed(play, character)


def _strike(play: Play, character: Character, foe: Foe, damage: Damage, rule: str) -> None:
    ac = play.preset.armour_class(play.state, character) or 0
    least = ac - foe_number(play, foe, foe.attack_bonus)
    outcome = roll_for_foe(play, foe, ToHit(0, least, criticals=False), rule)
    shown = play.preset.shown_ac(play.state, ac)
    play.emit(FoeStruck(foe.ref, character.ref, shown, outcome, rule=rule))
    if outcome != "miss":
        hurt(play, character.id, Blow(max(1, roll_damage(play, foe, damage)), rule, armoured=True))
