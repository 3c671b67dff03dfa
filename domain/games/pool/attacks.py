"""A character's attacks, and the Fighter's ways of making them tell."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.entries import UNARMOURED
from rollbook.domain.content.names import plain
from rollbook.domain.content.successes import converted
from rollbook.domain.core.combat.attacks import (
    Aim,
    AttackCommand,
    DamageRolled,
    attack_offers,
    commit_to_attack,
    land,
    roll_extras,
    take_aim,
)
from rollbook.domain.core.creatures.foes import foe_number
from rollbook.domain.core.lookup import acting_character, for_each_character
from rollbook.domain.core.party.darkness import is_groping
from rollbook.domain.core.turns import spend_move
from rollbook.domain.games.pool.abilities import (
    MIGHT,
    MIGHTY_DEEDS,
    can,
    might_left,
    per_three_levels,
    require_might,
    spend,
    spend_successful_might,
)
from rollbook.domain.games.pool.checks import Attempt, PoolRolled
from rollbook.domain.games.pool.dice import (
    CRITICAL_SIXES,
    SKILLS_OR_DOMAINS,
    Parts,
    Successes,
    attribute_parts,
    rating,
    roll_pool,
    size,
    skill_label,
    trainable,
)
from rollbook.domain.games.pool.wounds import CRITICAL_WOUND, severity_beyond, wound
from rollbook.domain.kernel.amounts import best_throw, throw_amount
from rollbook.domain.kernel.moves import Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.checks.to_hit import IF_UNARMOURED
from rollbook.domain.state import Character, Damage, Dice, Item, State, Wound

RULEBOOK = Rulebook()
ATTACK = RULEBOOK.rule(
    "pool.attack",
    "Attacking in the pool game",
    "Roll an attribute's dice, one weapon skill's and any bonus, and hit with as many successes "
    "as the target's AC.",
    "Melee goes by STR, and missiles by DEX. The referee gives each kind of foe its pool, once.",
)
DAMAGE = RULEBOOK.rule(
    "pool.damage",
    "Damage in the pool game",
    "A hit takes the weapon's dice off hit points, more or less for a weakness or a resistance.",
    "No score adds to it.",
)
CRITICAL = RULEBOOK.rule(
    "pool.crit",
    "Critical hits in the pool game",
    "Three sixes or more double the damage, and leave a wound.",
    "The attack has to hit as well. The damage is rolled once, and doubled.",
)
WEAPON_MASTER = RULEBOOK.rule(
    "pool.weapon_master",
    "Weapon Master",
    "With any weapon that they are less skilled in than their best, the Fighter gets an extra "
    "attack die for every three levels, up to that best skill. Where domains are rated, they get 2 "
    "dice with one chosen weapon.",
    "Below level 3 it is still one die, unless the table counts strictly.",
)
BRUTALITY = RULEBOOK.rule(
    "pool.brutality",
    "Brutality",
    "The Fighter's critical hits deal the most that their dice could, and are then doubled.",
    "Might dice that were put into the damage count as sixes.",
)


class Attack(AttackCommand):
    """Attack a foe with a weapon in hand."""

    modifier: int = Field(0, ge=-20, le=20, description="Dice added or taken away")
    might: int = Field(0, ge=0, le=50, title="Might dice to hit")
    might_damage: int = Field(0, ge=0, le=50, title="Might dice for damage")


def _mastery(state: State, character: Character, item: Item, skill: int) -> int:
    if not can(character, "Weapon Master"):
        return 0
    if SKILLS_OR_DOMAINS.of(state) == "domains":
        return 2 if plain(character.favoured_weapon or "") == plain(item.name) else 0
    weapons = (key for key, (_, domain) in trainable(state).items() if domain == "weapons")
    best = max((rating(state, character, key) for key in weapons), default=0)
    return min(per_three_levels(state, character), best) if skill < best else 0


def attack_parts(state: State, character: Character, item: Item) -> Parts:
    parts = attribute_parts(character, "dex" if "missile" in item.traits else "str")
    if is_groping(state, character.group):
        parts += (("darkness", -2),)
    if character.follower:
        return (*parts, ("level", character.level))
    key = item.weapon and item.weapon.skill
    skill = rating(state, character, key) if key else 0
    label = skill_label(state, key) if key else "skill"
    return (*parts, (label, skill), ("Weapon Master", _mastery(state, character, item, skill)))


class Strike(Attempt, frozen=True):
    name = "pool.strike"
    foe: str
    item: Item
    """As it was when the attack was made, for it may have been thrown since."""
    modifier: int = 0
    might: int = 0
    might_damage: int = 0

    def make(self, play: Play, *, first: bool) -> None:
        character, foe = play.state.characters[self.character], play.state.combat.foes[self.foe]
        assert self.item.weapon
        aim = Aim(character, foe, "", self.item, self.item.weapon)
        parts = (*attack_parts(play.state, character, self.item), ("modifier", self.modifier))
        free, purpose = max(0, aim.weapon.plus), f"attack on {foe.name} with {self.item.name}"
        # The AC only counts as consulted after the roll, so that a mistyped die can be pointed out.
        enough = max(0, converted(UNARMOURED if foe.ac is UNSET else foe.ac) - free)
        pool = roll_pool(
            play,
            size(parts),
            f"{character.name}'s attack",
            Successes(enough, CRITICAL_SIXES),
            self.might,
        )
        successes, sixes = pool.tally.successes + free, pool.tally.sixes
        if foe.ac is UNSET:
            play.foretell("AC 10", IF_UNARMOURED if successes >= converted(UNARMOURED) else None)
        play.foretell("sixes", "three sixes" if sixes >= CRITICAL_SIXES else None)
        margin = successes - converted(foe_number(play, foe, foe.ac))
        critical = margin >= 0 and sixes >= CRITICAL_SIXES
        play.foretell("hit", "hits" if margin >= 0 else None)
        play.foretell("critical", "critical hit" if critical else None)
        play.emit(
            PoolRolled(
                character=character.ref,
                purpose=purpose,
                parts=tuple(part for part in parts if part[1]),
                faces=pool.faces,
                might=pool.might,
                free=free,
                successes=successes,
                target=successes - margin if foe.revealed else None,
                outcome="critical" if critical else "hit" if margin >= 0 else "miss",
                rule=CRITICAL if critical else ATTACK,
            )
        )
        spend_successful_might(play, character, pool)
        if margin < 0:
            if first:
                self.offer_second_chance(play, pool)
            return
        land(play, aim, self._damage(play, aim, critical), DAMAGE)
        if critical and play.state.combat.foes[foe.id].fighting and foe.row is UNSET:
            wound(play, foe, (Wound(severity_beyond(margin)),), CRITICAL_WOUND)

    def _damage(self, play: Play, aim: Aim, critical: bool) -> int:
        character, damage = aim.character, aim.weapon.damage
        brutal = critical and can(character, "Brutality")

        def throw(amount: Damage, purpose: str) -> tuple[int, ...]:
            if brutal:
                return best_throw(amount)
            return throw_amount(play, amount, f"{character.name}'s {purpose}")

        faces = throw(damage, "damage")
        extras = [("weapon", damage.bonus), *roll_extras(play, character, aim.weapon)]
        extras.append(("Might", sum(throw(Damage(Dice(self.might_damage, 6)), "damage, Might"))))
        times = 2 if critical else 1
        total = max(0, sum(faces) + sum(amount for _, amount in extras)) * times
        play.emit(
            DamageRolled(
                character=character.ref,
                purpose="damage",
                faces=faces,
                extras=tuple(each for each in extras if each[1]),
                times=times,
                total=total,
                note="Brutality" if brutal else None,
                rule=BRUTALITY if brutal else CRITICAL if critical else DAMAGE,
            )
        )
        spend(play, character, MIGHTY_DEEDS, self.might_damage, MIGHT)
        return total

    def moot(self, state: State) -> bool:
        foe = state.combat.foes.get(self.foe)
        return Attempt.moot(self, state) or not (foe and foe.fighting)


def _offers(state: State, character: Character) -> Iterator[Offer]:
    left = might_left(character)
    for offer in attack_offers(state, character):
        # Between them the two fields must not come to more than there is.
        hints = {"might": {"maximum": left}}
        yield replace(
            offer,
            args={**offer.args, "might_damage": 0} | ({} if left else {"might": 0}),
            hints=hints,
        )
        if left:
            args = {**offer.args, "might": 0}
            hints = {"might_damage": {"minimum": 1, "maximum": left, "default": left}}
            label = f"{offer.label}, with Might for damage"
            yield replace(
                offer, label=label, args=args, hints=hints, needs=("might_damage",), main=False
            )


@decides(
    "attack",
    Attack,
    ATTACK,
    rolls=True,
    offers=for_each_character(_offers),
    section="fight",
    main=True,
)
def attack(play: Play, command: Attack) -> None:
    character = acting_character(play, command.character)
    aim = take_aim(play, character, command.target, command.weapon)
    require_might(character, command.might + command.might_damage)
    spend_move(play, character, "combat")
    commit_to_attack(play, aim)
    Strike(
        character.id, aim.foe.id, aim.item, command.modifier, command.might, command.might_damage
    ).make(play, first=True)
