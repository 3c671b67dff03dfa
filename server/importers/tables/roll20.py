"""Reads the chat commands that Roll20's TableExport script writes."""

import re

from rollbook.domain.errors import Invalid
from rollbook.server.importers.tables.assembly import Draft, DraftRow
from rollbook.server.importers.tables.rolls import RollRange
from rollbook.server.importers.text.markup import Line, plain

_ITEM = "!import-table-item"
_ESCAPE = re.compile(r"<%%(\d{2,3})%%>")


def is_table_export(lines: list[Line]) -> bool:
    return any(line.text.startswith(_ITEM) for line in lines)


def exported_drafts(lines: list[Line]) -> list[Draft]:
    """A table for each name, in which a row has as many faces as its weight."""
    drafts: dict[str, Draft] = {}
    reach: dict[str, int] = {}
    for number, text in lines:
        if not text.startswith(_ITEM):
            continue
        found = re.fullmatch(
            rf"{_ITEM} --(\S+) --(.*?)(?: --([1-9]\d{{0,3}})?(?: --.*)?)?\s*", text
        )
        if not found:
            raise Invalid(f"Line {number}: a row of Roll20's TableExport needs a table and a text")
        name, result = found[1], _ESCAPE.sub(lambda code: chr(int(code[1])), found[2])
        low = reach.get(name, 0) + 1
        reach[name] = low + int(found[3] or 1) - 1
        row = DraftRow(f"Line {number}", RollRange(low, reach[name]), plain(result))
        drafts.setdefault(name, Draft(name=plain(name.replace("-", " ")))).entries.append(row)
    return list(drafts.values())
