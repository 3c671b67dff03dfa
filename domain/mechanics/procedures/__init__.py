"""Procedures as data: the tracks, moves, tables and effects of a table's house rules."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.procedures import (
    effects,
    house_moves,
    outcomes,
    sheets,
    track_moves,
    tracks,
)

PROCEDURES = Mechanic(
    name="procedures",
    **defined_in(effects, house_moves, outcomes, track_moves, tracks),
    moves=(track_moves.change_track, track_moves.start_track, track_moves.end_track),
    house_moves=house_moves.house_moves,
    sheet=sheets.sections,
    on_turn_start=track_moves.as_a_turn_begins,
    on_move_end=tracks.fit_tracks,
)
