"""Chooses the reader for a file by what is in it, and a little by its name."""

import re
from pathlib import PureWindowsPath

from rollbook.domain.errors import Invalid
from rollbook.server.importers.documents import read_json, read_toml
from rollbook.server.importers.dungeons.room_keys import is_room_key, read_room_key
from rollbook.server.importers.monsters.bestiaries import stat_lines_in
from rollbook.server.importers.monsters.entries import find_entries
from rollbook.server.importers.monsters.stat_blocks import bestiary_of, is_bestiary
from rollbook.server.importers.result import Reading
from rollbook.server.importers.tables.assembly import read_tables
from rollbook.server.importers.tables.delimited import separated_cells
from rollbook.server.importers.tables.grids import drafts_in
from rollbook.server.importers.tables.pasted import unnumbered_drafts
from rollbook.server.importers.tables.respelling import with_plain_rolls
from rollbook.server.importers.tables.sections import in_sections
from rollbook.server.importers.tables.workbooks import read_workbook
from rollbook.server.importers.text.decoding import UNUSUAL, decode
from rollbook.server.importers.text.markup import Line, lines_of, plain, tidy, without_html
from rollbook.server.importers.uploads import Kind

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NO_TEXT = {
    b"%PDF": "a PDF. Copy the table or the room key from it, and paste that",
    b"{\\rtf": "rich text. Copy the text from it, and paste that",
    b"\x89PNG": "a picture. For a generated map, export its JSON",
    b"\xff\xd8\xff": "a picture. For a generated map, export its JSON",
}
_FENCE = re.compile(r"(?m)^```\w{0,20} *$")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*"')
_TOML_HEADING = re.compile(r"""(?m)^[ \t]*\[\[? *[a-z_]+(?:\.[^\]\n]{1,100})? *\]\]? *(?:#.*)?$""")
_TOML_PAIR = re.compile(r"""(?m)^[ \t]*[\w"' .-]{1,100}= *(?:["'\[{\d]|true|false)""")
_PAGE = re.compile(r"\s*<(?:!doctype|html|meta|body|table|ol|ul|div|p|h[1-6])\b", re.IGNORECASE)


def read(
    content: bytes | str, filename: str = "", kind: Kind | None = None, encoding: str | None = None
) -> Reading:
    """Read a file or a pasted text with the reader that suits it.

    `kind` settles what a text is, where it could be a table, a room key or monsters.
    """
    path = PureWindowsPath(plain(filename))
    name, suffix = path.stem.replace("_", " "), path.suffix.lower()
    if isinstance(content, str):
        return _read_decoded(content, name, suffix, kind)
    if content.startswith(_WORKBOOKS):
        return read_workbook(content, name)
    for start, what in _NO_TEXT.items():
        if content.startswith(start):
            raise Invalid(f"That is {what}")
    text, taken = decode(content, encoding)
    reading = _read_decoded(text, name, suffix, kind)
    reading.encoding = taken
    if not encoding and taken in UNUSUAL:
        advice = "If letters look wrong, name its encoding, or save it as UTF-8"
        reading.warnings.insert(0, f"The file is not Unicode, and was read as {taken}. {advice}")
    return reading


def _read_decoded(content: str, name: str, suffix: str, kind: Kind | None) -> Reading:
    text = _FENCE.sub("", tidy(content))
    if not text.strip():
        raise Invalid("There is nothing in that to read")
    if suffix == ".json" or (_JSON.match(text) and suffix not in (".csv", ".tsv")):
        return read_json(text, name)
    if suffix == ".toml" or (_TOML_HEADING.search(text) and _TOML_PAIR.search(text)):
        return read_toml(text, name)
    # A spreadsheet may save a million rows of nothing but separators.
    lines = lines_of(without_html(text) if _PAGE.match(text) else _without_empty_end(text))
    return _read_text(lines, name, kind, separated=suffix in (".csv", ".tsv"))


def _read_text(lines: list[Line], name: str, kind: Kind | None, *, separated: bool) -> Reading:
    if kind == "dungeon" or (not kind and not separated and is_room_key(lines)):
        return read_room_key(lines, name)
    warnings: list[str] = []
    rows = [] if kind == "table" else stat_lines_in(lines, separated=separated)
    if monsters := bestiary_of(rows, find_entries(rows), name):
        return monsters
    entries = [] if kind == "table" else find_entries(lines)
    if is_bestiary(lines, entries) and (monsters := bestiary_of(lines, entries, name)):
        return monsters
    if kind == "monsters":
        drafts = []
    elif separated and (grid := separated_cells(with_plain_rolls(lines), from_csv=True)):
        drafts = drafts_in(grid, warnings)
    else:
        drafts = in_sections(lines, warnings)
    rolled = any(separated or draft.dice or draft.entries[0].roll for draft in drafts)
    if not rolled and (monsters := bestiary_of(lines, entries, name)):
        return monsters
    if kind == "monsters":
        raise Invalid("Found no stat line. One looks like this: Orc: AC 6, HD 1, #AT 1, D 1d6")
    if not drafts:
        warnings = []
        drafts = unnumbered_drafts(lines, warnings, bulleted=False)
    return read_tables(drafts, name, "CSV" if separated else "Text", warnings)


def _without_empty_end(text: str) -> str:
    end = text.find("\n", len(text.rstrip(",;\t\n ")))
    return text if end < 0 else text[:end]
