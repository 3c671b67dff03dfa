"""Attacks against armour class, by characters and by foes."""

from pydantic import Field

from rollbook.domain.games.bx.content import class_of, look_up, modifier
from rollbook.rules import game
from rollbook.rules.game import Character, Foe, Item, Play, State

RULEBOOK = game.Rulebook()
ATTACK = RULEBOOK.rule(
    "bx.attack",
    "Attacking in B/X",
    "A d20 and the attacker's bonus must reach the ascending AC. STR adds to a melee attack and "
    "its damage, and DEX to a missile's attack alone. A 20 always hits and a 1 never does.",
    "Each weapon has its own die, and a hit deals at least 1. There are no critical hits.",
)

Bonuses = tuple[tuple[str, int], ...]


class Attack(game.AttackCommand):
    """Attack a foe with a weapon in hand."""

    modifier: int = Field(0, ge=-20, le=20, description="For range, cover and the like")


def attack_bonuses(state: State, character: Character, item: Item) -> Bonuses:
    calling = class_of(state, character)
    if "missile" in item.traits:
        aim: Bonuses = (
            ("DEX", modifier(state, character, "missile")),
            (calling.name.lower(), calling.missile_bonus),
        )
    else:
        aim = (("STR", modifier(state, character, "melee")),)
    return (("level", look_up(calling.attack, character.level)), *aim, ("enchantment", item.plus))


def damage_bonuses(state: State, character: Character, item: Item) -> Bonuses:
    strength = 0 if "missile" in item.traits else modifier(state, character, "melee")
    return (("STR", strength), ("enchantment", item.plus))


def damage(play: Play, character: Character, item: Item, purpose: str = "damage") -> int:
    assert item.weapon
    bonuses = damage_bonuses(play.state, character, item)
    return game.weapon_damage(
        play, character, item.weapon, purpose, ATTACK, bonuses=bonuses, least=1
    )


@game.decides(
    "attack",
    Attack,
    ATTACK,
    rolls=True,
    offers=game.for_each_character(game.attack_offers),
    section="fight",
    main=True,
)
def attack(play: Play, command: Attack) -> None:
    character = game.acting_character(play, command.character)
    aim = game.take_aim(play, character, command.target, command.weapon)
    game.spend_move(play, character, "combat")
    game.commit_to_attack(play, aim)
    bonuses = (*attack_bonuses(play.state, character, aim.item), ("", command.modifier))
    edge = game.physical_edge(play, character)
    if game.roll_to_hit(play, aim, bonuses, edge, ATTACK, criticals=False) != "miss":
        game.land(play, aim, damage(play, character, aim.item), ATTACK)


def foes_strike(play: Play, character: Character, foes: list[Foe]) -> None:
    game.strike_against_ac(play, character, foes, ATTACK)
