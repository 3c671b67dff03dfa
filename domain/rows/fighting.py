"""A row in a fight: it loses dice from the front, attacks with the front, and rotates."""

from msgspec import UNSET

from rollbook.domain.core.foes import FoeHarmed
from rollbook.domain.core.lookup import living_foes
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event, changes_nothing, reduces
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import rule
from rollbook.domain.rows.geometry import turned
from rollbook.domain.state import REFEREE_ONLY, Foe, Group, Ref, Row, State

ROW = "row"

DAMAGE = rule(
    "rows.damage",
    "Harming a row",
    "Damage destroys parts or wears them down.",
    "It meets the front die. Damage that equals or beats that die's health removes it, and the "
    "rest goes on to the next; less than that lowers its health.",
)
DEATH = rule("rows.death", "A row's death", "A monster that has lost its last die is dead.")
ATTACK = rule(
    "rows.attack",
    "A row's attack",
    "The front die gives the monster's attack, which needs no roll.",
    "It attacks once a round, for that much damage.",
)
SHIFT = rule(
    "rows.shift",
    "The row rotates",
    "After each round the front die goes to the rear, so the attacks come in a pattern.",
    "Every living row rotates, whatever it did that round.",
)


class RowDamaged(Event, tag="row_damaged", frozen=True):
    foe: Ref
    amount: int
    was: Row
    row: Row


@changes_nothing
class RowAttacked(Event, tag="row_attacked", frozen=True):
    foe: Ref
    amount: int


class RowsShifted(Event, tag="rows_shifted", frozen=True):
    rows: tuple[tuple[Ref, Row], ...]


def after_damage(row: Row, amount: int) -> Row:
    while row and amount >= row[0][0]:
        amount -= row[0][0]
        row = row[1:]
    if row and amount:
        return (turned(row[0], row[0][0] - amount), *row[1:])
    return row


def lose_dice(play: Play, foe: Foe, blow: Blow) -> None:
    was = play.secret(foe.row)
    row = after_damage(was, blow.amount)
    play.emit(RowDamaged(foe.ref, blow.amount, was, row, rule=DAMAGE, audience=REFEREE_ONLY))
    play.emit(FoeHarmed(foe.ref, blow.amount, dead=not row, rule=blow.rule if row else DEATH))


def front_attack(play: Play, foe: Foe) -> int:
    # A ruling can leave a foe alive with no dice.
    row = play.secret(foe.row)
    amount = row[0][1] if row else 0
    play.emit(RowAttacked(foe.ref, amount, rule=ATTACK, audience=REFEREE_ONLY))
    return amount


def shift_rows(play: Play, group: Group) -> None:
    # Players can count restricted events, so there is always one, however many rows there are.
    foes = living_foes(play.state, group.id)
    rows = tuple((foe.ref, foe.row[1:] + foe.row[:1]) for foe in foes if foe.row is not UNSET)
    play.emit(RowsShifted(rows, rule=SHIFT, audience=REFEREE_ONLY))


@reduces(RowDamaged)
def _row_damaged(event: RowDamaged, state: State) -> Changes:
    yield from update(state.combat.foes[event.foe.id], row=event.row)


@reduces(RowsShifted)
def _rows_shifted(event: RowsShifted, state: State) -> Changes:
    for foe, row in event.rows:
        yield from update(state.combat.foes[foe.id], row=row)
