"""Sentences about fights."""

from msgspec import UNSET

from rollbook.domain.content.entries import UNARMOURED
from rollbook.domain.core.combat.attacks import DamageRolled
from rollbook.domain.core.combat.fights import (
    FightBegan,
    FightEnded,
    OrderSet,
    RoundEnded,
    RoundOptionUsed,
)
from rollbook.domain.core.combat.foe_turns import FoesAttacked
from rollbook.domain.core.combat.melee import Disengaged, Engaged
from rollbook.domain.core.combat.morale import MoraleTested
from rollbook.domain.core.creatures.foes import (
    AttitudeChanged,
    BlowWeighed,
    FoeAppeared,
    FoeHpLost,
    FoeLeft,
    FoeStatted,
    LoreGiven,
)
from rollbook.domain.core.party.passing import Passed
from rollbook.domain.games.stonehell.parrying import ArmsSeen, Parried
from rollbook.domain.mechanics.checks.to_hit import Attacked
from rollbook.domain.mechanics.defence.classic import FoeRolled, FoeStruck
from rollbook.domain.mechanics.defence.defending import BlowsLanded, Defended
from rollbook.domain.mechanics.defence.interceding import Interceded
from rollbook.domain.mechanics.rows.fighting import DieTurned, RowAttacked, RowDamaged, RowsShifted
from rollbook.domain.state import Row, amid, names
from rollbook.projections.sentences.registry import aside, summed, tells

STRUCK = {"miss": "is missed by", "hit": "is hit by", "critical": "takes a critical hit from"}
_HITS = {"miss": "misses", "hit": "hits", "critical": "lands a critical hit on"}
_DEPARTURES = {"fled": "in flight", "surrendered": "in surrender", "charmed": "under a charm"}
_STATS = {"pool": "number of attack dice"}
_DEFENCES = {
    ("fight_off", False): "tries to fight off the attack",
    ("dodge", True): "dodges clear",
    ("dodge", False): "is too slow to dodge",
    ("block", True): "takes it all on the shield",
    ("block", False): "blocks only in part",
    ("none", False): "has only armour to trust to",
    ("other", True): "finds a way to avoid it",
    ("other", False): "fails to avoid it",
}


def _row(row: Row) -> str:
    dice = ", ".join(f"{health}/{attack}" for health, attack in row)
    return f"[{dice}]" if row else "nothing"


@tells(FightBegan)
def _fight_began(event: FightBegan) -> str:
    return f"A fight begins for {amid(event.group)}."


@tells(FoeAppeared)
def _foe_appeared(event: FoeAppeared) -> str:
    seeming = "" if event.attitude == "hostile" else f", seemingly {event.attitude}"
    return f"Enter {amid(event.foe)}{seeming}."


@tells(FoeStatted)
def _foe_statted(event: FoeStatted) -> str:
    stats = event.stats
    figures = [
        f"level {stats.level}",
        stats.ac != UNARMOURED and f"AC {stats.ac}",
        stats.protection and f"armour {stats.protection}",
        stats.row is not UNSET and f"the row {_row(stats.row)}",
        stats.hp is not UNSET and f"{stats.hp} HP",
        stats.attacks and f"{' and '.join(map(str, stats.attacks))} damage",
        stats.morale and f"morale {stats.morale}",
        stats.headshot and f"a headshot on {stats.headshot}",
    ]
    quirks = "".join(f" {quirk}." for quirk in stats.quirks)
    numbers = ", ".join(str(each) for each in figures if each)
    return f"The numbers for {amid(event.foe)}: {numbers}.{quirks}"


@tells(LoreGiven)
def _lore_given(event: LoreGiven) -> str:
    stat = _STATS.get(event.stat, event.stat.replace("_", " "))
    return f"From now on, the {stat} of {event.kind} is {event.value}."


@tells(AttitudeChanged)
def _attitude_changed(event: AttitudeChanged) -> str:
    return f"The mood of {amid(event.foe)} turns {event.attitude}."


@tells(FoeLeft)
def _foe_left(event: FoeLeft) -> str:
    return f"Exit {amid(event.foe)}, {_DEPARTURES[event.how]}."


@tells(MoraleTested)
def _morale_tested(event: MoraleTested) -> str:
    whose = f"{event.follower.name}'s" if event.follower else "The foes'"
    return f"{whose} morale {'holds' if event.held else 'breaks'}."


@tells(OrderSet)
def _order_set(event: OrderSet) -> str:
    if not event.after_foes:
        return "Everyone acts before the foes this round."
    return f"The foes act before {names(event.after_foes)} this round."


@tells(RoundOptionUsed)
def _round_option_used(event: RoundOptionUsed) -> str:
    if event.option == "skirmish":
        return f"{event.by.name} skirmishes, which takes no roll and no move."
    return f"This round's free attack is used by {amid(event.by)}."


@tells(Engaged)
def _engaged(event: Engaged) -> str:
    return f"{event.character.name} is in melee with {names(event.foes)}."


@tells(Disengaged)
def _disengaged(event: Disengaged) -> str:
    return f"{event.character.name} is no longer in melee with {names(event.foes)}."


@tells(Attacked)
def _attacked(event: Attacked) -> str:
    return (
        f"{event.character.name} {_HITS[event.outcome]} {amid(event.foe)} with the {event.weapon}: "
        f"{summed((event.natural,), event.bonuses)}{aside(event.edge)}."
    )


@tells(DamageRolled)
def _damage_rolled(event: DamageRolled) -> str:
    working = summed(event.faces, event.extras, event.times)
    if event.rule == "odd.attack":
        return f"{event.character.name} uses the {event.purpose}, and rolls {working}."
    return f"{event.character.name}'s {event.purpose}{aside(event.note)}: {working}."


@tells(BlowWeighed)
def _blow_weighed(event: BlowWeighed) -> str:
    how = "more" if event.amount > event.was else "less"
    counts = f"{event.kind.capitalize()} damage counts for {how} against {amid(event.foe)}"
    return f"{counts}, so {event.was} becomes {event.amount}."


@tells(ArmsSeen)
def _arms_seen(event: ArmsSeen) -> str:
    return f"{event.kind} {'can' if event.armed else 'cannot'} be parried."


@tells(Parried)
def _parried(event: Parried) -> str:
    working = summed((event.natural,), (("", event.bonus),)) + aside(event.edge)
    verb = "parries" if event.won else "fails to parry"
    return f"{event.character.name} {verb} {amid(event.foe)}: {working}."


@tells(FoeRolled)
def _foe_rolled(event: FoeRolled) -> str:
    working = summed((event.natural,), (("", event.bonus),))
    return f"The roll to hit for {amid(event.foe)}: {working}."


@tells(FoeStruck)
def _foe_struck(event: FoeStruck) -> str:
    return f"{event.character.name} {STRUCK[event.outcome]} {amid(event.foe)}, at AC {event.ac}."


@tells(Interceded)
def _interceded(event: Interceded) -> str:
    return f"{event.character.name} steps in front of {event.ally.name}."


@tells(DieTurned)
def _die_turned(event: DieTurned) -> str:
    return f"The referee turns a die, and the row of {amid(event.foe)} is {_row(event.row)}."


@tells(FoeHpLost)
def _foe_hp_lost(event: FoeHpLost) -> str:
    return f"The HP of {amid(event.foe)} go from {event.was} to {event.hp}."


@tells(RowDamaged)
def _row_damaged(event: RowDamaged) -> str:
    return f"The row of {amid(event.foe)} goes from {_row(event.was)} to {_row(event.row)}."


@tells(RowAttacked)
def _row_attacked(event: RowAttacked) -> str:
    return f"The front die of {amid(event.foe)} attacks for {event.amount}."


@tells(RowsShifted)
def _rows_shifted(event: RowsShifted) -> str:
    rows = "; ".join(f"{foe.name} {_row(row)}" for foe, row in event.rows)
    return f"The rows rotate: {rows}." if rows else "The foes are as they were."


@tells(FoesAttacked)
def _foes_attacked(event: FoesAttacked) -> str:
    return f"{event.character.name} is attacked by {names(event.foes)}."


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


@tells(RoundEnded)
def _round_ended(event: RoundEnded) -> str:
    passed_over = f" The referee passes over {names(event.passed_over)}." * bool(event.passed_over)
    return f"Round {event.round} of the fight ends.{passed_over}"


@tells(Passed)
def _passed(event: Passed) -> str:
    return f"{event.character.name} passes."


@tells(FightEnded)
def _fight_ended(event: FightEnded) -> str:
    return "The fight is over."
