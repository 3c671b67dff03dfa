"""The referee's last word, on the record."""

from typing import Any

from rollbook.domain.audit import challenges, disclosures, rulings, undoing
from rollbook.domain.audit import continuing as continuing  # Registers its event.
from rollbook.domain.core.prompts import precedents
from rollbook.domain.kernel.moves import Move

MOVES: tuple[Move[Any], ...] = (
    rulings.ruling,
    rulings.amend,
    undoing.undo,
    disclosures.disclose,
    challenges.challenge,
    challenges.uphold,
    precedents.drop_precedent,
)
