"""Graded attacks."""

from rollbook.domain.core.combat.attacks import (
    Aim,
    AttackCommand,
    Critical,
    attack_offers,
    commit_to_attack,
    land,
    take_aim,
    weapon_damage,
)
from rollbook.domain.core.creatures.checks import Edge, Leaning, physical_edge
from rollbook.domain.core.creatures.scores import bonus
from rollbook.domain.core.items.equipment import melee_weapon
from rollbook.domain.core.lookup import acting_character, for_each_character
from rollbook.domain.core.prompts.narration import ask_referee
from rollbook.domain.core.turns import spend_move
from rollbook.domain.kernel.moves import decides
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Bonuses, Grade
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.checks.graded import LEAST_TOTAL, roll_graded
from rollbook.domain.mechanics.checks.to_hit import CRITICAL, Outcome, roll_to_hit
from rollbook.domain.mechanics.defence.defending import ask_to_defend
from rollbook.domain.mechanics.magic.effects import respect_wards
from rollbook.domain.mechanics.weapons.hits import CriticalChoice, land_hit
from rollbook.domain.state import Character, Foe, Item, State

RULEBOOK = Rulebook()
ARMOUR = RULEBOOK.rule(
    "check.armour",
    "Graded attacks",
    "An attack needs a C against no armour, a B against light armour and an A against heavy. Or "
    "else armour is ignored, and the grade says how the attack went.",
    "Up to AC 11 takes a C, up to 15 a B, and more an A; only a natural 20 is critical. Where "
    "armour is ignored, an A is critical, a C has a price, and a D or F misses and has one too.",
)
GRADED_ATTACK = TableOption(
    "graded_attack",
    "What an attack's grade means",
    ARMOUR,
    {
        "armour": "Better armour takes a better grade to hit",
        "outcome": "How well it went, whatever the armour",
    },
)
_OUTCOMES = {Grade.A: "critical hit", Grade.B: "clean hit", Grade.C: "hit at a price"}


class Attack(AttackCommand):
    """Attack a foe with a weapon in hand."""

    critical: CriticalChoice = "double"
    edge: Leaning | None = None


def grade_to_hit(ac: int) -> Grade:
    return Grade.C if ac <= 11 else Grade.B if ac <= 15 else Grade.A


def _needed(ac: int) -> int:
    return LEAST_TOTAL[grade_to_hit(ac)]


def _by_outcome(play: Play, aim: Aim, plus: int, edge: Edge) -> Outcome:
    name = aim.character.name
    grade = roll_graded(play, aim.character, f"attack on {aim.foe.name}", plus, edge)
    play.foretell("attack", _OUTCOMES.get(grade, "miss at a price"))
    if not grade.reaches(Grade.B):
        ask_referee(play, f"{name}'s attack is graded {grade.value}. What goes wrong?", ARMOUR)
    return "critical" if grade is Grade.A else "hit" if grade.passed else "miss"


def attack_bonuses(state: State, character: Character, item: Item) -> Bonuses:
    ability = "dex" if "missile" in item.traits else "str"
    skill = (
        ("level", character.level)
        if character.follower
        else (ability.upper(), bonus(character.score(ability)))
    )
    return (skill, ("enchantment", item.plus))


def roll(play: Play, aim: Aim, edge: Edge, rule: str) -> Outcome:
    bonuses = attack_bonuses(play.state, aim.character, aim.item)
    if GRADED_ATTACK.of(play.state) == "armour":
        return roll_to_hit(play, aim, bonuses, edge, rule, _needed)
    return _by_outcome(play, aim, sum(amount for _, amount in bonuses), edge)


@decides(
    "attack",
    Attack,
    ARMOUR,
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
    edge = physical_edge(
        play,
        character,
        advantage=command.edge == "advantage",
        disadvantage=command.edge == "disadvantage",
    )
    outcome = roll(play, aim, edge, ARMOUR)
    if outcome == "critical" and command.critical == "ask":
        land_hit(play, aim, ARMOUR, "ask")
    elif outcome != "miss":
        chosen: Critical = "full" if command.critical == "full" else "double"
        critical = chosen if outcome == "critical" else None
        cited = CRITICAL if critical else ARMOUR
        land(
            play,
            aim,
            weapon_damage(play, character, aim.weapon, "damage", cited, critical=critical),
            ARMOUR,
        )


def melee_damage(play: Play, character: Character, purpose: str) -> int:
    item = melee_weapon(character)
    return (
        weapon_damage(play, character, item.weapon, purpose, ARMOUR) if item and item.weapon else 0
    )


def foes_strike(play: Play, character: Character, foes: list[Foe]) -> None:
    respect_wards(play, character, foes)
    ask_to_defend(play, character, foes)
