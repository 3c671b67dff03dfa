"""Sentences about harm, healing, death and conditions. An event's rule gives the cause."""

from rollbook.domain.core.conditions import ConditionAdded, ConditionEnded
from rollbook.domain.core.creatures.characters import StatusChanged
from rollbook.domain.core.creatures.foes import FoeHarmed
from rollbook.domain.core.creatures.hit_points import HpGained, HpLost
from rollbook.domain.state import amid
from rollbook.projections.sentences.registry import aside, tells

# Damage by any other rule follows the sentence for the attack that dealt it.
_CAUSES = {
    "core.override": "the referee's ruling",
    "hazard.condition": "a lingering condition",
    "hazard.die": "the hazard",
    "hazard.harm": "fatigue",
    "magic.fireball": "the fire",
    "magic.missile": "the spell",
    "magic.outcome": "the wayward spell",
    "pool.skirmisher": "skirmishing",
    "stonehell.bleeding": "bleeding",
    "stonehell.parry": "the blow that got through",
    "stonehell.poison": "poison",
    "stonehell.soul_link": "the soul link",
}
_STATUSES = {
    "standing": "is on their feet again",
    "unconscious": "falls unconscious",
    "comatose": "falls into a coma",
    "dying": "is dying",
    "dead": "dies",
}
_FATES = {
    ("dead", "core.follower"): "dies, with no hit points left",
    ("dead", "mettle.bleeding"): "bleeds to death",
    ("dead", "mettle.death"): "dies of a mortal wound",
    ("dead", "odd.critical"): "dies of critical damage that nobody tended in time",
    ("dead", "odd.damage"): "dies, with no STR left",
    ("dead", "pool.down"): "dies where they fell, for want of first aid",
    ("dead", "pool.wound.total"): "dies of too many wounds",
    ("dead", "stonehell.zero_hp"): "dies, with no hit points left",
    ("dying", "mettle.death"): "is dying of a mortal wound",
    ("comatose", "pool.wound.total"): "falls into a coma from their wounds",
    ("unconscious", "odd.critical"): "takes critical damage, and falls unconscious",
    ("unconscious", "odd.damage"): "collapses, with a score drained to 0",
    ("unconscious", "pool.wound.total"): "comes out of the coma, but is still unconscious",
}
_CONDITIONS = {
    "bleeding": ("That leaves {} bleeding.", "The bleeding stops for {}."),
    "burning": ("That sets {} on fire.", "The flames on {} go out."),
    "candlelight": ("A candle now lights the way for {}.", "Candlelight fails {}."),
    "concealed": ("Nobody can see {} now.", "Anyone can see {} again."),
    "exhausted": ("Exhaustion overtakes {}.", "Exhaustion lifts from {}."),
    "exposed": ("That leaves {} exposed.", "That leaves {} exposed no longer."),
    "flaming weapon": ("Flames run along the weapon of {}.", "The flames leave the weapon of {}."),
    "grappled": ("That leaves {} grappled.", "The grip on {} is broken."),
    "lamplight": ("A lantern now lights the way for {}.", "Lamplight fails {}."),
    "lost": ("That leaves {} lost.", "The way is clear to {} again."),
    "out of stamina": ("That leaves {} out of stamina.", "Stamina comes back to {}."),
    "overburdened": ("The load leaves {} overburdened.", "The load is bearable for {} again."),
    "parrying": ("That leaves {} ready to parry.", "The moment to parry is over for {}."),
    "poisoned": ("Poison takes hold of {}.", "The poison leaves {}."),
    "prone": ("That leaves {} prone.", "That leaves {} prone no longer."),
    "summoned": ("A summoning holds {} here.", "The summoning loses its hold on {}."),
    "torchlight": ("A torch now lights the way for {}.", "Torchlight fails {}."),
    "untended": ("{} will die unless someone gives first aid.", "{} is tended, and will live."),
    "warded": ("A ward now protects {}.", "The ward on {} fades."),
    "winter": ("Winter comes to {}.", "Winter ends for {}."),
}
"""How each begins and ends."""


def from_cause(rule: str) -> str:
    return f" from {_CAUSES[rule]}" if rule in _CAUSES else ""


@tells(StatusChanged)
def _status_changed(event: StatusChanged) -> str:
    fate = _FATES.get((event.status, event.rule), _STATUSES[event.status])
    return f"{event.character.name} {fate}."


@tells(HpLost)
def _hp_lost(event: HpLost) -> str:
    armour = f"{event.amount}, less {event.stopped} for armour" if event.stopped else None
    damage = f"{event.amount - event.stopped or 'no'} damage{from_cause(event.rule)}{aside(armour)}"
    if event.was == event.hp:
        return f"{event.character.name} takes {damage} and stays at {event.hp} HP."
    return f"{event.character.name} takes {damage} and goes from {event.was} HP to {event.hp}."


@tells(HpGained)
def _hp_gained(event: HpGained) -> str:
    name, change = event.character.name, f"from {event.was} HP to {event.hp}, of {event.max_hp}"
    if event.was == event.hp:
        return f"{name} stays at {event.hp} HP, of {event.max_hp}."
    if event.rule == "pool.down":
        return f"First aid brings {name} {change}."
    return f"{name} goes {change}."


@tells(FoeHarmed)
def _foe_harmed(event: FoeHarmed) -> str:
    cause = _CAUSES.get(event.rule, "the blow").capitalize()
    if event.dead:
        return f"{cause} kills {amid(event.foe)}, with {event.amount} damage."
    return f"{cause} deals {event.amount or 'no'} damage to {amid(event.foe)}."


@tells(ConditionAdded)
def _condition_added(event: ConditionAdded) -> str:
    if told := _CONDITIONS.get(event.condition.name.lower()):
        return _capitalised(told[0].format(amid(event.target)))
    return f"A condition settles on {amid(event.target)}: {event.condition.name}."


@tells(ConditionEnded)
def _condition_ended(event: ConditionEnded) -> str:
    if event.name == "untended" and event.rule == "odd.critical":
        return f"{event.target.name} is given first aid, and will live."
    if told := _CONDITIONS.get(event.name.lower()):
        return _capitalised(told[1].format(amid(event.target)))
    return f"A condition lifts from {amid(event.target)}: {event.name}."


def _capitalised(text: str) -> str:
    return f"The {text[4:]}" if text.startswith("the ") else text
