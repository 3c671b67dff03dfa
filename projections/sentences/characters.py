"""Sentences about characters, their belongings and their checks."""

from rollbook.domain.checks.graded import RollGraded
from rollbook.domain.checks.roll_under import RolledUnder
from rollbook.domain.checks.tiers import Gambled
from rollbook.domain.core.characters import (
    CharacterCreated,
    CharacterLeft,
    PresenceChanged,
    StatusChanged,
)
from rollbook.domain.core.checks import TaskJudged
from rollbook.domain.core.conditions import ConditionAdded, ConditionEnded
from rollbook.domain.core.creation import SheetQueried
from rollbook.domain.core.equipment import ItemReadied
from rollbook.domain.core.followers import Promoted
from rollbook.domain.core.hit_points import HpGained, HpLost
from rollbook.domain.core.inventory import CoinsCounted, ItemAltered, ItemGained, ItemLost, counted
from rollbook.domain.core.levels import LevelGained, ScoreChanged
from rollbook.domain.core.loot import PileGone, PileLeft
from rollbook.domain.scavenging import RemainsNoted, Scavenged
from rollbook.projections.sentences.registry import aside, plus, summed, tells

_GRADES = {
    "A": "a triumph",
    "B": "a clean success",
    "C": "success at a price",
    "D": "a failure",
    "F": "a disaster",
}
_LOSSES = {
    "used": "uses",
    "dropped": "drops",
    "given": "hands over",
    "taken": "gives up",
    "sold": "sells",
    "thrown": "throws",
    "dismissed": "puts out",
}
_ALTERATIONS = {
    "loaded": "loaded",
    "unloaded": "needs reloading",
    "enchanted": "enchanted",
    "disenchanted": "the magic fades",
    "legendary": "a legend now",
    "revised": "changed by the house rules",
}
_TIERS = {"success": "a success", "mixed": "a mixed result", "worse": "things get worse"}
_GRIPS = {
    "hand": "takes one hand to",
    "both_hands": "takes both hands to",
    "worn": "puts on",
    None: "puts away",
}


@tells(CharacterCreated)
def _character_created(event: CharacterCreated) -> str:
    character = event.character
    calling = " ".join(filter(None, (character.kin, character.playbook)))
    the = f" the {calling}" if calling and not character.name.startswith(calling) else ""
    joins = "follows the party" if character.follower else "joins the party"
    return f"{character.name}{the} {joins}{f', with {character.hp} HP' if character.hp else ''}."


@tells(SheetQueried)
def _sheet_queried(event: SheetQueried) -> str:
    return f"{event.character.name} is taken as written, although {event.warning}."


@tells(Promoted)
def _promoted(event: Promoted) -> str:
    return f"{event.character.name} becomes a player character."


@tells(CharacterLeft)
def _character_left(event: CharacterLeft) -> str:
    return f"{event.character.name} leaves the party."


@tells(PresenceChanged)
def _presence_changed(event: PresenceChanged) -> str:
    return f"{event.character.name} is {'away' if event.away else 'back'}."


@tells(StatusChanged)
def _status_changed(event: StatusChanged) -> str:
    status = "on their feet again" if event.status == "standing" else event.status
    return f"{event.character.name} is {status}."


@tells(HpLost)
def _hp_lost(event: HpLost) -> str:
    armour = f"{event.amount}, less {event.stopped} for armour" if event.stopped else None
    takes = f"{event.character.name} takes {event.amount - event.stopped} damage{aside(armour)}"
    if event.was == event.hp:
        return f"{takes} and stays at {event.hp} HP."
    return f"{takes} and goes from {event.was} HP to {event.hp}."


@tells(HpGained)
def _hp_gained(event: HpGained) -> str:
    return f"{event.character.name} goes from {event.was} HP to {event.hp}, of {event.max_hp}."


@tells(LevelGained)
def _level_gained(event: LevelGained) -> str:
    learns = f", and learns {event.ability}" if event.ability else ""
    return f"{event.character.name} reaches level {event.level}{learns}."


@tells(ScoreChanged)
def _score_changed(event: ScoreChanged) -> str:
    return (
        f"{event.character.name}'s {event.ability.upper()} goes from {event.was} to {event.score}."
    )


@tells(RolledUnder)
def _rolled_under(event: RolledUnder) -> str:
    verb = "passes" if event.grade.passed else "fails"
    return (
        f"{event.character.name} {verb} the {event.ability.upper()} {event.purpose}: "
        f"{event.natural} against {event.score}{plus(event.modifier)}{aside(event.edge)}."
    )


@tells(RollGraded)
def _roll_graded(event: RollGraded) -> str:
    against = f" against {event.target}" if event.target else ""
    working = f"{summed((event.natural,), (('', event.bonus),))}{against}{aside(event.edge)}"
    grade = f"{event.grade.value}, {_GRADES[event.grade.value]}"
    return f"{event.character.name}'s {event.purpose} is graded {grade}: {working}."


@tells(Gambled)
def _gambled(event: Gambled) -> str:
    working = summed(event.faces, (("", event.bonus),))
    working += ", a natural" if event.faces in ((1,), (20,)) else ""
    return f"{event.character.name}'s {event.purpose} comes to {working}: {_TIERS[event.tier]}."


@tells(TaskJudged)
def _task_judged(event: TaskJudged) -> str:
    verdict = "is good enough" if event.passed else "falls short"
    takes = f"A {event.difficulty} task takes grade {event.needed.value}"
    return f"{takes}, so {event.character.name} {verdict}."


@tells(ConditionAdded)
def _condition_added(event: ConditionAdded) -> str:
    return f"{event.target.name} gains a condition: {event.condition.name}."


@tells(ConditionEnded)
def _condition_ended(event: ConditionEnded) -> str:
    return f"{event.target.name} loses a condition: {event.name}."


@tells(ItemGained)
def _item_gained(event: ItemGained) -> str:
    total = f", making {event.total}" if event.total != event.item.count else ""
    return f"{event.holder.name} gains: {counted(event.item.name, event.item.count)}{total}."


@tells(ItemLost)
def _item_lost(event: ItemLost) -> str:
    left = f", leaving {event.left}" if event.left else ""
    what = (
        f"{event.count} of the {event.name}"
        if event.left or event.count > 1
        else f"the {event.name}"
    )
    return f"{event.holder.name} {_LOSSES[event.how]} {what}{left}."


@tells(ItemAltered)
def _item_altered(event: ItemAltered) -> str:
    plus = f", +{event.item.weapon.plus}" if event.item.weapon and event.how == "enchanted" else ""
    return f"{event.holder.name}'s {event.item.name}: {_ALTERATIONS[event.how]}{plus}."


@tells(ItemReadied)
def _item_readied(event: ItemReadied) -> str:
    return f"{event.character.name} {_GRIPS[event.held]} the {event.name}."


@tells(CoinsCounted)
def _coins_counted(event: CoinsCounted) -> str:
    verb = "gains" if event.change > 0 else "parts with"
    return f"{event.holder.name} {verb} {abs(event.change):,} gp, and has {event.coins:,}."


@tells(PileLeft)
def _pile_left(event: PileLeft) -> str:
    pile = event.pile
    things = [f"{pile.coins:,} gp"] * bool(pile.coins) + [
        counted(i.name, i.count) for i in pile.items.values()
    ]
    return f"{pile.name}: {', '.join(things)}." if things else f"Left here: {pile.name}."


@tells(PileGone)
def _pile_gone(event: PileGone) -> str:
    return f"Nothing remains of {event.pile.name}."


@tells(RemainsNoted)
def _remains_noted(event: RemainsNoted) -> str:
    return f"{event.corpse.name}: level {event.remains.level}, {event.remains.nature}."


@tells(Scavenged)
def _scavenged(event: Scavenged) -> str:
    return f"{event.character.name} strips {event.corpse.name}, and the yield is {event.parts}."
