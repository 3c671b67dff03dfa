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


class _Handful(Struct):
    """The dice that one event will record."""

    sides: list[int] = []
    faces: list[int] = []
    purposes: list[tuple[str, int]] = []
    hidden: bool = False

    def add(self, sides: int, face: int, purpose: str, hidden: bool) -> int:
        self.sides.append(sides)
        self.faces.append(face)
        runs = self.purposes
        so_far = runs.pop()[1] if runs and runs[-1][0] == purpose else 0
        runs.append((purpose, so_far + 1))
        self.hidden |= hidden
        return face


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
        self._typed = None if declaration.faces is None else deque(declaration.faces)
        self._entered, self._drawn_open, self._drawn_hidden = _Handful(), _Handful(), _Handful()

    def consult(self) -> None:
        self.committed |= not self._seat.referee

    def throw(
        self, dice: Dice, purpose: str, read: Callable[[Faces], Hashable], hidden: bool
    ) -> Faces:
        sides, faces = dice.sides, []
        typed = None if hidden and not self._seat.referee else self._typed
        for _ in range(dice.count):
            entered = typed is not None and self._enter(typed, sides, purpose, hidden)
            faces.append(entered or self._draw(sides, purpose, hidden))
        return tuple(faces)

    def finish(self) -> list[Thrown]:
        if self._typed and not self.committed:
            raise Invalid(
                f"Too many faces: the move used {len(self._entered.faces)} "
                f"and {len(self._typed)} would be left over"
            )
        thrown = [self._record(DiceEntered, self._entered)] if self._entered.faces else []
        for drawn in (self._drawn_open, self._drawn_hidden):
            if drawn.faces:
                thrown.append(self._record(DiceRolled, drawn))
        return thrown

    def _enter(self, typed: deque[int], sides: int, purpose: str, hidden: bool) -> int | None:
        if not typed:
            if self.committed or self._declaration.roll_rest:
                return None
            raise FacesNeeded(sides, purpose)
        face = typed.popleft()
        if not 1 <= face <= sides:
            if self.committed:
                return None
            raise Invalid(f"A d{sides} ({purpose}) cannot show {face}")
        if hidden:
            # The declaration lists this face, so it becomes secret too. No open die has been
            # drawn yet: nothing is drawn for a referee who still has faces to use.
            self.audience = REFEREE_ONLY
        return self._entered.add(sides, face, purpose, hidden)

    def _draw(self, sides: int, purpose: str, hidden: bool) -> int:
        self.committed = True
        secret = hidden or self.audience is not None
        drawn = self._drawn_hidden if secret else self._drawn_open
        index = len(drawn.faces)
        face = self._source.draw(secret, self._seat.id, self._declaration.id, index, sides)
        return drawn.add(sides, face, purpose, hidden)

    def _record(self, kind: type[Thrown], dice: _Handful) -> Thrown:
        return kind(
            actor=self._seat.id,
            id=self._declaration.id,
            sides=tuple(dice.sides),
            faces=tuple(dice.faces),
            purposes=tuple(dice.purposes),
            rule=DICE,
            audience=REFEREE_ONLY if dice.hidden else self.audience,
        )
