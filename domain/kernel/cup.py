"""The dice of one real command: typed in where the sender gave faces, otherwise drawn."""

from collections import deque
from collections.abc import Callable, Hashable

from msgspec import Struct

from rollbook.domain.errors import FacesNeeded, Invalid
from rollbook.domain.kernel.declaration import Declaration
from rollbook.domain.kernel.play import Faces
from rollbook.domain.kernel.record import DiceEntered, DiceRolled, Thrown
from rollbook.domain.kernel.rulebook import DICE
from rollbook.domain.log.draw import Source
from rollbook.domain.state import REFEREE_ONLY, Audience, Dice, Seat


class _Die(Struct):
    purpose: str
    sides: int
    face: int
    hidden: bool


class TableCup:
    def __init__(
        self, declaration: Declaration, seat: Seat, source: Source, audience: Audience
    ) -> None:
        self.audience = audience
        self.committed = False
        """Whether an error would now tell the sender something, or buy them another roll."""
        self._declaration = declaration
        self._seat = seat
        self._source = source
        self._typed = deque(declaration.faces or ())
        self._entered: list[_Die] = []
        self._drawn_open: list[_Die] = []
        self._drawn_hidden: list[_Die] = []

    def consult(self) -> None:
        self.committed |= not self._seat.referee

    def throw(
        self, dice: Dice, purpose: str, read: Callable[[Faces], Hashable], hidden: bool
    ) -> Faces:
        sides, faces = dice.sides, []
        for _ in range(dice.count):
            faces.append(self._enter(sides, purpose, hidden) or self._draw(sides, purpose, hidden))
        return tuple(faces)

    def finish(self) -> list[Thrown]:
        if self._typed and not self.committed:
            raise Invalid(
                f"Too many faces: the move used {len(self._entered)} "
                f"and {len(self._typed)} would be left over"
            )
        thrown = [
            (DiceEntered, self._entered),
            (DiceRolled, self._drawn_open),
            (DiceRolled, self._drawn_hidden),
        ]
        return [self._record(kind, dice) for kind, dice in thrown if dice]

    def _enter(self, sides: int, purpose: str, hidden: bool) -> int | None:
        if self._declaration.faces is None or (hidden and not self._seat.referee):
            return None
        if not self._typed:
            if self.committed or self._declaration.roll_rest:
                return None
            raise FacesNeeded(sides, purpose)
        typed = self._typed.popleft()
        if not 1 <= typed <= sides:
            if self.committed:
                return None
            raise Invalid(f"A d{sides} ({purpose}) cannot show {typed}")
        if hidden:
            # The declaration lists this face, so it becomes secret too. No open die has been
            # drawn yet: nothing is drawn for a referee who still has faces to use.
            self.audience = REFEREE_ONLY
        self._entered.append(_Die(purpose, sides, typed, hidden))
        return typed

    def _draw(self, sides: int, purpose: str, hidden: bool) -> int:
        self.committed = True
        secret = hidden or self.audience is not None
        drawn = self._drawn_hidden if secret else self._drawn_open
        shown = self._source.draw(secret, self._seat.id, self._declaration.id, len(drawn), sides)
        drawn.append(_Die(purpose, sides, shown, hidden))
        return shown

    def _record(self, kind: type[Thrown], dice: list[_Die]) -> Thrown:
        sides, faces, audience = [], [], self.audience
        runs: list[tuple[str, int]] = []
        for die in dice:
            sides.append(die.sides)
            faces.append(die.face)
            so_far = runs.pop()[1] if runs and runs[-1][0] == die.purpose else 0
            runs.append((die.purpose, so_far + 1))
            if die.hidden:
                audience = REFEREE_ONLY
        return kind(
            actor=self._seat.id,
            id=self._declaration.id,
            sides=tuple(sides),
            faces=tuple(faces),
            purposes=tuple(runs),
            rule=DICE,
            audience=audience,
        )
