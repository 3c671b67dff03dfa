"""Fights in which every attack hits."""

from typing import Literal

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.core.combat.attacks import (
    AttackCommand,
    attack_offers,
    commit_to_attack,
    land,
    take_aim,
    weapon_damage,
)
from rollbook.domain.core.combat.fights import OrderSet
from rollbook.domain.core.creatures.checks import passes
from rollbook.domain.core.creatures.foes import attacks_of, foe_number, roll_damage
from rollbook.domain.core.creatures.harm import foretell_if_unharmed, hurt
from rollbook.domain.core.lookup import acting_character, for_each_character, members, now
from rollbook.domain.core.party.darkness import is_groping
from rollbook.domain.core.turns import spend_move
from rollbook.domain.kernel.moves import decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, Damage, Dice, Foe, Group

RULEBOOK = Rulebook()
ATTACK = RULEBOOK.rule(
    "odd.attack",
    "Attacking in Odd",
    "Nobody rolls to hit. The weapon's die, less the target's armour, is the damage. An impaired "
    "attack rolls a d4 in its place, and an enhanced one a d12.",
    "The referee says when an attack is either.",
    phrases={"damage_rolled": "{name} uses the {purpose}, and rolls {working}."},
)
INITIATIVE = RULEBOOK.glue(
    "odd.initiative",
    "Initiative in Odd",
    "A DEX save, made afresh every round, lets a character go ahead of the foes.",
)
_DICE = {"impaired": 4, "enhanced": 12}


class Attack(AttackCommand):
    """Attack a foe with a weapon in hand. It always hits."""

    power: Literal["normal", "impaired", "enhanced"] = Field(
        "normal", description="As the referee says"
    )


def initiative(play: Play, group: Group) -> None:
    def roll() -> None:
        party = [each for each in members(play.state, group.id) if each.standing]
        slow = tuple(
            each.ref for each in party if not passes(play, each, "dex", "save for initiative")
        )
        play.emit(OrderSet(group.id, slow, rule=INITIATIVE))

    play.meanwhile(roll)


@decides(
    "attack",
    Attack,
    ATTACK,
    rolls=True,
    offers=for_each_character(attack_offers),
    section="fight",
    main=True,
)
def attack(play: Play, command: Attack) -> None:
    character = acting_character(play, command.character)
    aim = take_aim(play, character, command.target, command.weapon)
    spend_move(play, character, "combat")
    commit_to_attack(play, aim)
    weapon = aim.weapon
    groping = command.power == "normal" and is_groping(play.state, character.group)
    if sides := _DICE.get("impaired" if groping else command.power):
        weapon = replace(weapon, damage=Damage(Dice(1, sides)))
    amount = weapon_damage(play, character, weapon, f"{aim.item.name} on {aim.foe.name}", ATTACK)
    land(play, aim, max(0, amount - foe_number(play, aim.foe, aim.foe.protection)), ATTACK)


def foes_strike(play: Play, character: Character, foes: list[Foe]) -> None:
    for foe in foes:
        for damage in attacks_of(play, foe):
            if not now(play, character).dead:
                hurt(
                    play, character.id, Blow(roll_damage(play, foe, damage), ATTACK, armoured=True)
                )
    foretell_if_unharmed(play, character)
