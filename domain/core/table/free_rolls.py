"""Rolling any dice, for any reason."""

from pydantic import Field

from rollbook.domain.dice import rolling
from rollbook.domain.dice.notation import parse_repeated
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Command, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.kernel.wording import aside
from rollbook.domain.state import REFEREE_ONLY, Audience, Ref, Seat, State


class Roll(Command):
    """Roll dice."""

    dice: str = Field(examples=["1d20+3"])
    hidden: bool = Field(False, description="Seen only by you and the referee")

    def audience(self, state: State, seat: Seat) -> Audience:
        if not self.hidden:
            return None
        return REFEREE_ONLY if seat.referee else (seat.id,)


@changes_nothing
class Rolled(Event, tag="rolled", frozen=True):
    """The total of a free roll."""

    seat: Ref
    total: int
    working: str
    label: str | None = None

    def sentence(self) -> str:
        rolls = "rolls" if self.public else "secretly rolls"
        return f"{self.seat.name} {rolls} {self.working} = {self.total}{aside(self.label)}."


@decides("roll", Roll, TABLE, rolls=True, section="talk")
def roll(play: Play, command: Roll) -> None:
    times, expression = parse_repeated(command.dice, play.limits)
    seat, label, most = play.seat.ref, expression.label, play.limits.dice // times
    for _ in range(times):
        total = rolling.roll(expression, lambda sides: play.roll_die(sides, "roll"), most)
        play.emit(
            Rolled(seat, total.value, total.working, label, rule=TABLE, audience=play.audience)
        )
