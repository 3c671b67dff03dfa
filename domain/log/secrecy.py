"""The count of what was decided in secret, which the close of a game session makes public."""

from msgspec import Struct

RULING_TYPES = frozenset({"ruled", "overturned", "overruled"})


class SecretCount(Struct, frozen=True):
    rulings: int
    """Commands, however many values each one set."""
    undos: int
    typed_dice: int


class SecretCounter:
    """Counts restricted events by their types, which the log's format fixes."""

    def __init__(self) -> None:
        self._rulings: set[int] = set()
        self._undos = self._typed_dice = 0

    def add(self, command: int, kind: str, dice: int = 0) -> None:
        """Count one event, of the command that was declared in row `command`."""
        if kind in RULING_TYPES:
            self._rulings.add(command)
        elif kind == "undone":
            self._undos += 1
        elif kind == "dice_entered":
            self._typed_dice += dice

    def total(self) -> SecretCount:
        return SecretCount(len(self._rulings), self._undos, self._typed_dice)
