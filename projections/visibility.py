"""The one visibility filter: a view is the fold of only the events that its viewer may read."""

from collections.abc import Iterable

from msgspec import Struct, field

from rollbook.domain import games as games  # Registers the events that are folded here.
from rollbook.domain.kernel.changes import Changed
from rollbook.domain.kernel.events import Event, fold, reduce
from rollbook.domain.state import Audience, Role, State


class Redacted(Event, frozen=True):
    """Stands in an export for an event of which it has only the leaf. Nobody may read it."""


class Viewer(Struct, frozen=True):
    role: Role
    seat: str | None = None

    def may_read(self, event: Event) -> bool:
        if event.audience is None or self.seat in event.audience:
            return True
        return self.role == "referee" and not isinstance(event, Redacted)


REFEREE = Viewer("referee")
PUBLIC = Viewer("spectator")


class Folds(Struct):
    """Every viewer's state at one point of a log."""

    referee: State = field(default_factory=State)
    public: State = field(default_factory=State)
    seats: dict[str, State] = {}
    """Only the seats whose state a secret of their own has changed. The rest share `public`."""

    def of(self, viewer: Viewer) -> State:
        if viewer.role == "referee":
            return self.referee
        return self.seats.get(viewer.seat or "", self.public)

    def copy(self) -> "Folds":
        return Folds(self.referee, self.public, dict(self.seats))

    def apply(self, event: Event) -> "Effects":
        """Fold the event into the state of everyone who may read it."""
        if event.inert or isinstance(event, Redacted):
            return NO_EFFECTS
        effects = Effects()
        self.referee, effects.referee = reduce(self.referee, event)
        before = self.public
        if event.audience is None:
            self.public, effects.public = reduce(before, event)
        for seat in self.seats if event.audience is None else event.audience:
            state, effects.seats[seat] = reduce(self.seats.get(seat, before), event)
            if effects.seats[seat]:
                self.seats[seat] = state
        return effects

    def replay(self, events: Iterable[Event]) -> None:
        """Fold many events. It is faster than `apply`, because it reports no changes."""
        for event in [event for event in events if not event.inert]:
            if event.audience or self.seats or type(event) is Redacted:
                self.apply(event)
                continue
            self.referee = fold(self.referee, event)
            if event.audience is None:
                self.public = fold(self.public, event)


class Effects(Struct):
    """What one event changed for each viewer."""

    referee: list[Changed] = []
    public: list[Changed] = []
    seats: dict[str, list[Changed]] = {}

    def on(self, viewer: Viewer) -> list[Changed]:
        if viewer.role == "referee":
            return self.referee
        return self.seats.get(viewer.seat or "", self.public)

    def in_fold(self, fold: Audience) -> list[Changed]:
        """The changes to one fold, named as `Past.folds` names it."""
        if fold is None:
            return self.public
        return self.seats.get(fold[0], self.public) if fold else self.referee


NO_EFFECTS = Effects()
