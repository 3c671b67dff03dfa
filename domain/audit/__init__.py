"""The referee's last word, on the record."""

from rollbook.domain.audit import (
    challenges,
    disclosures,
    forks,
    overturning,
    rulings,
    undoing,
)
from rollbook.domain.core.prompts import precedents
from rollbook.domain.kernel.mechanic import Mechanic, defined_in

AUDIT = Mechanic(
    name="audit",
    **defined_in(challenges, forks, disclosures, rulings, undoing),
    moves=(
        rulings.ruling,
        rulings.amend,
        undoing.undo,
        disclosures.disclose,
        challenges.challenge,
        challenges.uphold,
        precedents.drop_precedent,
        overturning.overturn,
    ),
)
