"""Reads the sheets of an Excel or OpenDocument workbook."""

import re
from datetime import date, datetime
from io import BytesIO

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from rollbook.domain.errors import Invalid, TooLarge
from rollbook.server.importers.result import Reading
from rollbook.server.importers.tables.assembly import Draft, read_tables
from rollbook.server.importers.tables.cells import Cells
from rollbook.server.importers.tables.grids import drafts_in
from rollbook.server.importers.text.markup import plain

_MOST_CELLS = 2_000_000
_UNNAMED = re.compile(r"(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|blad|planilha|table) ?\d*", re.I)


def read_workbook(data: bytes, name: str) -> Reading:
    warnings: list[str] = []
    sheets = _sheets(data)
    found = {sheet: drafts_in(grid, warnings) for sheet, grid in sheets.items()}
    notes = [sheet for sheet, drafts in found.items() if _is_a_note(sheet, drafts)]
    tables: list[Draft] = []
    for sheet, drafts in found.items():
        if not drafts or (sheet in notes and len(notes) < len(found)):
            warnings.append(f"Left out the sheet {sheet}, which holds no table")
            continue
        if len(drafts) == 1 and not _UNNAMED.fullmatch(sheet):
            drafts[0].name = drafts[0].name or sheet
        tables += drafts
    return read_tables(tables, name, "Spreadsheet", warnings)


def _is_a_note(sheet: str, drafts: list[Draft]) -> bool:
    """Whether a sheet is a cover or a remark, which looks like a short table with no rolls."""
    if any(draft.entries[0].roll or draft.dice for draft in drafts):
        return False
    if re.fullmatch(r"(?i)read ?me|notes?|about|cover|credits|info|instructions", sheet):
        return True
    return not any(draft.column or len(draft.entries) > 3 for draft in drafts)


def _sheets(data: bytes) -> dict[str, list[Cells]]:
    """Read the cells of each sheet that is shown and has something on it."""
    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name)
            if sheet.height * sheet.width > _MOST_CELLS:
                raise TooLarge(f"A sheet may span at most {_MOST_CELLS:,} cells")
            if sheet.start and (rows := sheet.to_python()):
                sheets[plain(about.name)] = list(enumerate(rows, sheet.start[0] + 1))
    except CalamineError as error:
        raise Invalid(
            f"Cannot open that as a spreadsheet ({error}). If it is a document, paste its text"
        ) from None
    return {
        name: [
            Cells(
                f"{name}, row {at}" if len(sheets) > 1 else f"Row {at}", list(map(_cell_text, row))
            )
            for at, row in rows
        ]
        for name, rows in sheets.items()
    }


def _cell_text(value: object) -> str:
    match value:
        case float() if value.is_integer():
            return str(int(value))
        case datetime() | date():
            return value.isoformat()[:10]
        case _:
            return plain(str(value))
