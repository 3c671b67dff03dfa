"""Starting, changing and ending tracks by hand, and those that move as turns begin."""

from collections.abc import Iterator
from functools import partial

from msgspec import UNSET
from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.content.procedures import COINS, MOST_TRACKS, Track, title_of
from rollbook.domain.core.lookup import (
    acting_character,
    acting_group,
    characters_of,
    groups_of,
    no_such,
)
from rollbook.domain.core.table.track_places import THE_TABLE, track_path, tracks_of
from rollbook.domain.errors import Forbidden, Invalid, Refused
from rollbook.domain.kernel.changes import Change, Changes, value_at
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.mechanics.procedures.effects import Scope, add_to_track, move_track, places_in
from rollbook.domain.mechanics.procedures.tracks import TRACK, TracksFitted, audience_of
from rollbook.domain.state import MOST, REFEREE_ONLY, Audience, Group, Path, Seat, State
from rollbook.domain.state.tracks import StartedTrack, TrackHolder

_WHOSE = {"character": "each character", "party": "the party", "table": "the table"}


class StartTrack(Command):
    """Keep a number for each character, the party or the table, such as stress or a clock."""

    name: Title
    max: int = Field(6, ge=1, le=MOST, title="Maximum")
    start: int = Field(0, ge=0, le=MOST, title="Starts at")
    on: TrackHolder = Field("character", title="Kept for")
    secret: bool = Field(False, description="Seen only by you")
    players_mark: bool = Field(False, title="Players can change it")

    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY if self.secret else None


class _OnATrack(Command):
    track: Id

    def audience(self, state: State, seat: Seat) -> Audience:
        track = _named(state, self.track)
        return audience_of(track) if track else None


class ChangeTrack(_OnATrack):
    """Add to a track, or take from it."""

    add: int = Field(1, ge=-MOST, le=MOST, description="A negative number takes away")
    character: Id | None = None
    group: Id | None = None


class EndTrack(_OnATrack):
    """Stop keeping a track that you started, and forget its numbers."""


class TrackStarted(Event, tag="track_started", frozen=True):
    """The referee starts a track."""

    key: str
    track: StartedTrack

    def reduce(self, state: State) -> Changes:
        path = _started(self)
        if value_at(state, path) is UNSET:
            yield Change(path, {self.key: self.track})
        else:
            yield Change((*path, self.key), self.track)

    def sentence(self) -> str:
        kind, track = "track" if self.public else "secret track", self.track
        span = f"It starts at {track.start:,}, of {track.max:,}."
        return f"The referee starts a {kind} for {_WHOSE[track.on]}: {track.name}. {span}"


class TrackEnded(Event, tag="track_ended", frozen=True):
    """The referee ends a track."""

    key: str
    name: str

    def reduce(self, state: State) -> Changes:
        yield Change((*_started(self), self.key), UNSET)

    def sentence(self) -> str:
        return f"The referee ends the track {self.name}."


def _started(event: Event) -> Path:
    return ("table", "started_tracks" if event.public else "started_secret_tracks")


def _named(state: State, wanted: str) -> Track | None:
    tracks = tracks_of(state)
    labelled = (each for each in tracks.values() if plain(title_of(each)) == plain(wanted))
    return tracks.get(key_for(wanted)) or next(labelled, None)


def _find(play: Play, wanted: str) -> Track:
    track = _named(play.state, wanted)
    if track is None or (track.secret and not play.seat.referee):
        raise no_such("track", wanted)
    return track


def _is_started(state: State, track: Track) -> bool:
    return key_for(track.name) not in map(key_for, content_of(state).tracks)


@decides(
    "start_track",
    StartTrack,
    TRACK,
    title="Start a track",
    referee_only=True,
    offers=lambda state, seat: [Offer(needs=("on",))],
)
def start_track(play: Play, command: StartTrack) -> None:
    if not plain(command.name) or plain(command.name) == COINS or _named(play.state, command.name):
        raise Invalid("That name is taken: choose another", arguments=["name"])
    if command.start > command.max:
        raise Invalid("It cannot start above its maximum", arguments=["start"])
    if command.secret and command.players_mark:
        raise Invalid("Players cannot change a track that is secret", arguments=["players_mark"])
    if len(tracks_of(play.state)) >= MOST_TRACKS:
        raise Refused(TRACK, f"A table keeps at most {MOST_TRACKS} tracks")
    key = key_for(command.name)
    track = StartedTrack(command.name, command.on, command.start, command.max, command.players_mark)
    _forget(play, key)  # A file that has gone may have left numbers under this name.
    play.emit(TrackStarted(key, track, rule=TRACK, audience=play.audience))


def _end_offers(state: State, seat: Seat) -> Iterator[Offer]:
    tracks = tracks_of(state).items()
    yield Offer(choices={"track": {k: title_of(t) for k, t in tracks if _is_started(state, t)}})


@decides("end_track", EndTrack, TRACK, title="End a track", referee_only=True, offers=_end_offers)
def end_track(play: Play, command: EndTrack) -> None:
    track = _find(play, command.track)
    if not _is_started(play.state, track):
        raise Refused(TRACK, f"{title_of(track)} is in the house rules, so take it out of them")
    _forget(play, key_for(track.name))
    play.emit(TrackEnded(key_for(track.name), track.name, rule=TRACK, audience=play.audience))


def _forget(play: Play, key: str) -> None:
    state = play.state
    holders = (THE_TABLE.id, *state.dungeon.groups, *state.characters)
    for secret in (False, True):
        paths = {id: track_path(state, id, key, secret=secret) for id in holders}
        gone = tuple((id, key, None) for id in holders if value_at(state, paths[id]) is not UNSET)
        if gone:
            play.emit(TracksFitted(gone, rule=TRACK, audience=REFEREE_ONLY if secret else None))


def _change_offers(state: State, seat: Seat) -> Iterator[Offer]:
    for key, track in tracks_of(state).items():
        if not (seat.referee or track.players_mark):
            continue
        offer = Offer(f"Change {title_of(track)}", needs=("add",), main=not seat.referee)
        if track.on == "character":
            for each in characters_of(state, seat):
                yield replace(offer, args={"track": key, "character": each.id, "group": None})
            continue
        groups = groups_of(state, seat)
        for group in groups:
            args = {"track": key, "character": None, "group": group.id}
            yield replace(offer, args=args, whose=group.name if len(groups) > 1 else None)


@decides(
    "change_track",
    ChangeTrack,
    TRACK,
    title="Change a track",
    rolls=True,
    offers=_change_offers,
    section="character",
    main=True,
)
def change_track(play: Play, command: ChangeTrack) -> None:
    track = _find(play, command.track)
    if not (play.seat.referee or track.players_mark):
        raise Forbidden(f"Only the referee changes {title_of(track)} by hand")
    if track.on == "character":
        character = acting_character(play, command.character)
        if character.dead:
            raise Refused(TRACK, f"{character.name} is dead")
        scope = Scope(TRACK, title_of(track), character.group, character.id)
    else:
        scope = Scope(TRACK, title_of(track), acting_group(play, command.group).id)
    [place] = places_in(play.state, track, scope)
    play.meanwhile(lambda: move_track(play, place, command.add, scope))


def as_a_turn_begins(play: Play, group: Group, kind: str) -> None:
    for track in content_of(play.state).tracks.values():
        if change := {str(each): change for each, change in track.each.items()}.get(kind):
            scope = Scope(TRACK, title_of(track), group.id)
            for place in places_in(play.state, track, scope):
                play.meanwhile(partial(add_to_track, play, place, change, scope))
