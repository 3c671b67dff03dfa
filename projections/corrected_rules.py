"""The points at which a corrected rule parts from what 0.1.0 wrote.

A command is excused only if it agrees with today's rules up to such a point.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from rollbook.domain.core.combat.attacks import ARMS
from rollbook.domain.core.conditions import ConditionAdded, ConditionEnded, has
from rollbook.domain.core.creatures.characters import CharacterCreated
from rollbook.domain.core.creatures.foes import FoeAppeared, FoesDescribed, FoeStatted
from rollbook.domain.core.items.equipment import ItemReadied, hurt_arms, worn_on
from rollbook.domain.core.items.inventory import ItemGained
from rollbook.domain.core.items.weapon_effects import WeaponAffected
from rollbook.domain.core.table.free_rolls import Rolled
from rollbook.domain.dice.labels import is_a_modifier
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.command_events import Declared, Overruled
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.lacks import Lacking
from rollbook.domain.kernel.prompts import Asked
from rollbook.domain.mechanics.checks.to_hit import Attacked
from rollbook.domain.mechanics.defence.defending import BLOCK, FIGHT_OFF, Defend
from rollbook.domain.mechanics.magic.effects import FLAMING_WEAPON
from rollbook.domain.mechanics.magic.loose_minions import CreatureRemembered, is_minion
from rollbook.domain.mechanics.magic.outcomes import Misfire
from rollbook.domain.mechanics.maps.monsters_in_text import bands_in
from rollbook.domain.mechanics.mettle.mending import InjuriesMended
from rollbook.domain.mechanics.weapons.foe_parries import ParriedByFoe
from rollbook.domain.state import Item, State

Same = Callable[[Event | None, Event | None], bool]


def parts_at_a_correction(
    before: State, recorded: Sequence[Event], outcome: Sequence[Event] | Exception, same: Same
) -> bool:
    declared = recorded[0]
    assert isinstance(declared, Declared)
    # Today's contest may stop at a die that the log does not have.
    contested = isinstance(outcome, Exception) or _has_a_parry(outcome)
    if declared.move == "attack" and contested and _met_no_parry(before, recorded):
        return True
    if _took_a_modifier_for_a_label(declared, recorded):
        return True
    if declared.move == "answer" and _misnamed_an_encounter(before, recorded):
        return True
    if _misread_a_stat_line(before, recorded, outcome, same):
        return True
    if isinstance(outcome, Exception):
        return isinstance(outcome, Refused) and _was_allowed(before, recorded, outcome)
    pairs = zip_longest(recorded[1:], outcome[1:])
    first = next((pair for pair in pairs if not same(*pair)), None)
    return first is not None and _is_corrected(before, declared, recorded, *first)


def _misread_a_stat_line(
    before: State, recorded: Sequence[Event], outcome: Sequence[Event] | Exception, same: Same
) -> bool:
    """Whether 0.1.0 brought on a stat line, and read it otherwise. It kept no notes on a foe."""
    kinds = {each.kind.casefold() for each in recorded if isinstance(each, FoeAppeared)}
    if not kinds or any(isinstance(each, FoesDescribed) for each in recorded):
        return False
    if not isinstance(outcome, Exception):
        decided = (each for each in outcome[1:] if not isinstance(each, FoesDescribed))
        first = next((pair for pair in zip_longest(recorded[1:], decided) if not same(*pair)), None)
        if first is None or not any(isinstance(each, FoesDescribed) for each in outcome):
            return False
    lines = (line.casefold() for line in _monster_lines(before, recorded[0]))
    return any(_has_figures(line) for line in lines if any(kind[:12] in line for kind in kinds))


def _misnamed_an_encounter(before: State, recorded: Sequence[Event]) -> bool:
    """Whether 0.1.0 took a foe's name from a row otherwise, as `Zomby` or `Nothing`."""
    kinds = {each.kind for each in recorded if isinstance(each, FoeAppeared)}
    for row in (each.text for each in before.dungeon.encounters.values() if each.due):
        today = " ".join(band.monster for band in bands_in(row)).casefold()
        named = (kind.casefold() for kind in kinds)
        if any(kind[:-2] in row.casefold() and kind not in today for kind in named):
            return True
    return False


def _monster_lines(state: State, declared: Event) -> Iterator[str]:
    """Wherever a command might have taken a monster from."""
    assert isinstance(declared, Declared)
    yield str(declared.args)
    yield from (str(prompt.data) for prompt in state.prompts.values())
    yield from (each.text for each in state.dungeon.encounters.values())
    yield from (band.monster for area in state.dungeon.areas.values() for band in area.foes or ())


def _has_figures(line: str) -> bool:
    labels = r"(?<![a-z])(?:a?ac|armou?r(?: class)?|hd|hit dic?e|hp|lvl?|ml|at[kt]?|dmg)(?![a-z])"
    return len(set(re.findall(labels, line))) > 1


def _took_a_modifier_for_a_label(declared: Declared, recorded: Sequence[Event]) -> bool:
    """In 0.1.0, `5d8 best 2` was a sum of five dice."""
    uncommented = str(declared.args.get("dice")).partition("#")[0]
    labels = (
        each.label.partition("#")[0] for each in recorded if isinstance(each, Rolled) and each.label
    )
    return any(label in uncommented and is_a_modifier(label) for label in labels)


def _was_allowed(before: State, recorded: Sequence[Event], refusal: Refused) -> bool:
    if refusal.rule == FLAMING_WEAPON:
        # It could be cast on someone with no weapon.
        return not any(isinstance(each, WeaponAffected) for each in recorded)
    if refusal.rule in (FIGHT_OFF, BLOCK, ARMS):
        # One sound arm was enough to fight off with a weapon in both hands.
        return isinstance(refusal, Lacking) and _has_a_hurt_arm(before)
    return _took_clothes_in_hand(before, recorded)


def _is_corrected(
    before: State,
    declared: Declared,
    recorded: Sequence[Event],
    was: Event | None,
    now: Event | None,
) -> bool:
    if any(isinstance(each, Overruled) and each.refused_by == ARMS for each in (was, now)):
        return True  # A hurt weapon arm left no way to attack.
    if isinstance(now, Asked) and isinstance(was, Asked):
        # A catastrophe had no general table, and a defence could not change arms.
        if now.prompt.step == Misfire.name:
            return was.prompt.step != Misfire.name and was.prompt.question == now.prompt.question
        return was.prompt.step == now.prompt.step == Defend.name and _has_a_hurt_arm(before)
    if isinstance(now, ConditionEnded) and now.target.id in before.combat.foes:
        # A foe's action ended none of its conditions.
        return declared.move in ("foes_attack", "foes_wait") and not isinstance(was, ConditionEnded)
    if isinstance(now, WeaponAffected):
        # Flaming Weapon was put on the character.
        return isinstance(was, ConditionAdded) and was.condition.name == now.name
    if isinstance(now, InjuriesMended):
        # Magic mended no bones.
        return now.rule == ARMS and not isinstance(was, InjuriesMended)
    if isinstance(now, CharacterCreated) and isinstance(was, CharacterCreated):
        # A minion had no conditions, and a suit of armour left no room for a helm.
        if is_minion(now.character) and is_minion(was.character):
            return bool(now.character.conditions) and not was.character.conditions
        return _suit_and_helm(was.character.items.values()) and _worn(was) < _worn(now)
    if isinstance(was, FoeAppeared) and isinstance(now, FoeAppeared):
        # A freed minion was never known to be armed or unarmed.
        return declared.move == "compel" and was == replace(now, armed=None)
    if isinstance(was, FoeStatted) and isinstance(now, FoeStatted):
        # A freed minion had none of its bestiary entry's morale, save or traits.
        return declared.move == "compel" and was.stats.save is None and not was.stats.weak_to
    if readied := next((each for each in (was, now) if isinstance(each, ItemReadied)), None):
        character = before.characters.get(readied.character.id)
        gained = [each.item for each in recorded if isinstance(each, ItemGained)]
        kit = [*(character.items.values() if character else ()), *gained]
        return _suit_and_helm(kit) or _took_clothes_in_hand(before, recorded)
    # A charmed foe's numbers were not kept.
    return isinstance(now, CreatureRemembered) and not isinstance(was, CreatureRemembered)


def _met_no_parry(before: State, recorded: Sequence[Event]) -> bool:
    """In 0.1.0 the referee could mark a foe as parrying, to no effect."""
    rolls = (each for each in recorded if isinstance(each, Attacked))
    struck = (before.combat.foes.get(each.foe.id) for each in rolls)
    return not _has_a_parry(recorded) and any(foe and has(foe, "parrying") for foe in struck)


def _has_a_parry(events: Sequence[Event]) -> bool:
    return any(isinstance(each, ParriedByFoe) for each in events)


def _has_a_hurt_arm(state: State) -> bool:
    return any(map(hurt_arms, state.characters.values()))


def _worn(created: CharacterCreated) -> set[str]:
    return {key for key, item in created.character.items.items() if item.held == "worn"}


def _suit_and_helm(items: Iterable[Item]) -> bool:
    return {"head", "torso"} <= {worn_on(item) for item in items if item.armour}


def _took_clothes_in_hand(before: State, recorded: Sequence[Event]) -> bool:
    for each in recorded:
        if isinstance(each, ItemReadied) and each.held == "hand":
            character = before.characters.get(each.character.id)
            if character and each.key in character.items and worn_on(character.items[each.key]):
                return True
    return False
