"""Tracks: their numbers, which are kept within bounds and in step with the house rules."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from rollbook.domain.content.procedures import Track
from rollbook.domain.core.lookup import members
from rollbook.domain.core.table.track_places import THE_TABLE, Place, track_path, tracks_of
from rollbook.domain.kernel.changes import Change, Changes, apply, value_at
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import MOST, REFEREE_ONLY, Audience, Path, Ref, State

RULEBOOK = Rulebook()
TRACK = RULEBOOK.glue(
    "house.track",
    "Tracks",
    "A track is a number between 0 and its maximum, kept for each character, for the party or for "
    "the table. House rules, or the referee, start it. It fills when a move takes it to its "
    "maximum from below. Those who split from a party take its number with them, and on joining "
    "another they take that one's.",
    phrases={"cause": "a full track"},
)


class TrackChanged(Event, tag="track_changed", frozen=True, kw_only=True):
    """The number on a track changes."""

    holder: Ref
    key: str
    title: str
    was: int
    value: int
    most: int | None = None

    def reduce(self, state: State) -> Changes:
        path = track_path(state, self.holder.id, self.key, secret=not self.public)
        return _putting(state, path, self.value)

    def sentence(self) -> str:
        of = f", of {self.most:,}" if self.most else ""
        if self.was == self.value:
            return f"{self.title} stays at {self.value:,}{of}."
        return f"{self.title} goes from {self.was:,} to {self.value:,}{of}."


class TracksFitted(Event, tag="tracks_fitted", frozen=True):
    """Tracks are brought into line with changed house rules."""

    values: tuple[tuple[str, str, int | None], ...]
    """Each holder's id and track's key, with its number, or None where it is taken away."""

    def reduce(self, state: State) -> Changes:
        for holder, key, value in self.values:
            path = track_path(state, holder, key, secret=not self.public)
            for change in _putting(state, path, UNSET if value is None else value):
                state = apply(state, change)
                yield change

    def sentence(self) -> str:
        return "The tracks are brought into line with the house rules."

    def is_detail(self) -> bool:
        return True


def _putting(state: State, path: Path, value: Any) -> Iterator[Change]:
    """The change that sets a number, with any maps that lead to it."""
    while value is not UNSET and value_at(state, path[:-1]) is UNSET:
        path, value = path[:-1], {path[-1]: value}
    yield Change(path, value)


def audience_of(track: Track) -> Audience:
    return REFEREE_ONLY if track.secret else None


def set_track(play: Play, place: Place, value: int, rule: str) -> None:
    """Set a number, as near as its bounds allow. Nothing comes of its being full."""
    track = place.track
    play.emit(
        TrackChanged(
            holder=place.holder,
            key=place.key,
            title=place.title,
            was=place.value(play.state),
            value=max(0, min(track.max, value)),
            most=track.max if track.max < MOST else None,
            rule=rule,
            audience=audience_of(track),
        )
    )


def places_of(state: State, track: Track) -> list[Place]:
    """Every number that a track has now."""
    if track.on == "table":
        return [Place(track, THE_TABLE)]
    holders = state.living if track.on == "character" else state.dungeon.groups
    return [Place(track, each.ref) for each in holders.values()]


def fit_tracks(play: Play, before: State) -> None:
    """Give every holder a number that fits each track, after a newcomer or another file."""
    state = play.state
    values: dict[bool, list[tuple[str, str, int | None]]] = {False: [], True: []}
    for key, track in tracks_of(state).items():
        for place in places_of(state, track):
            id, stored = place.holder.id, place.stored(state)
            if stored is not None:
                if stored > track.max:
                    values[track.secret].append((id, key, track.max))
                continue
            # A track that has been made secret, or made known, takes its number along.
            moved = value_at(state, track_path(state, id, key, secret=not track.secret))
            if moved is not UNSET:
                values[not track.secret].append((id, key, None))
            first = _first_value(before, state, place) if moved is UNSET else moved
            values[track.secret].append((id, key, min(track.max, first)))
    for secret, some in values.items():
        if some:
            audience = REFEREE_ONLY if secret else None
            play.emit(TracksFitted(tuple(some), rule=TRACK, audience=audience))


def _first_value(before: State, state: State, place: Place) -> int:
    """A track's start, or for a group that has just split off, that of the group that it left."""
    if place.track.on == "party" and place.holder.id not in before.dungeon.groups:
        for member in members(state, place.holder.id):
            if was := before.characters.get(member.id):
                return Place(place.track, before.dungeon.groups[was.group].ref).value(before)
    return place.track.start
