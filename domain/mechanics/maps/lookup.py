"""Looking things up on the map. Only a search by name reads more than a corner of it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import UNSET

from rollbook.domain.core.lookup import find
from rollbook.domain.errors import NotFound
from rollbook.domain.state import Area, Group, State
from rollbook.domain.state.dungeon import Passage

LATEST = 10


def area_of(state: State, group: Group) -> Area | None:
    return state.dungeon.areas.get(group.area or "")


def groups_in(state: State, area: Area) -> list[Group]:
    return [group for group in state.dungeon.groups.values() if group.area == area.id]


def passages_of(state: State, area: Area) -> list[Passage]:
    return [state.dungeon.passages[id] for id in area.exits]


def seen_exits(state: State, area: Area) -> list[Passage]:
    """The passages that the party knows it could try from here."""
    passages = passages_of(state, area)
    return [each for each in passages if area.id in each.seen_from and each.no_way_from != area.id]


def known_end(state: State, passage: Passage, here: Area) -> Area | None:
    """Where the party knows a passage to lead."""
    return next((state.dungeon.areas[id] for id in passage.seen_from if id != here.id), None)


def true_end(state: State, passage: Passage, here: Area) -> Area | None:
    """Where a passage leads on the referee's map."""
    return state.dungeon.areas.get(
        (passage.end if passage.start == here.id else passage.start) or ""
    )


def ends(state: State, passage: Passage) -> list[Area]:
    return [state.dungeon.areas[id] for id in (passage.start, passage.end) if id]


def is_copy(place: Area | Passage) -> bool:
    """Whether this is what players hold of a place, and not the referee's own."""
    return place.notes is UNSET


def find_area(state: State, wanted: str) -> Area:
    """Find an area by id, name or number in the key. For the referee only."""
    areas = state.dungeon.areas
    return areas.get(wanted) or keyed_area(state, wanted) or find(areas, "area", wanted)


def keyed_area(state: State, key: str) -> Area | None:
    """The only area with this number, or of several dungeons' the only one on a group's level."""
    keyed = [area for area in state.dungeon.areas.values() if key and area.key == key]
    if len(keyed) > 1:
        occupied = (area_of(state, group) for group in state.dungeon.groups.values())
        levels = {area.level for area in occupied if area}
        keyed = [area for area in keyed if area.level in levels]
    return keyed[0] if len(keyed) == 1 else None


def find_exit(state: State, group: Group, wanted: str) -> tuple[Area, Passage]:
    """Find an exit by id or by its name from here. An unseen one is like none at all."""
    labels = []
    if here := area_of(state, group):
        for passage, label in labelled_exits(state, here):
            if wanted.casefold() in (passage.id, label.casefold()):
                return here, passage
            labels.append(label)
    known = f". The known ways: {', '.join(labels[:12])}" if labels else ""
    raise NotFound(f"No such way is known from here{known}")


def labelled_exits(state: State, here: Area) -> Iterator[tuple[Passage, str]]:
    """An area's exits with their labels.

    Namesakes are numbered, in an order that is the same in every view.
    """
    exits = sorted(seen_exits(state, here), key=lambda each: (here.exits[each.id], each.id))
    labels = [here.exits[each.id] for each in exits]
    for index, (passage, label) in enumerate(zip(exits, labels, strict=True)):
        yield (
            passage,
            f"{label} {index - labels.index(label) + 1}" if labels.count(label) > 1 else label,
        )


def outward(state: State, starts: Iterable[Area]) -> Iterator[Area]:
    """Areas of the referee's map, nearest first."""
    queue = list({area.id: area for area in starts}.values())
    met = {area.id for area in queue}
    for area in queue:
        yield area
        for passage in passages_of(state, area):
            if (beyond := true_end(state, passage, area)) and beyond.id not in met:
                met.add(beyond.id)
                queue.append(beyond)


def latest_areas(state: State) -> list[Area]:
    return list(islice(reversed(state.dungeon.areas.values()), LATEST))[::-1]


def areas_at_hand(state: State) -> list[Area]:
    """What the referee's forms list: the areas around the groups, and the newest."""
    occupied = filter(None, (area_of(state, group) for group in state.dungeon.groups.values()))
    near = islice(outward(state, occupied), LATEST)
    return list({area.id: area for area in (*near, *latest_areas(state))}.values())
