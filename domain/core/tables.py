"""Making a table."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from rollbook.domain.errors import Invalid, explain
from rollbook.domain.kernel.changes import Change, Changes, put
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.state import FIRST_GROUP, Group, State, Table


class TableCreated(Event, tag="table_created", frozen=True):
    table: str
    name: str
    preset: str
    options: dict[str, str]


def create_table(table: str, name: str, preset: Preset, options: Mapping[str, Any]) -> TableCreated:
    try:
        chosen = preset.options.model_validate(options)
    except ValidationError as error:
        faults = explain(error, list(preset.options.model_fields))
        raise Invalid(f"Bad table options. {faults}") from None
    return TableCreated(table, name, preset.name, chosen.model_dump(), rule=TABLE)


@reduces(TableCreated)
def _table_created(event: TableCreated, state: State) -> Changes:
    table = Table(event.table, event.table, event.name, event.preset, event.options)
    yield Change(("table",), table)
    yield put(Group(id=FIRST_GROUP, name="The party"))
