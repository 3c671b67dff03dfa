"""Events that say whom they harmed, so that the referee can turn a hit into a miss."""

from rollbook.domain.kernel.events import Event
from rollbook.domain.state import Ref


class HarmDone(Event, frozen=True):
    """The base of the event with which a harm model records a blow."""

    @property
    def victim(self) -> Ref:
        raise NotImplementedError
