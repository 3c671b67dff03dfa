"""Which tracks a table keeps, and where in the state their numbers lie."""

from typing import NamedTuple

from msgspec.structs import asdict

from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for
from rollbook.domain.content.procedures import Track, title_of
from rollbook.domain.kernel.changes import value_at
from rollbook.domain.state import Character, Group, Path, Ref, State

THE_TABLE = Ref("table", "the table")
_SECRETS: Path = ("table", "secret_tracks")


class Place(NamedTuple):
    """One holder's number on one track."""

    track: Track
    holder: Ref

    @property
    def key(self) -> str:
        return key_for(self.track.name)

    @property
    def title(self) -> str:
        """Such as "Mira's Stress"."""
        whose = f"{self.holder.name}'s " if self.track.on == "character" else ""
        return whose + title_of(self.track)

    def path(self, state: State) -> Path:
        return track_path(state, self.holder.id, self.key, secret=self.track.secret)

    def stored(self, state: State) -> int | None:
        found = value_at(state, self.path(state))
        return found if isinstance(found, int) else None

    def value(self, state: State) -> int:
        return self.track.start if (stored := self.stored(state)) is None else stored


def tracks_of(state: State) -> dict[str, Track]:
    """The tracks that a viewer knows of, by their keys. A file's take the place of started ones."""
    table = state.table
    started = ((table.started_tracks, False), (table.started_secret_tracks, True))
    tracks = {
        key: Track.model_construct(**asdict(each), secret=secret)
        for some, secret in started
        for key, each in (some or {}).items()
    }
    return tracks | {key_for(name): each for name, each in content_of(state).tracks.items()}


def track_path(state: State, holder: str, key: str, *, secret: bool) -> Path:
    """Secret numbers lie apart, as public events copy characters and groups whole."""
    if secret:
        return (*_SECRETS, holder, key)
    if holder == THE_TABLE.id:
        return ("table", "tracks", key)
    collection = Character.collection if holder in state.characters else Group.collection
    return (*collection, holder, "tracks", key)


def place_for(track: Track, group: Group, character: Character) -> Place:
    """The number that a track has for a character, whoever holds it."""
    holders = {"character": character.ref, "party": group.ref, "table": THE_TABLE}
    return Place(track, holders[track.on])


def place_at(state: State, path: Path) -> Place | None:
    """The track whose number is at a path, if one is."""
    secret = path[:2] == _SECRETS and len(path) == 4
    if not (secret or path[-2:-1] == ("tracks",)) or len(path) < 3 or not state.table.preset:
        return None
    id = path[-2] if secret else path[-3]
    thing = state.characters.get(id) or state.dungeon.groups.get(id)
    track = tracks_of(state).get(path[-1])
    place = track and Place(track, thing.ref if thing else THE_TABLE)
    return place if place and place.path(state) == path else None


def track_title_at(state: State, path: Path) -> str | None:
    return place.title if (place := place_at(state, path)) else None
