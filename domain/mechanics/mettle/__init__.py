"""Mettle: boxes on each part of the body, in place of hit points."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.mettle import boxes, mending, peril, sheet

METTLE = Mechanic(
    name="mettle",
    **defined_in(boxes, mending, peril),
    options=(boxes.PERIL_TRIGGER, peril.MESSY_DEATH),
    sheet=sheet.sections,
    on_healing_magic=mending.mend_by_magic,
    on_fight_end=peril.the_dying_die,
)
