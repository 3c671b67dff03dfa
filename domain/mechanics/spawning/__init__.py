"""Bringing monsters into a fight."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.spawning import bestiary, bringing_on

SPAWNING = Mechanic(
    name="spawning",
    **defined_in(),
    moves=(bringing_on.spawn,),
)
BESTIARY = Mechanic(
    name="bestiary",
    **defined_in(bestiary),
    moves=(bestiary.remove_monster,),
    on_foes_mustered=bestiary.keep_notes,
)
