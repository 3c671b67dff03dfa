"""Sentences about fights."""

from msgspec import UNSET

from rollbook.domain.core.fights import Engaged, FightBegan, FightEnded, OrderSet, RoundEnded
from rollbook.domain.core.foes import FoeAppeared, FoeHarmed, FoeHpLost, FoeStatted
from rollbook.domain.defence.defending import BlowsLanded, Defended
from rollbook.domain.defence.matching import FoesAttacked
from rollbook.domain.rows.fighting import RowAttacked, RowDamaged, RowsShifted
from rollbook.domain.state import Row, names
from rollbook.domain.stonehell.attacks import Attacked, DamageRolled
from rollbook.domain.stonehell.hit_points import Fell, HpLost
from rollbook.projections.sentences.registry import aside, plus, tells

_DEFENCES = {
    ("fight_off", False): "tries to fight off the attack",
    ("dodge", True): "dodges clear",
    ("dodge", False): "is too slow to dodge",
    ("block", True): "takes it all on the shield",
    ("block", False): "blocks only in part",
    ("none", False): "makes no defence",
}


def _row(row: Row) -> str:
    return f"[{', '.join(f'{health}/{attack}' for health, attack in row)}]"


@tells(FightBegan)
def _fight_began(event: FightBegan) -> str:
    return f"{event.group.name} is in a fight."


@tells(FoeAppeared)
def _foe_appeared(event: FoeAppeared) -> str:
    return f"{event.foe.name} appears."


@tells(FoeStatted)
def _foe_statted(event: FoeStatted) -> str:
    stats = [f"level {event.level}", f"AC {event.ac}"]
    if event.row is not UNSET:
        stats.append(f"the row {_row(event.row)}")
    if event.hp is not UNSET:
        stats.append(f"{event.hp} HP")
    if (damage := event.damage) is not UNSET:
        stats.append(f"{damage.dice.count}d{damage.dice.sides}{plus(damage.bonus)} damage")
    return f"{event.foe.name} has {', '.join(stats)}."


@tells(OrderSet)
def _order_set(event: OrderSet) -> str:
    return f"The foes act before {names(event.after_foes)} this round."


@tells(Engaged)
def _engaged(event: Engaged) -> str:
    return f"{event.character.name} is in melee."


@tells(Attacked)
def _attacked(event: Attacked) -> str:
    verb = {"miss": "misses", "hit": "hits", "critical": "lands a critical hit on"}[event.outcome]
    total = f" = {event.natural + event.bonus}" if event.bonus else ""
    return (
        f"{event.character.name}'s {event.weapon} {verb} {event.foe.name}: "
        f"{event.natural}{plus(event.bonus)}{total}{aside(event.edge)}."
    )


@tells(DamageRolled)
def _damage_rolled(event: DamageRolled) -> str:
    working = " + ".join(map(str, event.faces)) + plus(event.bonus)
    total = "" if working == str(event.total) else f" = {event.total}"
    return f"{event.character.name}'s {event.purpose}{aside(event.critical)}: {working}{total}."


@tells(FoeHarmed)
def _foe_harmed(event: FoeHarmed) -> str:
    return f"{event.foe.name} takes {event.amount} damage{' and dies' if event.dead else ''}."


@tells(FoeHpLost)
def _foe_hp_lost(event: FoeHpLost) -> str:
    return f"{event.foe.name} goes from {event.was} HP to {event.hp}."


@tells(RowDamaged)
def _row_damaged(event: RowDamaged) -> str:
    return f"{event.foe.name}'s row goes from {_row(event.was)} to {_row(event.row)}."


@tells(RowAttacked)
def _row_attacked(event: RowAttacked) -> str:
    return f"{event.foe.name}'s front die attacks for {event.amount}."


@tells(RowsShifted)
def _rows_shifted(event: RowsShifted) -> str:
    rows = "; ".join(f"{foe.name} {_row(row)}" for foe, row in event.rows)
    return f"The rows rotate: {rows}." if rows else "No row is left to rotate."


@tells(FoesAttacked)
def _foes_attacked(event: FoesAttacked) -> str:
    verb = "attacks" if len(event.foes) == 1 else "attack"
    return f"{names(event.foes)} {verb} {event.character.name}."


@tells(Defended)
def _defended(event: Defended) -> str:
    return f"{event.character.name} {_DEFENCES[event.defence, event.avoided]}."


@tells(BlowsLanded)
def _blows_landed(event: BlowsLanded) -> str:
    steps = [f"The attack on {event.character.name} comes to {event.total}"]
    if event.halved is not None:
        steps.append(f"halved to {event.halved}")
    if event.fought_off:
        steps.append(f"less {event.fought_off} fought off, leaving {event.amount}")
    return ", ".join(steps) + "."


@tells(HpLost)
def _hp_lost(event: HpLost) -> str:
    armour = f"{event.amount}, less {event.stopped} for armour" if event.stopped else None
    takes = f"{event.character.name} takes {event.amount - event.stopped} damage{aside(armour)}"
    if event.was == event.hp:
        return f"{takes} and stays at {event.hp} HP."
    return f"{takes} and goes from {event.was} HP to {event.hp}."


@tells(Fell)
def _fell(event: Fell) -> str:
    return f"{event.character.name} is {event.status}."


@tells(RoundEnded)
def _round_ended(event: RoundEnded) -> str:
    return f"Round {event.round} of the fight ends."


@tells(FightEnded)
def _fight_ended(event: FightEnded) -> str:
    return "The fight is over."
