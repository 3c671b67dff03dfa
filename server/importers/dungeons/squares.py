"""Turns the squares of a map into areas."""

from collections import deque
from collections.abc import Iterable

from rollbook.server.importers.dungeons.common import Square

_STRETCH = 40
"""An area is seen all at once, so a maze is cut into stretches of about this many squares."""
_STUB = 8


def around(square: Square) -> list[Square]:
    """List the neighbouring squares: west, east, north and south."""
    x, y = square
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def stretches(squares: Iterable[Square]) -> list[list[Square]]:
    """Divide corridor squares into connected pieces."""
    free = dict.fromkeys(squares)
    pieces: list[list[Square]] = []
    owners: dict[Square, list[Square]] = {}
    for seed in list(free):
        piece: list[Square] = []
        waiting = deque([seed])
        while waiting and len(piece) < _STRETCH:
            if (square := waiting.popleft()) in free:
                del free[square]
                piece.append(square)
                waiting += around(square)
        beside = (owners[near] for square in piece for near in around(square) if near in owners)
        owner = next(beside, piece) if len(piece) < _STUB else piece
        if owner is not piece:
            owner += piece
        elif piece:
            pieces.append(piece)
        owners |= dict.fromkeys(piece, owner)
    return pieces


def rectangles(squares: Iterable[Square]) -> list[list[int]]:
    """Cover the squares exactly, with few rectangles [x, y, width, height]."""
    free = set(squares)
    found = []
    for x, y in sorted(free, key=lambda square: square[::-1]):
        if (x, y) not in free:
            continue
        width = height = 1
        while (x + width, y) in free:
            width += 1
        while all((x + dx, y + height) in free for dx in range(width)):
            height += 1
        free -= {(x + dx, y + dy) for dx in range(width) for dy in range(height)}
        found.append([x, y, width, height])
    return found
