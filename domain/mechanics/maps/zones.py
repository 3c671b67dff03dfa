"""Zones, and the table that each one's encounters come from."""

from collections.abc import Iterator

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.names import key_for
from rollbook.domain.core.lookup import find
from rollbook.domain.kernel.changes import Changes, put
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Id, Offer, Title, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.mechanics.maps.commands import Preparation
from rollbook.domain.mechanics.maps.lookup import area_of
from rollbook.domain.state import REFEREE_ONLY, Group, Seat, State
from rollbook.domain.state.dungeon import RandomTable, Zone

ELSEWHERE = Zone(id="elsewhere", name="Elsewhere")
"""Stands for every place whose own zone has no table, and for a game with no map."""


class SetEncounters(Preparation):
    """Choose the table that setbacks and percepts roll on."""

    table: Id | None = Field(None, description="Left out, you are asked each time")
    zone: Title | None = Field(None, description="Left out, wherever no zone has a table")


class ZoneSet(Event, tag="zone_set", frozen=True):
    """Which table a zone's encounters come from."""

    zone: Zone
    table: str | None = None
    """The name of its encounter table."""

    def reduce(self, state: State) -> Changes:
        yield put(self.zone)

    def sentence(self) -> str:
        where = (
            "Where no zone has a table" if self.zone.id == ELSEWHERE.id else f"In {self.zone.name}"
        )
        return f"{where}, encounters come from {self.table or 'the referee'}."


def zone_called(play: Play, name: str) -> Zone:
    """The zone of this name, which is created if it is new."""
    zones = play.state.dungeon.zones
    named = (zone for zone in zones.values() if zone.called(name))
    if zone := zones.get(name) or next(named, None) or zones.get(key_for(name)):
        return zone
    zone = Zone(id=key_for(name), name=name)
    play.emit(ZoneSet(zone, rule=TABLE, audience=REFEREE_ONLY))
    return zone


def encounter_table(state: State, group: Group) -> RandomTable | None:
    here, dungeon = area_of(state, group), state.dungeon
    # A party that takes a haven turn at the dungeon's door has gone to town, whatever the map says.
    indoors = here is not None and here.kind in ("room", "corridor")
    if indoors and group.turn and group.turn.kind in ("haven", "wilderness"):
        return None
    for id in (here and here.zone, ELSEWHERE.id):
        zone = dungeon.zones.get(id or "")
        if zone and zone.encounters in dungeon.tables:
            return dungeon.tables[zone.encounters]
    return None


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    if tables := choices(state.dungeon.tables.values()):
        yield Offer(choices={"table": tables, "zone": choices(state.dungeon.zones.values())})


@decides("set_encounters", SetEncounters, TABLE, referee_only=True, offers=_offers)
def set_encounters(play: Play, command: SetEncounters) -> None:
    table = find(play.state.dungeon.tables, "table", command.table) if command.table else None
    assign(play, zone_called(play, command.zone) if command.zone else ELSEWHERE, table)


def assign(play: Play, zone: Zone, table: RandomTable | None) -> None:
    id, name = (table.id, table.name) if table else (None, None)
    play.emit(ZoneSet(replace(zone, encounters=id), name, rule=TABLE, audience=REFEREE_ONLY))
