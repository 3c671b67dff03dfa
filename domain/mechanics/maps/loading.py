"""Loading prepared material into a table. It adds to what is there, and replaces nothing."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.names import key_for
from rollbook.domain.errors import Invalid, TooLarge
from rollbook.domain.kernel.changes import Changes, put
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.material import FoesPlan, Material, TablePlan
from rollbook.domain.material.plans import MOST_AREAS, MOST_TABLES
from rollbook.domain.material.shipped import shipped
from rollbook.domain.mechanics.maps.arrival import arrive
from rollbook.domain.mechanics.maps.commands import Preparation, settled
from rollbook.domain.mechanics.maps.drafting import draft_area, draft_passage, labels_of
from rollbook.domain.mechanics.maps.random_tables import POINTER
from rollbook.domain.mechanics.maps.zones import ELSEWHERE
from rollbook.domain.mechanics.spawning.bestiary import load_monsters
from rollbook.domain.state import REFEREE_ONLY, Area, Seat, State
from rollbook.domain.state.dungeon import Passage, RandomTable, TableRow, Zone

MOST_LOADS = 4
"""How many of the largest files a table has room for."""


class LoadMaterial(Preparation):
    """Load a dungeon, random tables or monsters. Players see none of it yet."""

    material: Material
    encounters: bool = Field(False, description="Roll its first table wherever no zone has one")


class LoadStarter(Preparation):
    """Load the starter dungeon, and put the party at its door."""


class MaterialLoaded(Event, tag="material_loaded", frozen=True):
    """The referee loads areas, passages, zones or random tables."""

    name: str
    areas: tuple[Area, ...] = ()
    passages: tuple[Passage, ...] = ()
    zones: tuple[Zone, ...] = ()
    tables: tuple[RandomTable, ...] = ()

    def reduce(self, state: State) -> Changes:
        for things in (self.tables, self.zones, self.areas, self.passages):
            yield from map(put, things)

    def sentence(self) -> str:
        counts = {"area": self.areas, "passage": self.passages, "table": self.tables}
        parts = [
            f"{len(all):,} {what}{'s' * (len(all) > 1)}" for what, all in counts.items() if all
        ]
        return f"The referee loads {self.name}: {', '.join(parts)}."


@decides("load_material", LoadMaterial, TABLE, referee_only=True, offers=lambda state, seat: [])
def load_material(play: Play, command: LoadMaterial) -> None:
    if command.encounters and not command.material.tables:
        raise Invalid(
            "Encounters need a table, and this material has none", arguments=["encounters"]
        )
    material = _with_its_monsters(play, command.material)
    if not material.areas and not material.tables:
        return
    loaded = _drafted(play, material)
    # With no areas of its own, a file's `encounters` can mean only this too.
    named = None if command.material.areas else command.material.encounters
    if command.encounters or named:
        names = [table.name.casefold() for table in command.material.tables]
        table = loaded.tables[names.index(named.casefold()) if named else 0]
        elsewhere = replace(ELSEWHERE, encounters=table.id)
        loaded = replace(loaded, zones=(*loaded.zones, elsewhere))
    play.emit(loaded)


def _with_its_monsters(play: Play, material: Material) -> Material:
    """Load the material's monsters, and have its areas name them as the bestiary now does."""
    if not material.monsters:
        return material
    names = load_monsters(play, material.name, material.monsters)

    def renamed(foes: FoesPlan) -> FoesPlan:
        return foes.model_copy(update={"monster": names.get(key_for(foes.monster), foes.monster)})

    areas = [
        area.model_copy(update={"foes": [renamed(each) for each in area.foes]})
        for area in material.areas
    ]
    return material.model_copy(update={"areas": areas})


def _starter(riches: int) -> Material:
    plans = shipped("starter")
    areas = []
    for area in plans.areas:
        hoards = [each.model_copy(update={"coins": each.coins * riches}) for each in area.treasure]
        areas.append(area.model_copy(update={"treasure": hoards}))
    return plans.model_copy(update={"areas": areas})


def _starter_offers(state: State, seat: Seat) -> Iterator[Offer]:
    if not state.dungeon.areas:
        yield Offer("Load the starter dungeon")


@decides(
    "load_starter",
    LoadStarter,
    TABLE,
    title="Load the starter dungeon",
    referee_only=True,
    offers=_starter_offers,
)
def load_starter(play: Play, command: LoadStarter) -> None:
    settled(play)
    play.emit(loaded := _drafted(play, _starter(play.preset.starter_riches)))
    [entrance] = [zone.entrance for zone in loaded.zones if zone.entrance]
    for group in play.state.dungeon.groups.values():
        if group.area is None:
            arrive(play, group, play.state.dungeon.areas[entrance])


def _drafted(play: Play, material: Material) -> MaterialLoaded:
    _require_room(play.state, material)
    tables = _tables(play, material)
    zones = _zones(play, material, tables)
    areas = _areas(play, material, zones)
    passages, exits = [], {area.id: dict[str, str]() for area in areas.values()}
    for plan in material.passages:
        start, end = areas[plan.start], areas.get(plan.end or "")
        passage = draft_passage(play.new_id("passage", REFEREE_ONLY), plan, start, end)
        passages.append(passage)
        for side, label in labels_of(passage, filter(None, (start, end)), plan.back):
            exits[side.id][passage.id] = label
    if areas:
        key = material.start or material.areas[0].id
        first = areas[key]
        areas[key] = replace(first, notes=f"{material.notes}\n{first.notes}".strip())
        zones = {
            name: replace(zone, entrance=first.id) if zone.id == first.zone else zone
            for name, zone in zones.items()
        }
    return MaterialLoaded(
        material.name,
        tuple(replace(area, exits=exits[area.id]) for area in areas.values()),
        tuple(passages),
        tuple(zones.values()),
        tuple(tables.values()),
        rule=TABLE,
        audience=REFEREE_ONLY,
    )


def _require_room(state: State, material: Material) -> None:
    for what, held, more, most in (
        ("areas", state.dungeon.areas, material.areas, MOST_LOADS * MOST_AREAS),
        ("random tables", state.dungeon.tables, material.tables, MOST_LOADS * MOST_TABLES),
    ):
        if len(held) + len(more) > most:
            raise TooLarge(f"A table holds at most {most:,} {what}; remove some first")


def _namer(taken: Iterable[str]) -> Callable[[str], str]:
    """Gives each name a number if it is in use, so that a second file does not hide the first."""
    used = {name.casefold() for name in taken}

    def unused(name: str) -> str:
        names = (name if number == 1 else f"{name[:74]} {number}" for number in count(1))
        free = next(each for each in names if each.casefold() not in used)
        used.add(free.casefold())
        return free

    return unused


def draft_table(id: str, plan: TablePlan) -> RandomTable:
    rows = tuple(TableRow(row.low, row.high, row.text, row.sign) for row in plan.rows)
    return RandomTable(id=id, name=plan.name, dice=plan.dice, rows=rows)


def _tables(play: Play, material: Material) -> dict[str, RandomTable]:
    """Load the material's tables, and give them by the material's name for each, casefolded."""
    unused = _namer(table.name for table in play.state.dungeon.tables.values())
    names = {plan.name.casefold(): unused(plan.name) for plan in material.tables}

    def repointed(text: str) -> str:
        return POINTER.sub(lambda at: f"[{names.get(at[1].strip().casefold(), at[1])}]", text)

    tables = {}
    for (key, name), plan in zip(names.items(), material.tables, strict=True):
        table = draft_table(play.new_id("table", REFEREE_ONLY), plan)
        rows = tuple(replace(row, text=repointed(row.text)) for row in table.rows)
        tables[key] = replace(table, name=name, rows=rows)
    return tables


def _zones(
    play: Play, material: Material, tables: dict[str, RandomTable]
) -> dict[str | None, Zone]:
    """Load the material's zones. Areas in no zone make up one of their own, under None."""
    unused = _namer(zone.name for zone in play.state.dungeon.zones.values())
    written: dict[str | None, str | None] = {zone.name: zone.encounters for zone in material.zones}
    if any(area.zone is None for area in material.areas):
        written[None] = None
    zones = {}
    for name, own in written.items():
        table = tables.get((own or material.encounters or "").casefold())
        zones[name] = Zone(
            id=play.new_id("zone", REFEREE_ONLY),
            name=unused(name or material.name),
            encounters=table.id if table else None,
        )
    return zones


def _areas(play: Play, material: Material, zones: dict[str | None, Zone]) -> dict[str, Area]:
    # Each level is a sheet of its own, or two files' rooms would be drawn on top of each other.
    unused = _namer({area.level for area in play.state.dungeon.areas.values()})
    levels = {
        level: unused(f"Level {level}" if level and level.isdigit() else level or material.name)
        for level in dict.fromkeys(plan.level for plan in material.areas)
    }
    return {
        plan.id: draft_area(
            play.new_id("area", REFEREE_ONLY),
            plan,
            key=plan.id,
            level=levels[plan.level],
            zone=zones[plan.zone].id,
        )
        for plan in material.areas
    }
