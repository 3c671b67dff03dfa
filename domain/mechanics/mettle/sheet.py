"""Boxes of mettle and marks of grit, on a sheet."""

from rollbook.domain.kernel.sheets import Section, SheetLine, at, listed
from rollbook.domain.mechanics.mettle.boxes import BOXES, METTLE, boxes, stopped_at
from rollbook.domain.mechanics.mettle.mending import GRIT
from rollbook.domain.state import Character, State


def sections(state: State, character: Character) -> list[Section]:
    def track(place: str, count: int) -> SheetLine:
        hurts = [
            listed(each.kind, each.arm and f"{each.arm} arm")
            for each in character.injuries
            if each.location == place
        ]
        armour = stopped_at(state, character, place) if place not in ("floating", "grit") else 0
        marked, note = character.marked.get(place, 0), listed(armour and f"armour {armour}", *hurts)
        return SheetLine(
            place.capitalize(),
            f"{marked} of {count}",
            note,
            at(character, "marked", place),
            BOXES,
            count,
            marked,
        )

    mettle = boxes(character).items() if character.harm_model == METTLE else ()
    marks = [SheetLine(mark, path=at(character, "grit"), rule=GRIT) for mark in character.grit]
    tracks = [track(place, count) for place, count in mettle if count]
    return [Section("Mettle", "tracks", tracks), Section("Marks of grit", "list", marks)]
