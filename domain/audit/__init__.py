"""The referee's last word, on the record."""

from rollbook.domain.audit import (
    challenges,
    disclosures,
    forks,
    overturning,
    rulings,
    standing_rulings,
    undoing,
    witnesses,
)
from rollbook.domain.core.prompts import precedents
from rollbook.domain.kernel.mechanic import Mechanic, defined_in

AUDIT = Mechanic(
    name="audit",
    **defined_in(challenges, forks, disclosures, rulings, standing_rulings, undoing, witnesses),
    options=(witnesses.DICE_WITNESS,),
    moves=(
        rulings.ruling,
        rulings.amend,
        undoing.undo,
        disclosures.disclose,
        challenges.challenge,
        challenges.uphold,
        precedents.drop_precedent,
        overturning.overturn,
        standing_rulings.revise_ruling,
        standing_rulings.withdraw_ruling,
    ),
)
