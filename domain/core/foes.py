"""Foes. Each fact about one is split: players see it hurt, and the referee sees its numbers."""

from msgspec import UNSET, UnsetType

from rollbook.domain.kernel.changes import Changes, put, update
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import glue
from rollbook.domain.state import REFEREE_ONLY, Damage, Foe, Ref, Row, State

MONSTER = glue(
    "core.monster",
    "Monsters",
    "A monster has a level, an armour class (10, ascending, unless given), and either a row of "
    "dice or hit points and a damage roll. With no hit points left it is dead.",
)
HIT_POINTS = "monster_hp"


class FoeAppeared(Event, tag="foe_appeared", frozen=True):
    foe: Ref
    group: str


class FoeStatted(Event, tag="foe_statted", frozen=True, kw_only=True):
    foe: Ref
    harm_model: str
    level: int
    ac: int
    row: Row | UnsetType = UNSET
    hp: int | UnsetType = UNSET
    damage: Damage | UnsetType = UNSET


class FoeHarmed(Event, tag="foe_harmed", frozen=True):
    foe: Ref
    amount: int
    dead: bool


class FoeHpLost(Event, tag="foe_hp_lost", frozen=True):
    foe: Ref
    was: int
    hp: int


def lose_hit_points(play: Play, foe: Foe, blow: Blow) -> None:
    was = play.secret(foe.hp)
    hp = max(0, was - blow.amount)
    play.emit(FoeHpLost(foe.ref, was, hp, rule=MONSTER, audience=REFEREE_ONLY))
    play.emit(FoeHarmed(foe.ref, blow.amount, dead=hp == 0, rule=blow.rule))


def roll_damage(play: Play, foe: Foe) -> int:
    damage = play.secret(foe.damage)
    rolled = play.roll(damage.dice, f"{foe.name}'s damage", sum, hidden=True)
    return max(0, rolled + damage.bonus)


@reduces(FoeAppeared)
def _foe_appeared(event: FoeAppeared, state: State) -> Changes:
    yield put(Foe(id=event.foe.id, name=event.foe.name, group=event.group))


@reduces(FoeStatted)
def _foe_statted(event: FoeStatted, state: State) -> Changes:
    yield from update(
        state.combat.foes[event.foe.id],
        harm_model=event.harm_model,
        level=event.level,
        ac=event.ac,
        row=event.row,
        hp=event.hp,
        max_hp=event.hp,
        damage=event.damage,
    )


@reduces(FoeHarmed)
def _foe_harmed(event: FoeHarmed, state: State) -> Changes:
    foe = state.combat.foes[event.foe.id]
    yield from update(foe, hurt=foe.hurt or event.amount > 0, dead=event.dead)


@reduces(FoeHpLost)
def _foe_hp_lost(event: FoeHpLost, state: State) -> Changes:
    yield from update(state.combat.foes[event.foe.id], hp=event.hp)
