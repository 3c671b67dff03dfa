"""Spells that harm, heal or leave a condition."""

from rollbook.domain.content.entries import Spell
from rollbook.domain.content.fields import MOST_DAMAGE_DICE, read_damage
from rollbook.domain.core.conditions import afflict, described, has, is_here, place_of
from rollbook.domain.core.creatures.checks import saves
from rollbook.domain.core.creatures.foes import provoke
from rollbook.domain.core.creatures.harm import hurt, mend
from rollbook.domain.core.items.equipment import wielded
from rollbook.domain.core.items.weapon_effects import PlacedWeapon
from rollbook.domain.core.lookup import group_of
from rollbook.domain.core.prompts.narration import ask_referee
from rollbook.domain.kernel.amounts import throw_amount
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import summed
from rollbook.domain.mechanics.magic.cast_in_progress import (
    CASTING,
    FoeSave,
    Working,
    casting_bonus,
    combatants,
)
from rollbook.domain.state import Body, Character, Foe, Ref

RULEBOOK = Rulebook()
FIREBALL = RULEBOOK.rule(
    "magic.fireball",
    "Fireball",
    "It deals 1d6, and another for each of the caster's levels, to everything in an area. A save "
    "halves that.",
    "The dice are rolled once for everyone, and armour is no help. The table says who is caught.",
    phrases={"cause": "the fire"},
)
MISSILE = RULEBOOK.rule(
    "magic.missile",
    "Magic Missile",
    "Intensified, there is an extra missile. Its corollary is a stray one that hits some object. "
    "In a catastrophe every missile picks its own target, friend or foe.",
    "A missile never misses, and deals 1d6+1. There is one, and two more for every five levels "
    "after the first. A wild one may pick the caster.",
    phrases={"cause": "the spell"},
)
FLAMING_WEAPON = RULEBOOK.rule(
    "magic.flaming_weapon",
    "Flaming Weapon",
    "A weapon burns with magical fire for 1d6 more damage, until the spell runs out.",
    "It runs out on a 3 of the hazard die. It burns in anyone's hand, or on the ground. "
    "Casting it twice on one weapon adds nothing.",
)
WARD = RULEBOOK.rule(
    "magic.ward",
    "Ward",
    "The catalyst draws a line or ring on the ground that nothing summoned or from another world "
    "can pass.",
    "Foes with the condition “summoned” cannot attack in a warded place. It lasts until the hazard "
    "die ends it, unless the referee says otherwise.",
)
_CONDITION_RULES = {"flaming weapon": FLAMING_WEAPON, "warded": WARD}


@changes_nothing
class SpellRolled(Event, tag="spell_rolled", frozen=True):
    """The dice of a spell's effect."""

    spell: str
    faces: tuple[int, ...]
    bonus: int
    total: int
    target: Ref | None = None

    def sentence(self) -> str:
        on = f" on {self.target.name}" if self.target else ""
        return f"{self.spell}{on}: {summed(self.faces, (('', self.bonus),))}."


def _roll(
    play: Play, caster: Character, spell: Spell, plus: int, rule: str, target: Body | None = None
) -> int:
    amount = read_damage(spell.dice)
    more = min(spell.per_level * caster.level, 2 * MOST_DAMAGE_DICE - amount.dice.count)
    faces = throw_amount(play, amount, f"{caster.name}'s {spell.name}", more=more)
    total = max(0, sum(faces) + amount.bonus + plus)
    play.emit(
        SpellRolled(
            spell.name,
            faces,
            amount.bonus + plus,
            total,
            target.ref if target else None,
            rule=rule,
        )
    )
    return total


def _kinds(spell: Spell) -> tuple[str, ...]:
    return ("magic", spell.element) if spell.element else ("magic",)


def blast(play: Play, working: Working, spell: Spell) -> None:
    caster = working.caster(play.state)
    amount = _roll(play, caster, spell, casting_bonus(caster, spell), FIREBALL)
    for target in working.still_there(play.state):
        if isinstance(target, Foe):
            provoke(play, target, FIREBALL)
            BlastSave(target.id, spell.name, amount, _kinds(spell)).make(play)
        elif not play.state.characters[target.id].dead:
            _burn(play, target, amount, saves(play, target, "magic"), _kinds(spell))


def _burn(play: Play, target: Body, amount: int, saved: bool, kinds: tuple[str, ...]) -> None:
    hurt(play, target.id, Blow((amount + 1) // 2 if saved else amount, FIREBALL, kinds=kinds))


class BlastSave(FoeSave, frozen=True):
    name = "magic.blast_save"
    amount: int
    kinds: tuple[str, ...]

    def conclude(self, play: Play, foe: Foe, saved: bool) -> None:
        _burn(play, foe, self.amount, saved, self.kinds)


def missiles(
    play: Play, working: Working, spell: Spell, *, extra: int = 0, wild: bool = False
) -> None:
    caster = working.caster(play.state)
    count = 1 + 2 * (max(0, caster.level - 1) // 5) + extra
    everyone, chosen = combatants(play.state, caster.group), working.still_there(play.state)
    for number in range(count if wild or chosen else 0):
        if wild:
            target = everyone[play.roll_die(len(everyone), "a wild missile's target") - 1]
        else:
            target = chosen[number % len(chosen)]
        plus = 0 if number else casting_bonus(caster, spell)
        amount = _roll(play, caster, spell, plus, MISSILE, target)
        if isinstance(target, Foe):
            provoke(play, target, MISSILE)
        hurt(play, target.id, Blow(amount, MISSILE, kinds=_kinds(spell)))


def heal(play: Play, working: Working, spell: Spell) -> None:
    for target in working.still_there(play.state):
        if isinstance(target, Character):
            amount = _roll(play, working.caster(play.state), spell, 0, CASTING, target)
            mend(play, target, amount, CASTING, magic=True)


def bestow(play: Play, working: Working, spell: Spell) -> None:
    name = spell.condition or spell.name
    cited = _CONDITION_RULES.get(name, CASTING)
    if spell.on in ("party", "place"):
        group = group_of(play.state, working.caster(play.state))
        afflict(play, place_of(play.state, group) if spell.on == "place" else group, name, cited)
    for target in working.still_there(play.state):
        if isinstance(target, Foe):
            ConditionSave(target.id, spell.name, name).make(play)
        elif spell.on != "weapon":
            afflict(play, target, name, cited)
        elif key := weapon_meant(target, working):
            PlacedWeapon(target, key).impose(play, described(play, name), cited)


def weapon_meant(bearer: Character, working: Working) -> str | None:
    """The key of the weapon that was named, or else of one in hand, or else of any."""
    weapons = [key for key, item in bearer.items.items() if item.weapon and item.count]
    if working.weapon:
        return working.weapon if working.weapon in weapons else None
    return next(iter([*wielded(bearer), *weapons]), None)


class ConditionSave(FoeSave, frozen=True):
    name = "magic.condition_save"
    condition: str

    def conclude(self, play: Play, foe: Foe, saved: bool) -> None:
        if not saved:
            afflict(play, foe, self.condition, CASTING)


def told(play: Play, working: Working, spell: Spell) -> None:
    ask_referee(play, f"What does {working.caster(play.state).name}'s {spell.name} do?", CASTING)


def respect_wards(play: Play, character: Character, foes: list[Foe]) -> None:
    if is_here(play.state, group_of(play.state, character), "warded"):
        for foe in foes:
            play.require(not has(foe, "summoned"), WARD, f"{foe.name} cannot cross the ward")
