"""Bringing monsters into a fight."""

import re
from itertools import count
from typing import Annotated

from msgspec import UNSET
from pydantic import Field

from rollbook.domain.core.fights import begin_fight
from rollbook.domain.core.foes import HIT_POINTS, MONSTER, FoeAppeared, FoeStatted
from rollbook.domain.core.lookup import acting_group, once_per_group
from rollbook.domain.dice.expression import Arithmetic, Die, Pool
from rollbook.domain.dice.notation import parse
from rollbook.domain.errors import Invalid, TooLarge
from rollbook.domain.kernel.moves import Command, Id, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.rows.fighting import ROW
from rollbook.domain.rows.geometry import SPAWN, entered_row, roll_row
from rollbook.domain.state import MOST, REFEREE_ONLY, Audience, Damage, Dice, Ref, Seat, State

MOST_HIT_DICE = 100
MOST_DAMAGE_DICE = 100

_NOTATIONS = [
    re.compile(rf"(.*?)[\s,:]*{hit_dice}", re.IGNORECASE)
    for hit_dice in (
        r"[(（\[{]\s*(?:HD:?\s*)?(\d+)\s*(?:HD\s*)?[)）\]}]",
        r"(?<=[\s,:])(\d+)\s*HD",
        r"\bHD:?\s*(\d+)",
    )
]
# A number left in the name would be shown to the players, and not be used.
_STATISTIC = re.compile(
    r"[(（\[{][^)）\]}]*\d|\b(?:HD|AC|HP)\W*\d|\d\s*(?:HD|AC|HP)\b", re.IGNORECASE
)

_Pair = Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=2, max_length=2)]


class Spawn(Command):
    """Bring on a monster, starting a fight if none is on. Players see only its name."""

    monster: Title = Field(examples=["Zombie (2)"], description="A name, and its hit dice")
    count: int = Field(1, ge=1, le=50)
    row: list[_Pair] | None = Field(
        None,
        min_length=1,
        max_length=MOST_HIT_DICE,
        description="Read off real dice, as [health, attack], front first",
        examples=[[[3, 5], [4, 1]]],
    )
    ac: int = Field(10, ge=-20, le=50, title="AC", description="Ascending")
    hp: int | None = Field(None, ge=1, le=MOST, title="HP", description="In place of a row")
    damage: str | None = Field(None, description="For a monster with HP; 1d6 if not given")
    group: Id | None = None

    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY


@decides("spawn", Spawn, MONSTER, rolls=True, referee_only=True, offers=once_per_group)
def spawn(play: Play, command: Spawn) -> None:
    group = acting_group(play, command.group)
    name, level = _read_monster(command)
    row = entered_row(command.row) if command.row else None
    if command.hp is None and command.damage is not None:
        raise Invalid("A row's dice are its damage; give hp too for a monster without a row")
    if command.hp is not None and row:
        raise Invalid("Give hp or a row, not both")
    damage = UNSET if command.hp is None else _read_damage(play, command.damage or "1d6")
    if command.hp is None and not row and 2 * level * command.count > play.limits.dice:
        raise TooLarge(f"That takes over {play.limits.dice:,} dice, the limit for one command")

    begin_fight(play, group)
    for _ in range(command.count):
        foe = Ref(play.new_id("foe"), _unused_name(play.state, name))
        play.emit(FoeAppeared(foe, group.id, rule=MONSTER))
        play.emit(
            FoeStatted(
                foe=foe,
                level=level,
                ac=command.ac,
                harm_model=HIT_POINTS if command.hp else ROW,
                hp=command.hp or UNSET,
                damage=damage,
                row=UNSET if command.hp else row or roll_row(play, foe.name, level),
                rule=MONSTER if command.hp else SPAWN,
                audience=REFEREE_ONLY,
            )
        )


def _read_monster(command: Spawn) -> tuple[str, int]:
    """Split `Zombie (2)` into the name that players see and the number that they do not."""
    found = next(filter(None, (form.fullmatch(command.monster) for form in _NOTATIONS)), None)
    name = found[1] if found else command.monster
    if not name or _STATISTIC.search(name):
        raise Invalid("Write the monster as a name and then its whole hit dice, as in Zombie (2)")
    level = int(found[2]) if found else len(command.row or ()) or 1
    if not 1 <= level <= MOST_HIT_DICE:
        raise Invalid(f"A monster has from 1 to {MOST_HIT_DICE} hit dice")
    if command.row and len(command.row) != level:
        raise Invalid(f"{command.monster} has {level} dice, but row has {len(command.row)}")
    return name, level


def _read_damage(play: Play, notation: str) -> Damage:
    term, bonus = parse(notation, play.limits).term, 0
    match term:
        case Arithmetic(left, "+" | "-" as sign, int(right)):
            term, bonus = left, right if sign == "+" else -right
    match term:
        case Pool(dice, Die(sides)) if term == Pool(dice, Die(sides)):
            if dice <= MOST_DAMAGE_DICE and sides <= MOST and abs(bonus) <= MOST:
                return Damage(Dice(dice, sides), bonus)
    raise Invalid(f"damage must be up to {MOST_DAMAGE_DICE} plain dice and a bonus, as in 2d4+1")


def _unused_name(state: State, name: str) -> str:
    taken = {foe.name for foe in state.combat.foes.values()}
    names = (name if number == 1 else f"{name} #{number}" for number in count(1))
    return next(each for each in names if each not in taken)
