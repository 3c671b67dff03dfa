"""The few choices in how the two sides fight."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict

from rollbook.domain.errors import Invalid, excerpt
from rollbook.domain.state import Damage


class Tactics(Struct, frozen=True, forbid_unknown_fields=True):
    targets: Literal["focus", "spread"] = "focus"
    defence: Literal["best", "dodge", "block", "fight_off", "none"] = "best"
    spells: Literal["use", "save"] = "use"
    healing: Literal["use", "save"] = "use"
    foes: Literal["random", "front", "weakest"] = "random"
    morale: Literal["test", "ignore"] = "test"

    def in_words(self, *, defends: bool) -> list[str]:
        chosen = asdict(self).items()
        return [WORDS[name][value] for name, value in chosen if defends or name != "defence"]


WORDS = {
    "targets": {
        "focus": "The party gangs up on one foe at a time.",
        "spread": "The party spreads its attacks over the foes.",
    },
    "defence": {
        "best": "Defenders choose whatever should let the least damage through.",
        "dodge": "Defenders dodge, and stop to get their stamina back.",
        "block": "Defenders with a shield block, and stop to get their stamina back.",
        "fight_off": "Defenders fight off every attack.",
        "none": "Defenders trust to their armour.",
    },
    "spells": {
        "use": "Casters use a spell whenever it promises more than their weapon.",
        "save": "Nobody casts a spell against the foes, or turns the undead.",
    },
    "healing": {
        "use": "Healing goes to whoever is down or badly hurt.",
        "save": "Nobody heals until the fight is over.",
    },
    "foes": {
        "random": "Each foe attacks someone standing, at random.",
        "front": "The foes attack the first two of the party who are standing.",
        "weakest": "The foes all attack whoever is nearest to falling.",
    },
    "morale": {
        "test": "The foes test their morale, and flee if it breaks.",
        "ignore": "The foes fight to the death.",
    },
}


def read_tactics(given: Mapping[str, Any]) -> Tactics:
    for name, value in given.items():
        if name not in WORDS:
            raise Invalid(f"There is no tactic {excerpt(name)}; choose {', '.join(WORDS)}")
        if value not in list(WORDS[name]):
            raise Invalid(f"tactics.{name} must be one of {', '.join(WORDS[name])}")
    return Tactics(**given)


def average(damage: Damage) -> float:
    """Roughly what some dice come to. It only guides a choice, and settles nothing."""
    return damage.dice.count * (damage.dice.sides + 1) / 2 + damage.bonus
