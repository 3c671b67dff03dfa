"""Active defence: foes never roll to hit, and the player chooses how to meet the blow."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.defence import classic, defending, interceding, stamina

DEFENCE = Mechanic(
    name="defence",
    **defined_in(classic, defending, interceding, stamina),
    moves=(stamina.recover_stamina, interceding.intercede),
    sheet=stamina.sections,
    on_fight_end=stamina.rest_after_fight,
)
