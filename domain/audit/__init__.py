"""The referee's last word, on the record."""

from typing import Any

from rollbook.domain.audit import rulings
from rollbook.domain.kernel.moves import Move

MOVES: tuple[Move[Any], ...] = (rulings.ruling,)
