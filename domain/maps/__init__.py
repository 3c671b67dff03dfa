"""Places, and the referee's prepared material."""

from typing import Any

from rollbook.domain.kernel.moves import Move
from rollbook.domain.maps import areas

MOVES: tuple[Move[Any], ...] = (areas.go, areas.explore, areas.add_area)
