"""Giving a monster its numbers, and putting it before the party."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Annotated

from msgspec import UNSET
from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.entries import Monster
from rollbook.domain.content.fields import read_damage
from rollbook.domain.content.names import COUNT_APART, COUNTED
from rollbook.domain.content.successes import MOST_SUCCESSES, ascending_for
from rollbook.domain.core.combat.fights import begin_fight
from rollbook.domain.core.creatures.foes import (
    HIT_POINTS,
    MONSTER,
    FoeAppeared,
    Stats,
    lore_key,
    set_stats,
)
from rollbook.domain.core.creatures.harm import roll_amount
from rollbook.domain.core.lookup import acting_group, for_each_group, unused_name
from rollbook.domain.errors import Invalid, TooLarge
from rollbook.domain.kernel.moves import Command, Id, Offer, Text, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.mechanics.rows.fighting import ROW
from rollbook.domain.mechanics.rows.geometry import SPAWN, entered_row, roll_row
from rollbook.domain.mechanics.rows.quirks import extra, quirks_of
from rollbook.domain.mechanics.spawning.naming import (
    MOST_HIT_DICE,
    Meant,
    monster_names,
    read_monster,
)
from rollbook.domain.state import (
    MOST,
    REFEREE_ONLY,
    Attitude,
    Audience,
    DiceRow,
    Foe,
    Group,
    Ref,
    Seat,
    State,
)

MOST_AT_ONCE = 50

_Pair = Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=2, max_length=2)]


class Spawn(Command):
    """Bring on a monster, starting a fight if none is on. Players see only its name."""

    monster: Text = Field(
        examples=["Zombie (2)"],
        description="A bestiary name, a name and its hit dice, or a stat line",
    )
    count: int | None = Field(
        None, ge=1, le=MOST_AT_ONCE, description="One, unless a stat line says"
    )
    attitude: Attitude = "hostile"
    row: list[_Pair] | None = Field(
        None,
        min_length=1,
        max_length=MOST_HIT_DICE,
        description="Read off real dice, as [health, attack], front first",
        examples=[[[3, 5], [4, 1]]],
    )
    hp: int | None = Field(None, ge=1, le=MOST, title="HP", description="In place of a row")
    damage: str | None = Field(None, description="For a monster with HP; 1d6 if not given")
    ac: int | None = Field(
        None, ge=-20, le=50, title="AC", description="Ascending; 10 if not given"
    )
    successes: int | None = Field(
        None,
        ge=1,
        le=MOST_SUCCESSES,
        title="AC",
        description="The successes to hit it, in the pool game; 4 if not given",
    )
    protection: int | None = Field(None, ge=0, le=100, description="Taken off damage, in Odd")
    attack_bonus: int | None = Field(None, ge=-20, le=100)
    pool: int | None = Field(None, ge=0, le=100, description="Its attack dice in the pool game")
    save: int | None = Field(None, ge=1, le=21, description="What its d20 must reach")
    morale: int | None = Field(None, ge=2, le=12)
    armed: bool | None = Field(None, description="Whether it can be parried")
    headshots: bool | None = Field(None, description="Damage equal to its spare number kills it")
    group: Id | None = None

    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY


def check_monster(play: Play, monster: str, count: int) -> None:
    """Raise whatever `bring_on` would, so that a rule can ask before it draws a die."""
    _check_size(play, read_monster(play.state, monster), count)


def bring_on(play: Play, group: Group, monster: str, count: int) -> None:
    _muster_all(play, group, read_monster(play.state, monster), count)


def _check_size(play: Play, meant: Meant, count: int) -> None:
    monster = meant.monster
    for attack in monster.attacks:
        read_damage(attack)
    dice = read_damage(monster.hp).dice.count if monster.hp else 2 * monster.level
    if dice * count > play.limits.dice and not meant.hp:
        raise TooLarge(f"That takes over {play.limits.dice:,} dice, the limit for one command")


def _muster_all(
    play: Play,
    group: Group,
    meant: Meant,
    count: int,
    attitude: Attitude = "hostile",
    row: DiceRow = (),
) -> None:
    hit_points = islice(cycle(meant.hp or (None,)), count)
    foes = [_put_in_play(play, group, meant.monster, attitude, hp, row) for hp in hit_points]
    _tell_mechanics(play, foes, meant.monster)


def muster(
    play: Play,
    group: Group,
    monster: Monster,
    attitude: Attitude,
    hp: int | None = None,
    row: DiceRow = (),
) -> Foe:
    foe = _put_in_play(play, group, monster, attitude, hp, row)
    _tell_mechanics(play, [foe], monster)
    return play.state.combat.foes[foe.id]


def _tell_mechanics(play: Play, foes: list[Foe], monster: Monster) -> None:
    for mechanic in play.preset.mechanics:
        if mechanic.on_foes_mustered:
            mechanic.on_foes_mustered(play, foes, monster)


def _put_in_play(
    play: Play, group: Group, monster: Monster, attitude: Attitude, hp: int | None, row: DiceRow
) -> Foe:
    monster = play.preset.fit_monster(play.state, monster)
    begin_fight(play, group)
    taken = {each.name for each in play.state.combat.foes.values()}
    foe = Ref(play.new_id("foe"), unused_name(taken, monster.name))
    play.emit(FoeAppeared(foe, group.id, monster.name, attitude, monster.armed, rule=MONSTER))
    lore = play.state.combat.lore or {}
    stats = Stats(
        harm_model=ROW,
        level=monster.level,
        ac=ascending_for(monster.successes) if monster.successes else monster.ac,
        protection=monster.protection,
        attack_bonus=monster.level if monster.attack_bonus is None else monster.attack_bonus,
        pool=lore.get(lore_key(monster.name, "pool")) if monster.pool is None else monster.pool,
        save=monster.save,
        save_under=monster.save_under,
        morale=monster.morale or lore.get(lore_key(monster.name, "morale")),
        weak_to=tuple(monster.weak_to),
        resists=tuple(monster.resists),
        parts=monster.parts,
        large_parts=monster.large_parts,
        saves=monster.saves or UNSET,
        specials=monster.specials or UNSET,
        xp=UNSET if monster.xp is None else monster.xp,
    )
    if not row and (hp or monster.hp):
        purpose = f"{foe.name}'s hit points"
        hp = hp or max(1, roll_amount(play, read_damage(monster.hp or ""), purpose, hidden=True))
        attacks = tuple(map(read_damage, monster.attacks))
        stats = replace(stats, harm_model=HIT_POINTS, hp=hp, max_hp=hp, attacks=attacks)
    else:
        row = row or roll_row(play, foe.name, monster.level)
        headshot = extra(row) if monster.headshots else None
        stats = replace(stats, row=row, headshot=headshot, quirks=tuple(quirks_of(monster, row)))
    cited = MONSTER if stats.row is UNSET else SPAWN
    set_stats(play, foe, stats, cited, REFEREE_ONLY)
    return play.state.combat.foes[foe.id]


def _offers(state: State, seat: Seat, group: Group) -> Iterator[Offer]:
    other_scale = "ac" if preset_of(state).ac_in_successes else "successes"
    yield Offer(
        "Bring on a monster",
        {other_scale: None},
        hints={"monster": {"examples": ["Zombie (2)", *monster_names(state)]}},
    )


@decides(
    "spawn",
    Spawn,
    MONSTER,
    title="Bring on a monster",
    rolls=True,
    referee_only=True,
    offers=for_each_group(_offers),
    section="fight",
    main=True,
)
def spawn(play: Play, command: Spawn) -> None:
    group, meant = acting_group(play, command.group), read_monster(play.state, command.monster)
    if command.count is None and meant.unlisted and COUNTED.match(meant.monster.name):
        raise Invalid(COUNT_APART)
    row = entered_row(command.row) if command.row else ()
    if command.ac is not None and command.successes is not None:
        raise Invalid("Give the AC as ascending or as successes, not both")
    if command.hp is not None and row:
        raise Invalid("Give HP or a row, not both")
    has_hp = command.hp or play.preset.fit_monster(play.state, meant.monster).hp
    if command.damage is not None and (row or not has_hp):
        raise Invalid("A row's dice are its damage; give HP too for a monster without a row")
    if row and meant.sized and len(row) != meant.monster.level:
        raise Invalid(
            f"{meant.monster.name} has {meant.monster.level} dice, but the row has {len(row)}"
        )
    given = command.model_dump(
        include={
            "ac",
            "protection",
            "attack_bonus",
            "pool",
            "save",
            "morale",
            "armed",
            "headshots",
        },
        exclude_none=True,
    )
    if command.ac is not None or command.successes is not None:
        given["successes"] = command.successes
    given |= {"level": len(row)} if row else {}
    given |= {} if command.damage is None else {"attacks": [command.damage]}
    hp = (command.hp,) if command.hp else meant.hp
    meant = meant._replace(monster=meant.monster.model_copy(update=given), hp=hp)

    appearing = read_damage(meant.appearing or "1") if command.count is None else None
    most = appearing.dice.count * appearing.dice.sides + appearing.bonus if appearing else 0
    if most > MOST_AT_ONCE:
        raise Invalid(
            f"Up to {most} of those appear, and {MOST_AT_ONCE} is the most at once: give a count"
        )
    _check_size(play, meant, 0 if row else command.count or most)
    count = (
        roll_amount(play, appearing, "number appearing", hidden=True)
        if appearing
        else command.count
    )
    _muster_all(play, group, meant, count or 1, command.attitude, row)
