"""Tracks: numbers that house rules, or the referee, keep for a character, a party or the table."""

from typing import Literal

from rollbook.domain.state.basics import Count, Name, Value

TrackHolder = Literal["character", "party", "table"]
Tracks = dict[str, Count]
"""One holder's numbers, by the keys of their tracks."""


class StartedTrack(Value, frozen=True):
    """A track that the referee started at the table. It outlasts any file of house rules."""

    name: Name
    on: TrackHolder
    start: Count
    max: Count
    players_mark: bool = False
