"""Places, and the referee's prepared material."""

from typing import Any

from rollbook.domain.kernel.moves import Move
from rollbook.domain.mechanics.maps import (
    areas,
    doors,
    loading,
    passages,
    random_tables,
    revealing,
    searching,
    stocking,
    travel,
    waiting,
    zones,
)

MOVES: tuple[Move[Any], ...] = (
    travel.go,
    travel.climb,
    doors.force,
    doors.pick_lock,
    doors.open_door,
    searching.search,
    searching.survey,
    travel.explore,
    loading.load_starter,
    loading.load_material,
    travel.place_party,
    random_tables.roll_table,
    random_tables.remove_table,
    zones.set_encounters,
    areas.add_area,
    areas.edit_area,
    areas.remove_area,
    passages.add_passage,
    passages.edit_passage,
    passages.remove_passage,
    revealing.reveal,
    revealing.hide,
    waiting.bring_on,
    stocking.place_foes,
    stocking.place_treasure,
    stocking.add_switch,
    stocking.add_countdown,
    stocking.turn_feature,
    stocking.clear_area,
)
