"""Sentences about places and random tables."""

from rollbook.domain.mechanics.maps.areas import AreaRedrawn, AreaRemoved
from rollbook.domain.mechanics.maps.arrival import Arrived, TrapGlimpsed, TrapMet
from rollbook.domain.mechanics.maps.doors import PassageChanged
from rollbook.domain.mechanics.maps.drafting import AreaAdded, AreaKeyed, AreaStocked, PassageDrawn
from rollbook.domain.mechanics.maps.encounters import EncounterSet
from rollbook.domain.mechanics.maps.fog import (
    AreaHidden,
    AreaShown,
    Briefed,
    Exit,
    ExitsShown,
    PassageHidden,
)
from rollbook.domain.mechanics.maps.loading import MaterialLoaded
from rollbook.domain.mechanics.maps.passages import PassageRemoved
from rollbook.domain.mechanics.maps.random_tables import TableRemoved, TableRolled
from rollbook.domain.mechanics.maps.searching import Searched, Surveyed
from rollbook.domain.mechanics.maps.stocking import FeatureTurned
from rollbook.domain.mechanics.maps.uncharted import SetOut
from rollbook.domain.mechanics.maps.zones import ELSEWHERE, ZoneSet
from rollbook.domain.state import amid
from rollbook.projections.sentences.registry import aside, tells


@tells(SetOut)
def _set_out(event: SetOut) -> str:
    return f"Exploring {event.way} takes {amid(event.group)} off the map."


@tells(Arrived)
def _arrived(event: Arrived) -> str:
    by = f", by the {event.by}" if event.by else ""
    leads = f"The way leads {amid(event.group)} to {amid(event.area)}{by}."
    return f"{leads} {event.description}".strip()


@tells(AreaShown)
def _area_shown(event: AreaShown) -> str:
    description = "" if event.entered else event.area.description
    return f"The map now shows {amid(event.area)}. {description}".strip()


def _exit(seen: Exit) -> str:
    plain = seen.state == "open" or seen.state in seen.label
    return seen.label + aside("no way back" if seen.no_way_back else None if plain else seen.state)


@tells(ExitsShown)
def _exits_shown(event: ExitsShown) -> str:
    exits = ", ".join(map(_exit, event.exits))
    return f"{'Hidden in' if event.were_secret else 'Ways from'} {amid(event.area)}: {exits}."


@tells(AreaHidden)
def _area_hidden(event: AreaHidden) -> str:
    return f"The players' map no longer shows {amid(event.area)}."


@tells(PassageHidden)
def _passage_hidden(event: PassageHidden) -> str:
    return f"The players' map no longer shows the {event.passage.name}."


@tells(Briefed)
def _briefed(event: Briefed) -> str:
    return event.text


@tells(PassageChanged)
def _passage_changed(event: PassageChanged) -> str:
    name = event.passage.name
    if event.by:
        gets = "gets" if event.state == "open" else "cannot get"
        return f"{event.by.name} {gets} the {name} open."
    ways = {"open": f"The way is open through the {name}.", "climb": f"The {name} must be climbed."}
    return ways.get(event.state, f"The party finds the {name} {event.state}.")


@tells(TrapMet)
def _trap_met(event: TrapMet) -> str:
    if event.sprung:
        return f"A trap is sprung ({event.place.name})!"
    return f"There is a trap ({event.place.name}), which the party can now avoid."


@tells(TrapGlimpsed)
def _trap_glimpsed(event: TrapGlimpsed) -> str:
    return f"There is a trap beyond the {event.passage.name}, which the party can now avoid."


@tells(Searched)
def _searched(event: Searched) -> str:
    where = f" {amid(event.area)}" if event.area else ""
    outcome = {None: "", True: ", and finds something", False: ", and finds nothing so far"}
    return f"{event.character.name} searches{where}{outcome[event.found]}."


@tells(Surveyed)
def _surveyed(event: Surveyed) -> str:
    return f"The land around {amid(event.area)} is surveyed by {amid(event.group)}."


@tells(FeatureTurned)
def _feature_turned(event: FeatureTurned) -> str:
    return f"{event.area.name}. {event.text}"


@tells(TableRolled)
def _table_rolled(event: TableRolled) -> str:
    return f"{event.table}, {event.total}: {event.text} ({'; '.join(event.working)})"


@tells(EncounterSet)
def _encounter_set(event: EncounterSet) -> str:
    if event.encounter is None:
        return f"No encounter is in store for {amid(event.group)}."
    when = "An encounter" if event.encounter.due else "The next encounter"
    return f"{when} for {amid(event.group)}: {event.encounter.text}"


@tells(MaterialLoaded)
def _material_loaded(event: MaterialLoaded) -> str:
    counts = {"area": event.areas, "passage": event.passages, "table": event.tables}
    parts = [f"{len(all):,} {what}{'s' * (len(all) > 1)}" for what, all in counts.items() if all]
    return f"The referee loads {event.name}: {', '.join(parts)}."


@tells(AreaAdded)
def _area_added(event: AreaAdded) -> str:
    return f"The referee prepares {event.area.name}."


@tells(AreaRedrawn)
def _area_redrawn(event: AreaRedrawn) -> str:
    return f"The referee redraws {event.area.name}. {event.description}".strip()


@tells(AreaKeyed)
def _area_keyed(event: AreaKeyed) -> str:
    return f"The referee changes the key to {amid(event.area)}."


@tells(AreaStocked)
def _area_stocked(event: AreaStocked) -> str:
    stock = {"foes": event.foes, "treasure": event.treasure, "features": event.features}
    changed = " and ".join(what for what, placed in stock.items() if placed is not None)
    return f"The key to {amid(event.area)} is brought up to date: {changed}."


@tells(AreaRemoved)
def _area_removed(event: AreaRemoved) -> str:
    return f"The referee removes {event.area.name}."


@tells(PassageDrawn)
def _passage_drawn(event: PassageDrawn) -> str:
    ends = " to ".join(area.name for area, _ in event.labels)
    return f"The referee draws the {event.passage.name}{aside(ends)}."


@tells(PassageRemoved)
def _passage_removed(event: PassageRemoved) -> str:
    return f"The referee removes the {event.passage.name}."


@tells(ZoneSet)
def _zone_set(event: ZoneSet) -> str:
    where = (
        "Where no zone has a table" if event.zone.id == ELSEWHERE.id else f"In {event.zone.name}"
    )
    return f"{where}, encounters come from {event.table or 'the referee'}."


@tells(TableRemoved)
def _table_removed(event: TableRemoved) -> str:
    return f"The referee puts away {event.name}."
