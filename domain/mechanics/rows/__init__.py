"""Monsters read off a row of six-sided dice."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.rows import fighting, geometry, quirks

ROWS = Mechanic(
    name="rows",
    **defined_in(fighting, geometry, quirks),
    options=(fighting.ROW_DAMAGE, fighting.ROW_TURN),
    on_round_end=fighting.shift_rows,
)
