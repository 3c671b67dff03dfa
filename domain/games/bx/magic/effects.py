"""What a spell does once it is cast, however it was paid for."""

from collections.abc import Callable

from msgspec import UNSET, UnsetType

from rollbook.domain.games.bx import enchantments
from rollbook.domain.games.bx.attacks import touches
from rollbook.domain.games.bx.content import class_of, content_of
from rollbook.domain.games.bx.fates import set_attitude
from rollbook.domain.games.bx.magic.targets import Body, missiles_for
from rollbook.domain.games.bx.natures import is_any, weakest_first
from rollbook.domain.games.bx.saves import foe_saves, saves
from rollbook.domain.games.bx.spell_entries import Spell
from rollbook.rules import game
from rollbook.rules.game import Character, Condition, Duration, Foe, Play, Ref

RULEBOOK = game.Rulebook()
CASTING = RULEBOOK.rule(
    "bx.cast",
    "Casting in B/X",
    "A spell takes the caster's move, and is gone from its slot. The caster must be free to move "
    "and speak. A cleric can reverse a spell as they cast it, and others as they memorise it.",
    "A spell that deals damage, heals, or gives a condition does so itself, and the referee tells "
    "the rest. Range, and whether a blow spoils the casting, are the referee's to say. Damage that "
    "a save halves is rounded down, to no less than 1.",
    phrases={"cause": "the spell"},
)
_MOST_DICE = 200


@game.changes_nothing
class SpellRolled(game.Event, tag="bx_spell_rolled", frozen=True):
    """The dice of a B/X spell's effect."""

    spell: str
    purpose: str
    faces: tuple[int, ...]
    bonus: int

    def sentence(self) -> str:
        return f"{self.spell}, {self.purpose}: {game.summed(self.faces, (('', self.bonus),))}."


@game.changes_nothing
class SpellWasted(game.Event, tag="bx_spell_wasted", frozen=True):
    """A spell has no effect on some of its targets."""

    spell: str
    targets: tuple[Ref, ...]

    def sentence(self) -> str:
        return f"{self.spell} has no effect on {game.names(self.targets)}."


def _roll(
    play: Play, spell: Spell, purpose: str, notation: str, *, dice: int = 0, plus: int = 0
) -> int:
    """Roll some of a spell's dice, with so many more and a bonus."""
    amount = game.read_damage(notation)
    more, bonus = min(dice, _MOST_DICE - amount.dice.count), amount.bonus + plus
    faces = game.throw_amount(play, amount, f"{spell.name}, {purpose}", more=more)
    if faces:
        play.emit(SpellRolled(spell.name, purpose, faces, bonus, rule=CASTING))
    return max(0, sum(faces) + bonus)


def _points(play: Play, caster: Character, spell: Spell, purpose: str) -> int:
    return _roll(play, spell, purpose, spell.dice, dice=spell.per_level * caster.level)


def _resists(play: Play, spell: Spell, target: Body, plus: int = 0) -> bool:
    if spell.save is None:
        return False
    if isinstance(target, Foe):
        return foe_saves(play, target, spell.save, plus)
    return saves(play, target, spell.save, plus, magic=True)


def _wasted(play: Play, spell: Spell, targets: list[Body]) -> None:
    if targets:
        play.emit(SpellWasted(spell.name, tuple(each.ref for each in targets), rule=CASTING))


def _harm(play: Play, spell: Spell, target: Body, amount: int) -> None:
    kinds = ("magic", spell.element) if spell.element else ("magic",)
    game.hurt(play, target.id, game.Blow(amount, CASTING, kinds=kinds))


def _blast(play: Play, caster: Character, spell: Spell, targets: list[Body]) -> None:
    if spell.touch:
        targets = [
            each for each in targets if isinstance(each, Foe) and touches(play, caster, each)
        ]
    if not targets:
        return
    full, faces = _points(play, caster, spell, "for damage"), play.shown
    for target in targets:
        resistance = enchantments.resistance(play.state, target, spell.element)
        amount = full - sum(face > 1 for face in faces) if resistance else full
        saved = _resists(play, spell, target, resistance)
        _harm(play, spell, target, max(1, amount // 2) if saved else amount)


def _missiles(play: Play, caster: Character, spell: Spell, targets: list[Body]) -> None:
    """They go to the targets in turn, and pass over the dead."""
    for number in range(missiles_for(caster)):
        if alive := [each for each in targets if not play.state.combat.foes[each.id].dead]:
            target = alive[number % len(alive)]
            _harm(play, spell, target, _points(play, caster, spell, f"at {target.name}"))


def _cure(play: Play, spell: Spell, bearer: game.Bearer) -> bool:
    before = len(play.events)
    for name in spell.cures:
        game.lift_any(play, bearer, name, CASTING)
    return len(play.events) > before


def _allies(play: Play, caster: Character, spell: Spell, targets: list[Body]) -> list[Body]:
    return [*game.members(play.state, caster.group)] if spell.on == "party" else targets or [caster]


def _heal(play: Play, caster: Character, spell: Spell, targets: list[Body]) -> None:
    """It cures or it heals, and never both."""
    for target in _allies(play, caster, spell, targets):
        if isinstance(target, Character) and not _cure(play, spell, target):
            if points := _points(play, caster, spell, "for healing"):
                game.mend(play, target, points, CASTING, magic=True)
            else:
                _wasted(play, spell, [target])


def _duration(play: Play, caster: Character, spell: Spell) -> Duration | UnsetType:
    if spell.rounds:
        return Duration(max(1, _roll(play, spell, "for rounds", spell.rounds)), "combat")
    if spell.turns_as_prayer and class_of(play.state, caster).prays:
        turns = _roll(play, spell, "for turns", spell.turns_as_prayer)
    else:
        more = spell.turns_per_level * caster.level
        turns = _roll(play, spell, "for turns", spell.turns or "0", plus=more)
    return Duration(min(turns, 1_000_000), "dungeon") if turns else UNSET


def _condition(play: Play, caster: Character, spell: Spell, name: str) -> Condition:
    charges = _roll(play, spell, "for how many", spell.charges) if spell.charges else UNSET
    return Condition(name, lasts=_duration(play, caster, spell), charges=charges)


def _susceptible(play: Play, spell: Spell, foe: Foe) -> bool:
    level, state = game.foe_number(play, foe, foe.level), play.state
    if spell.most_level is not None and level > spell.most_level:
        return False
    return (not spell.only or is_any(state, foe, spell.only)) and not is_any(
        state, foe, spell.spares
    )


def _caught(play: Play, caster: Character, spell: Spell, foes: list[Foe]) -> list[Foe]:
    """Those of the foes whom the spell takes hold of."""
    caught = [each for each in foes if _susceptible(play, spell, each)]
    if caught and spell.hit_dice:
        more = spell.per_level * caster.level
        caught = weakest_first(
            caught, _roll(play, spell, "for hit dice", spell.hit_dice, plus=more)
        )
    elif len(caught) > 1:
        caught = caught[: _roll(play, spell, "for how many", spell.most_targets)]
    _wasted(play, spell, [each for each in foes if each not in caught])
    plus = spell.save_alone if len(foes) == 1 else 0
    return [each for each in caught if not _resists(play, spell, each, plus)]


def _bewitch(play: Play, caster: Character, spell: Spell, foes: list[Foe]) -> None:
    if caught := _caught(play, caster, spell, foes):
        name = spell.against_foes or spell.condition or "charmed"
        condition = _condition(play, caster, spell, name)
        for foe in caught:
            game.impose(play, foe, condition, CASTING)
            if spell.effect == "charm":
                set_attitude(play, foe, "friendly", CASTING)


def _bestow(play: Play, caster: Character, spell: Spell, targets: list[Body]) -> None:
    if foes := [each for each in targets if isinstance(each, Foe)]:
        _bewitch(play, caster, spell, foes)
        return
    state = play.state
    party, place = (
        game.members(state, caster.group),
        game.place_of(state, state.dungeon.groups[caster.group]),
    )
    # Light and darkness cancel each other, and leave nothing.
    if any([_cure(play, spell, place), *(_cure(play, spell, each) for each in party)]):
        return
    condition = _condition(play, caster, spell, spell.condition or spell.name)
    if spell.on == "place":
        game.impose(play, place, condition, CASTING)
        return
    for each in _allies(play, caster, spell, targets):
        fight = state.combat.fights.get(caster.group)
        engaged = fight and any(
            state.combat.foes[id].fighting for id in fight.melee.get(each.id, ())
        )
        if spell.before_melee and engaged:
            _wasted(play, spell, [each])
        else:
            game.impose(play, each, condition, CASTING)


def _dispel(play: Play, caster: Character, spell: Spell, targets: list[Body]) -> None:
    """It leaves curses and diseases, which have spells of their own to cure them."""
    state, spells = play.state, content_of(play.state).spells.values()
    given = {name for each in spells for name in (each.condition, each.against_foes) if name}
    bearers: list[game.Bearer] = [*targets] or [
        game.place_of(state, state.dungeon.groups[caster.group]),
        *game.members(state, caster.group),
        *game.living_foes(state, caster.group),
    ]
    before = len(play.events)
    for bearer in bearers:
        for name in sorted(given - {"curse", "diseased"}):
            game.lift_any(play, bearer, name, CASTING)
        if isinstance(bearer, Foe) and "charmed" in bearer.conditions:
            set_attitude(play, bearer, "hostile", CASTING)
    if len(play.events) == before:
        question = f"{caster.name} has cast {spell.name}. Is there a spell here for it to end?"
        game.ask_referee(play, question, CASTING)


_EFFECTS: dict[str, Callable[[Play, Character, Spell, list[Body]], None]] = {
    "blast": _blast,
    "missiles": _missiles,
    "heal": _heal,
    "condition": _bestow,
    "charm": _bestow,
}


def work(play: Play, caster: Character, spell: Spell, targets: list[Body]) -> None:
    question = spell.asks
    if spell.effect in ("blast", "missiles"):
        for foe in (each for each in targets if isinstance(each, Foe)):
            set_attitude(play, foe, "hostile", CASTING)
    if spell.dispels:
        _dispel(play, caster, spell, targets)
    elif effect := _EFFECTS.get(spell.effect):
        effect(play, caster, spell, targets)
    else:
        question = question or f"{spell.text or ''} What comes of it?".strip()
    if question:
        game.ask_referee(play, f"{caster.name} has cast {spell.name}. {question}", CASTING)
