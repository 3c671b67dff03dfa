"""Chooses the reader for a file by what is in it, and a little by its name."""

import re
from itertools import pairwise
from pathlib import PureWindowsPath

from rollbook.domain.errors import Invalid
from rollbook.server.readers.apart import Kind
from rollbook.server.readers.cells import NO_TITLE, Cells
from rollbook.server.readers.code_pages import decode
from rollbook.server.readers.delimited import markdown_cells, separated_cells
from rollbook.server.readers.documents import read_json, read_toml
from rollbook.server.readers.grids import drafts_in
from rollbook.server.readers.monsters import read_monsters
from rollbook.server.readers.pasted import numbered_drafts, unnumbered_drafts
from rollbook.server.readers.reading import Reading
from rollbook.server.readers.respelling import respelt
from rollbook.server.readers.rolls import split_dice
from rollbook.server.readers.room_keys import is_room_key, read_room_key
from rollbook.server.readers.tables import Draft, read_tables
from rollbook.server.readers.text import (
    Line,
    lines_of,
    plain,
    tidy,
    without_html,
    without_markdown,
)
from rollbook.server.readers.workbooks import read_workbook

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
_HEADING = re.compile(r" {0,3}#{1,6} +(?![ |])(.*)")


def read(content: bytes | str, filename: str = "", kind: Kind | None = None) -> Reading:
    """`kind` settles what a text is, where it could be a table, a room key or monsters."""
    path = PureWindowsPath(plain(filename))
    name, suffix = path.stem.replace("_", " "), path.suffix.lower()
    if isinstance(content, str):
        return _read_decoded(content, name, suffix, kind)
    if content.startswith(_WORKBOOKS):
        return read_workbook(content, name)
    for start, what in _NO_TEXT.items():
        if content.startswith(start):
            raise Invalid(f"That is {what}")
    text, warnings = decode(content)
    reading = _read_decoded(text, name, suffix, kind)
    reading.warnings[:0] = warnings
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
    if kind == "monsters":
        drafts = []
    elif separated and (grid := separated_cells(respelt(lines), surely=True)):
        drafts = drafts_in(grid, warnings)
    else:
        drafts = _in_sections(lines, warnings)
    rolled = any(separated or draft.dice or draft.entries[0].roll for draft in drafts)
    if not rolled and kind != "table" and (monsters := read_monsters(lines)):
        return monsters
    if kind == "monsters":
        raise Invalid("Found no stat line. One looks like this: Orc: AC 6, HD 1, #AT 1, D 1d6")
    if not drafts:
        warnings = []
        drafts = unnumbered_drafts(lines, warnings, bulleted=False)
    return read_tables(drafts, name, "CSV" if separated else "Text", warnings)


def _in_sections(lines: list[Line], warnings: list[str]) -> list[Draft]:
    """Each heading of a Markdown page may have a table of another style under it."""
    cuts = [at for at, line in enumerate(lines) if at and _HEADING.match(line.text)]
    drafts: list[Draft] = []
    for start, end in pairwise([0, *cuts, len(lines)]):
        section = respelt(lines[start:end])
        heading = _HEADING.match(section[0].text)
        found = _drafts(section, warnings)
        if not found and (heading or cuts):
            found = unnumbered_drafts(section, warnings, bulleted=True)
        if found and heading and not NO_TITLE.search(heading[1].rstrip(".")):
            found[0].name = split_dice(plain(without_markdown(heading[1].strip(" #"))))[1]
        if not found and sum(bool(line.text.strip()) for line in section) > bool(heading):
            warnings.append(f"Line {section[0].number}: left out a part that holds no table")
        drafts += found
    return drafts


def _drafts(lines: list[Line], warnings: list[str]) -> list[Draft]:
    if grid := markdown_cells(lines):
        return _markdown_drafts(lines, grid, warnings)
    if grid := separated_cells(lines, surely=False):
        return drafts_in(grid, warnings)
    return numbered_drafts(lines, warnings)


def _markdown_drafts(lines: list[Line], grid: list[Cells], warnings: list[str]) -> list[Draft]:
    """Rolls that begin again show where a second table starts. With no rolls, only a gap does."""
    noted: list[str] = []
    drafts = drafts_in(grid, noted, headed=True)
    ends = [at + 1 for at, (a, b) in enumerate(pairwise(lines)) if "|" in a.text and not b.text]
    parts = [markdown_cells(lines[start:end]) for start, end in pairwise([0, *ends, len(lines)])]
    grids = list(filter(None, parts))
    if len(grids) > 1 and not any(draft.entries[0].roll for draft in drafts):
        return [draft for each in grids for draft in drafts_in(each, warnings, headed=True)]
    warnings += noted
    return drafts


def _without_empty_end(text: str) -> str:
    end = text.find("\n", len(text.rstrip(",;\t\n ")))
    return text if end < 0 else text[:end]
