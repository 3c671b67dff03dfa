"""Bringing monsters into a fight."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.spawning import bringing_on

SPAWNING = Mechanic(
    name="spawning",
    **defined_in(),
    moves=(bringing_on.spawn,),
)
