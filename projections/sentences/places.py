"""Sentences about places."""

from rollbook.domain.maps.areas import AreaAdded, AreaExplored, Arrived, SetOut
from rollbook.projections.sentences.registry import tells


@tells(AreaAdded)
def _area_added(event: AreaAdded) -> str:
    return f"The referee prepares {event.area.name}."


@tells(SetOut)
def _set_out(event: SetOut) -> str:
    return f"{event.group.name} explores {event.way}."


@tells(Arrived)
def _arrived(event: Arrived) -> str:
    return f"{event.group.name} comes to {event.area.name}."


@tells(AreaExplored)
def _area_explored(event: AreaExplored) -> str:
    return f"{event.area.name} is new to them. {event.description}".strip()
