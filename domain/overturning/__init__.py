"""The referee turns a miss into a hit, or a hit into a miss, in any game."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.overturning import moves

OVERTURNING = Mechanic(
    name="overturning",
    **defined_in(),
    moves=(moves.overturn,),
)
