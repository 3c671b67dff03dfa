"""Tracks on sheets. A player's state has no secret track, and so neither has their sheet."""

from rollbook.domain.content.procedures import title_of
from rollbook.domain.core.lookup import group_of
from rollbook.domain.core.table.track_places import Place, place_for, tracks_of
from rollbook.domain.kernel.changes import pointer
from rollbook.domain.kernel.sheets import Section, SheetLine, listed
from rollbook.domain.mechanics.procedures.effects import Scope, places_in
from rollbook.domain.mechanics.procedures.tracks import TRACK
from rollbook.domain.state import MOST, Character, Group, State

MOST_BOXES = 12


def sections(state: State, character: Character) -> list[Section]:
    own, shared = [], []
    for track in tracks_of(state).values():
        place = place_for(track, group_of(state, character), character)
        if place.stored(state) is None:
            continue  # They died before it was started.
        if track.on != "character":
            shared.append(_line(state, place))
        else:
            own.append(_line(state, place, boxed=track.max <= MOST_BOXES))
    return [Section("Tracks", "tracks", own), Section("Shared tracks", "list", shared)]


def shared_lines(state: State, group: Group) -> list[SheetLine]:
    """The tracks of a group and of the table."""
    tracks = (each for each in tracks_of(state).values() if each.on != "character")
    scope = Scope(TRACK, "", group.id)
    return [_line(state, place) for each in tracks for place in places_in(state, each, scope)]


def _line(state: State, place: Place, *, boxed: bool = False) -> SheetLine:
    track, value = place.track, place.value(state)
    return SheetLine(
        title_of(track),
        f"{value:,} of {track.max:,}" if track.max < MOST else f"{value:,}",
        listed(track.secret and "secret"),
        pointer(place.path(state)),
        TRACK,
        boxes=track.max if boxed else None,
        marked=value if boxed else None,
    )
