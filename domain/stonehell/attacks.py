"""Melee attacks."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rollbook.domain.core.checks import physical_edge
from rollbook.domain.core.fights import engage, fight_of
from rollbook.domain.core.harm import hurt
from rollbook.domain.core.lookup import (
    acting_character,
    find,
    for_each_character,
    living_foes,
    only,
)
from rollbook.domain.core.turns import spend_move
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import rule
from rollbook.domain.state import Character, Dice, Ref, State, Weapon
from rollbook.domain.stonehell.abilities import bonus, largest_die

ATTACK = rule(
    "stonehell.attack",
    "Attacking",
    "Attacks work as in the 1981 Basic and Expert rules.",
    "A d20 plus the STR bonus must reach the foe's ascending AC; a 20 always does and a 1 never. "
    "Damage is the weapon's die plus the same bonus: +1 from STR 13, +2 from 16, +3 at 18.",
)
CRITICAL = rule(
    "stonehell.crit",
    "Critical hits",
    "On a natural 20 the player either rolls the weapon's die twice or takes its highest face. "
    "Bonuses are added once.",
    "The choice is made with the attack, before the dice.",
)

Critical = Literal["double", "full"]
Outcome = Literal["miss", "hit", "critical"]


class Attack(Command):
    """Strike a foe with your melee weapon."""

    character: Id | None = None
    target: Id | None = None
    critical: Critical = Field("double", description="On a 20: roll damage twice, or take it full")


@changes_nothing
class Attacked(Event, tag="attacked", frozen=True, kw_only=True):
    character: Ref
    foe: Ref
    weapon: str
    natural: int
    bonus: int
    edge: str | None = None
    outcome: Outcome


@changes_nothing
class DamageRolled(Event, tag="damage_rolled", frozen=True, kw_only=True):
    character: Ref
    purpose: str
    faces: tuple[int, ...]
    bonus: int
    total: int
    critical: Critical | None = None


def _wielded(character: Character) -> tuple[Weapon, int, bool]:
    """The weapon, the bonus that it gets, and whether it is too big for its wielder."""
    if character.weapon is None:
        raise Refused(ATTACK, f"{character.name} has no weapon; the referee rules on bare hands")
    strength = character.scores["str"]
    too_big = character.weapon.die > largest_die(strength)
    return character.weapon, 0 if too_big else bonus(strength), too_big


def melee_damage(
    play: Play, character: Character, purpose: str, critical: Critical | None = None
) -> int:
    weapon, plus, _ = _wielded(character)
    if critical == "full":
        rolled, faces = weapon.die, Faces([weapon.die])
    else:
        dice = Dice(2 if critical else 1, weapon.die)
        rolled, faces = play.roll(dice, f"{character.name}'s {purpose}", sum), play.shown
    play.emit(
        DamageRolled(
            character=character.ref,
            purpose=purpose,
            faces=faces,
            bonus=plus,
            total=rolled + plus,
            critical=critical,
            rule=CRITICAL if critical else ATTACK,
        )
    )
    return rolled + plus


def _offers(state: State, character: Character) -> Iterator[Offer]:
    for foe in living_foes(state, character.group):
        yield Offer(f"{character.name}: attack {foe.name}", {"target": foe.id})


@decides("attack", Attack, ATTACK, rolls=True, offers=for_each_character(_offers))
def attack(play: Play, command: Attack) -> None:
    character = acting_character(play, command.character)
    fight_of(play, play.state.dungeon.groups[character.group])
    foes = living_foes(play.state, character.group)
    if command.target is None:
        foe = only(foes, "target", "No foe is left standing")
    else:
        foe = find({each.id: each for each in foes}, "living foe", command.target)
    weapon, plus, too_big = _wielded(character)
    spend_move(play, character, "combat")
    engage(play, character)

    edge = physical_edge(play, character, disadvantage=too_big)
    # The face is read before the AC is, so a mistyped d20 can still be pointed out.
    natural = play.roll(edge.dice, f"{character.name}'s attack", edge.natural)
    outcome = _outcome(natural, natural + plus >= play.secret(foe.ac))
    play.emit(
        Attacked(
            character=character.ref,
            foe=foe.ref,
            weapon=weapon.name,
            natural=natural,
            bonus=plus,
            edge=edge.note,
            outcome=outcome,
            rule=ATTACK,
        )
    )
    if outcome != "miss":
        critical = command.critical if outcome == "critical" else None
        hurt(play, foe.id, Blow(melee_damage(play, character, "damage", critical), ATTACK))


def _outcome(natural: int, reaches: bool) -> Outcome:
    if natural == 20:
        return "critical"
    return "hit" if reaches and natural != 1 else "miss"
