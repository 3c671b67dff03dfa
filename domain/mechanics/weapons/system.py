"""Stonehell's weapon options in another game whose attacks are a d20."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pydantic import Field

from rollbook.domain.content.entries import UNARMOURED
from rollbook.domain.core.combat.attacks import Aim
from rollbook.domain.core.conditions import has
from rollbook.domain.core.creatures.checks import Edge
from rollbook.domain.core.lookup import acting_character, living_foes
from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.kernel.moves import C
from rollbook.domain.kernel.options import Label, TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.registry import REGISTRY
from rollbook.domain.kernel.systems import Fitting, System, unchanged
from rollbook.domain.mechanics.checks.to_hit import Outcome, roll_to_hit
from rollbook.domain.mechanics.weapons import foe_parries, hits, parrying, styles
from rollbook.domain.state import Character, Foe, State

WEAPON_OPTIONS = TableOption(
    "weapon_options",
    "Stonehell's weapon options",
    styles.DROPPED_IN,
    {
        "off": "An attack is one plain blow",
        "on": "Strong attacks, sneak attacks, two weapons, two hands on one, parries and "
        "critical hits",
    },
    {
        "on": Label(
            "Weapon options",
            "Warriors choose how to strike: all out, from hiding, with two weapons or two "
            "hands, or by waiting to parry. A natural 20 is a critical hit.",
        )
    },
)
_MOVES = Mechanic(
    name="weapon options",
    **defined_in(foe_parries, hits, parrying, styles),
    moves=(parrying.parry, foe_parries.foe_parries, styles.two_handed),
)


class Attack(styles.Attack):
    """Attack a foe with a weapon in hand."""

    modifier: int = Field(0, ge=-20, le=20, description="For range, cover and the like")


OwnWay = Callable[[State, Character, Foe], bool]
"""Whether a game has a rule of its own for a plain attack on this foe, such as a backstab."""


def _attack_against_ac(own_way: OwnWay, play: Play, command: Attack) -> None:
    def roll(play: Play, aim: Aim, edge: Edge, rule: str) -> Outcome:
        bonuses = play.preset.attack_bonuses(play.state, aim.character, aim.item)
        return roll_to_hit(play, aim, (*bonuses, ("", command.modifier)), edge, rule)

    character = acting_character(play, command.character)
    foes = living_foes(play.state, character.group)
    if command.target:
        foes = [foe for foe in foes if foe.id == command.target or foe.called(command.target)]
    if command.style == "plain" and any(own_way(play.state, character, foe) for foe in foes):
        own = REGISTRY.presets[play.preset.name].moves_by_name["attack"]
        own.decide(play, own.read(command.model_dump(include=set(own.command.model_fields))))
    else:
        styles.attack_in_style(play, command, roll)


def _with_weapon_options(
    command: type[C], decide: Callable[[Play, C], None], game: Preset
) -> Preset:
    def armour_class(state: State, character: Character) -> int | None:
        usual = game.armour_class(state, character)
        return min(usual, UNARMOURED) if usual and has(character, "exposed") else usual

    def foes_strike(play: Play, character: Character, foes: list[Foe]) -> None:
        waiting = has(character, "parrying")
        (parrying.foes_strike if waiting else game.foes_strike)(play, character, foes)

    plain = game.moves_by_name["attack"]
    attack = replace(
        plain,
        command=command,
        decide=decide,
        offers=styles.offers,
    )
    return replace(
        game.adding(_MOVES),
        replaced_moves=(*game.replaced_moves, attack),
        more_content=(*game.more_content, "weapon_options"),
        criticals=True,
        armour_class=armour_class,
        protection=lambda state, who: 0 if has(who, "exposed") else game.protection(state, who),
        foes_strike=foes_strike,
        melee_damage=styles.melee_damage,
        hit_damage={**game.hit_damage, plain.rule: styles.plain_hit, **styles.HIT_DAMAGE},
    )


def _obstacle(state: State, value: str) -> str | None:
    if value == "off" and state.combat.fights:
        return "The weapon options can be put away once the fight is over"
    return None


def _system(command: type[C], decide: Callable[[Play, C], None]) -> System:
    fittings: dict[str, Fitting] = {
        "off": unchanged,
        "on": partial(_with_weapon_options, command, decide),
    }
    return System(option=WEAPON_OPTIONS, fittings=fittings, obstacle=_obstacle)


def or_weapon_options_against_ac(own_way: OwnWay) -> System:
    return _system(Attack, partial(_attack_against_ac, own_way))


def or_weapon_options(roll: styles.AttackRoll) -> System:
    """For a game that reads its d20 to hit in a way of its own."""
    return _system(styles.Attack, partial(styles.attack_in_style, roll=roll))


def no_weapon_options(reason: str) -> System:
    return System(option=WEAPON_OPTIONS, fittings={"off": unchanged}, refusals={"on": reason})
