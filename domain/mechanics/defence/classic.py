"""The earlier way to defend, in which foes roll against armour class."""

from collections.abc import Callable, Iterator

from rollbook.domain.content.entries import UNARMOURED
from rollbook.domain.core.combat.misses import (
    FoeAttackRoll,
    Miss,
)
from rollbook.domain.core.conditions import has
from rollbook.domain.core.creatures.foes import foe_number, readers, roll_damage
from rollbook.domain.core.items.equipment import enchanted_ac, holds, worn
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.options import Label, TableOption
from rollbook.domain.kernel.past import PastEntry
from rollbook.domain.kernel.play import Faces, Play, R
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import summed
from rollbook.domain.mechanics.checks.to_hit import Outcome, ToHit
from rollbook.domain.state import Character, Damage, Dice, Foe, Ref, State, amid

RULEBOOK = Rulebook()
CLASSIC = RULEBOOK.rule(
    "defence.classic",
    "Classic defence",
    "The defender blocks, dodges, or trusts their armour and lets each foe roll against their AC.",
    "Nobody fights off, and armour takes nothing from the damage.",
)
SHIELD = RULEBOOK.rule(
    "stonehell.shield",
    "Shields",
    "A shield adds 1 to AC. It cannot be splintered to cancel a hit.",
    "It takes a hand, and is what makes blocking possible.",
)
FOES_ROLL = RULEBOOK.glue(
    "defence.rolls",
    "Foes roll to hit",
    "Each of a foe's attacks is a d20 and its bonus against the character's AC, and the player is "
    "asked nothing. A 20 doubles the dice of damage. Where armour comes in pieces, AC is 10 and "
    "twice what it would stop of the average blow, so whole suits give 12, 14 and 16.",
)
DEFENCE_MODE = TableOption(
    "defence_mode",
    "How characters defend",
    CLASSIC,
    {
        "active": "Fight off, dodge or block; armour stops damage",
        "classic": "Dodge, block, or let foes roll against AC",
        "rolls": "Foes roll against AC, and the player is asked nothing",
        "automatic": "Foes always hit; armour stops damage",
    },
    {
        "active": Label(
            "Active defence",
            "Foes roll nothing to hit. The player chooses to fight off, dodge or block, at a "
            "risk to their stamina, and armour stops some of the damage.",
        ),
        "classic": Label(
            "Classic defence",
            "The player chooses to dodge, to block, or to trust their armour and let the foes"
            " roll against AC.",
        ),
        "rolls": Label(
            "Foes roll to hit",
            "Each foe rolls a d20 against AC, and the player has no choice to make.",
        ),
    },
)


@changes_nothing
class FoeRolled(Event, tag="foe_rolled", frozen=True):
    """A foe's roll to hit."""

    foe: Ref
    natural: int
    bonus: int

    def sentence(self) -> str:
        working = summed((self.natural,), (("", self.bonus),))
        return f"The roll to hit for {amid(self.foe)}: {working}."


@changes_nothing
class FoeStruck(FoeAttackRoll, tag="foe_struck", frozen=True):
    """Whether a foe's blow hit a character's armour class."""

    ac: int
    outcome: Outcome

    def sentence(self) -> str:
        return f"{self.struck(self.outcome)}, at AC {self.ac}."

    def misses(self, state: State, entry: PastEntry) -> Iterator[Miss]:
        if self.outcome == "miss":
            yield from self.as_miss(state, entry, armoured=True)


def is_classic(state: State) -> bool:
    return DEFENCE_MODE.of(state) == "classic"


def base_ac(character: Character) -> int:
    return max((armour.ac for armour in worn(character)), default=UNARMOURED)


def armour_class(character: Character) -> int:
    return (
        UNARMOURED
        if has(character, "exposed")
        else base_ac(character) + holds(character, "shield") + enchanted_ac(character)
    )


def roll_for_foe(play: Play, foe: Foe, read: Callable[[Faces], R], rule: str) -> R:
    reading = play.roll(Dice(1, 20), f"{foe.name}'s attack", read, hidden=not foe.revealed)
    bonus = foe_number(play, foe, foe.attack_bonus)
    play.emit(FoeRolled(foe.ref, play.shown[0], bonus, rule=rule, audience=readers(foe)))
    return reading


def damage_past_ac(play: Play, character: Character, foe: Foe, damage: Damage, rule: str) -> int:
    ac = play.preset.armour_class(play.state, character) or UNARMOURED
    outcome = roll_for_foe(
        play,
        foe,
        ToHit(0, ac - foe_number(play, foe, foe.attack_bonus), play.preset.criticals),
        rule,
    )
    play.emit(
        FoeStruck(foe.ref, character.ref, play.preset.shown_ac(play.state, ac), outcome, rule=rule)
    )
    return 0 if outcome == "miss" else roll_damage(play, foe, damage, doubled=outcome == "critical")
