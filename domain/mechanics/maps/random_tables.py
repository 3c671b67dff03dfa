"""Rolling on a random table, with the dice and the other tables that its rows call for."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from pydantic import Field

from rollbook.domain.core.lookup import find
from rollbook.domain.dice import rolling
from rollbook.domain.dice.expression import Expression
from rollbook.domain.dice.notation import parse
from rollbook.domain.errors import Rejection
from rollbook.domain.kernel.changes import Changes, remove
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Command, Id, Offer, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.material.fields import PREPARED_DICE
from rollbook.domain.material.stat_lines import dice_for_range
from rollbook.domain.mechanics.maps.commands import Preparation
from rollbook.domain.mechanics.maps.monsters_in_text import STAT_LINE
from rollbook.domain.mechanics.maps.zones import assign
from rollbook.domain.state import REFEREE_ONLY, Audience, Seat, State
from rollbook.domain.state.dungeon import RandomTable, TableRow

# Nothing may be refused once a die is drawn. So, like an explosion, a table that points on and
# on just stops: what is over these limits stays in the result as it was written.
MOST_NESTED = 20
MOST_DICE = 200
MOST_OVERLAPPING = 5
LONGEST_RESULT = 10_000

POINTER = re.compile(r"(?<!\[)\[([^\[\]\n]{1,80})\](?!\])")
_RANGE = r"\d{1,2}[-–]\d{1,3}"
_MEASURES = r"(?:on|in|is|means|ft|feet|hp|hd|chances?)"
_CALL = re.compile(
    rf"\[\[(?P<inline>[^\[\]\n]{{1,80}})\]\]|{POINTER.pattern}"
    r"|(?<![\w.])(?P<dice>\d{0,3}d(?:\d{1,7}|%)(?:(?:[-–−+]| \+ )\d{1,6}(?![\dd]))?"
    r"(?: ?[x×*] ?\d{1,6}(?:,000)?(?![\dd]))?)(?!\w)"
    # Older books give how many as a range: `2-8 orcs`, or `Orcs (2-8)`.
    rf"|(?P<range>(?:^|(?<=, )|(?<= and )){_RANGE}(?= (?!{_MEASURES}\b)[^\W\d])"
    rf"|(?<=[^\W\d] \(){_RANGE}(?=\)))",
    re.IGNORECASE,
)
_DAMAGE_AFTER = re.compile(
    r"\s*(?:(?:(?:hit )?points?|hp) of )?(?:\w+ )?(?:damage|dmg)\b", re.IGNORECASE
)
_DAMAGE_BEFORE = re.compile(r"\b(?:damage|dmg):?\s*$", re.IGNORECASE)


class RollTable(Command):
    """Roll on one of your tables."""

    table: Id
    hidden: bool = Field(True, description="Seen only by you")

    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY if self.hidden else None


class RemoveTable(Preparation):
    """Put a table away."""

    table: Id


@changes_nothing
class TableRolled(Event, tag="table_rolled", frozen=True):
    """The result of a roll on a random table."""

    table: str
    total: int
    text: str
    working: tuple[str, ...]
    """Each roll, the table's own first."""

    def sentence(self) -> str:
        return f"{self.table}, {self.total}: {self.text} ({'; '.join(self.working)})"

    def is_detail(self) -> bool:
        # The encounter that it sets is told next, without the working.
        return self.rule == "hazard.encounter"


class TableRemoved(Event, tag="table_removed", frozen=True):
    """The referee puts a random table away."""

    table: str
    name: str

    def reduce(self, state: State) -> Changes:
        yield remove(state.dungeon.tables[self.table])

    def sentence(self) -> str:
        return f"The referee puts away {self.name}."


class Result(NamedTuple):
    text: str
    sign: str


class _Roller:
    def __init__(self, play: Play, hidden: bool) -> None:
        self.play = play
        self.hidden = hidden
        self.tables: Mapping[str, RandomTable] = {
            table.name.casefold(): table for table in play.state.dungeon.tables.values()
        }
        self.dice_left = min(MOST_DICE, play.limits.dice)
        self.nested_left = MOST_NESTED
        self.working: list[str] = []

    def table(self, table: RandomTable) -> tuple[int, Result]:
        total = self.roll(parse(table.dice, PREPARED_DICE), table.name)
        rows = _rows_for(table, total)
        text = "; ".join(self.filled(row.text) for row in rows)
        return total, Result(text[:LONGEST_RESULT], rows[0].sign)

    def roll(self, expression: Expression, purpose: str) -> int:
        def draw(sides: int) -> int:
            self.dice_left -= 1
            return self.play.roll_die(sides, purpose, hidden=self.hidden)

        total = rolling.roll(expression, draw, min(self.dice_left, PREPARED_DICE.dice))
        self.working.append(f"{purpose}: {total.working} = {total.value}")
        return total.value

    def filled(self, text: str) -> str:
        stat_line = STAT_LINE.match(text) is not None
        return _CALL.sub(lambda call: self.answer(call, stat_line) or call[0], text)

    def answer(self, call: re.Match[str], stat_line: bool) -> str | None:
        text, (start, end) = call.string, call.span()
        if call["inline"]:
            return self.number(call["inline"])
        if not (call["dice"] or call["range"]):
            return self.pointed_at(call[0][1:-1]) or self.number(call[0][1:-1])
        # A monster's own dice are for the fight.
        damage = _DAMAGE_AFTER.match(text, end) or _DAMAGE_BEFORE.search(text[:start][-12:])
        if damage or (stat_line and start > 0) or (call["range"] and _is_a_key(text, start)):
            return None
        dice = dice_for_range(call[0]) if call["range"] else call[0].replace(",", "")
        number = dice and self.number(re.sub("[–−]", "-", dice))
        # Goblins (2d4) must not become Goblins (5), which would give them five hit dice.
        bracketed = text[start - 1 : start] == "(" and text[end : end + 1] == ")"
        return f"{call[0]} = {number}" if number and bracketed else number

    def pointed_at(self, name: str) -> str | None:
        table = self.tables.get(name.strip().casefold())
        if table is None or not self.nested_left or not self.affordable(table.dice):
            return None
        self.nested_left -= 1
        return self.table(table)[1].text

    def number(self, dice: str) -> str | None:
        expression = self.affordable(dice)
        if expression is None or expression.label:
            return None
        return str(self.roll(expression, "how many"))

    def affordable(self, dice: str) -> Expression | None:
        try:
            expression = parse(dice, PREPARED_DICE)
        except Rejection:
            return None
        return expression if expression.first_dice <= self.dice_left else None


def _is_a_key(text: str, start: int) -> bool:
    """Whether a range is one of a row's own results, as in `1-3 red, 4-6 blue`."""
    ranges = [re.split("[-–]", each) for each in re.findall(_RANGE, text[:200])]
    runs_on = any(int(after[0]) == int(before[1]) + 1 for before, after in pairwise(ranges))
    return runs_on or not (text[0].isdigit() or text[start - 1] == "(")


def _rows_for(table: RandomTable, total: int) -> list[TableRow]:
    """Every row that holds the total; in a gap, or off either end, the nearest."""
    rows = [row for row in table.rows if row.low <= total <= row.high][:MOST_OVERLAPPING]
    return rows or [min(table.rows, key=lambda row: max(row.low - total, total - row.high))]


def roll_on(play: Play, table: RandomTable, rule: str, *, hidden: bool) -> Result:
    roller = _Roller(play, hidden)
    total, result = roller.table(table)
    rolled = (table.name, total, result.text, tuple(roller.working))
    play.emit(TableRolled(*rolled, rule=rule, audience=REFEREE_ONLY if hidden else None))
    return result


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"table": choices(state.dungeon.tables.values())})


@decides(
    "roll_table",
    RollTable,
    TABLE,
    title="Roll on a table",
    referee_only=True,
    rolls=True,
    offers=_offers,
)
def roll_table(play: Play, command: RollTable) -> None:
    table = find(play.state.dungeon.tables, "table", command.table)
    roll_on(play, table, TABLE, hidden=command.hidden)


@decides(
    "remove_table",
    RemoveTable,
    TABLE,
    title="Put a random table away",
    referee_only=True,
    offers=_offers,
)
def remove_table(play: Play, command: RemoveTable) -> None:
    table = find(play.state.dungeon.tables, "table", command.table)
    for zone in play.state.dungeon.zones.values():
        if zone.encounters == table.id:
            assign(play, zone, None)
    play.emit(TableRemoved(table.id, table.name, rule=TABLE, audience=REFEREE_ONLY))
