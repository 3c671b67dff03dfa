"""The commands that read a referee's files."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rollbook.clients.sdk.text import inert
from rollbook.clients.terminal import loading
from rollbook.clients.terminal.output import STANDARD_STREAM, AsJson, fail, print_json
from rollbook.domain.errors import Rejection

if TYPE_CHECKING:
    from rollbook.domain.material import TablePlan

Json = dict[str, Any]


class Kind(StrEnum):
    table = "table"
    dungeon = "dungeon"
    monsters = "monsters"


File = Annotated[Path, typer.Argument(metavar="FILE", help="A file, or - for standard input.")]
AsKind = Annotated[
    Kind | None, typer.Option("--as", help="What a text is, if it is taken for something else.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A text's encoding, such as cp1252, if it is misread."),
]
Pages = Annotated[
    str | None, typer.Option(metavar="RANGES", help="Which pages of a PDF to read, as in 3-9,12.")
]


def load(
    file: File,
    link: loading.SeatLink,
    kind: AsKind = None,
    encoding: Encoding = None,
    pages: Pages = None,
) -> None:
    """Load a random table, a dungeon or house rules at a table."""
    loading.load(file, link, kind.value if kind else None, encoding, pages)


def inspect(
    file: File,
    as_json: AsJson = False,
    kind: AsKind = None,
    encoding: Encoding = None,
    pages: Pages = None,
) -> None:
    """Show what Rollbook understands of a table, a dungeon, stat lines or house rules."""
    from rollbook.server.importers.uploads import MOST_BYTES, PDF_ALLOWANCE, Upload, preview

    piped = file == STANDARD_STREAM
    try:
        with sys.stdin.buffer if piped else file.open("rb") as source:
            data = source.read(PDF_ALLOWANCE * MOST_BYTES + 1)
        name = "" if piped else file.name.encode(errors="replace").decode()
        encoding = encoding and encoding.encode(errors="replace").decode()
        pages = pages and pages.encode(errors="replace").decode()
        upload = Upload(
            name, data=data, kind=kind.value if kind else None, encoding=encoding, pages=pages
        )
        reading = preview(upload)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}")
    except Rejection as error:
        fail(error.message)
    report = {"kind": reading["kind"], **_understood(reading), "warnings": reading["warnings"]}
    if "text" in reading:
        report["text"] = reading["text"]
    if as_json:
        print_json(report)
    else:
        for line in _lines(report):
            print(inert(line))
        if not (taken := reading.get("encoding", "ascii")).startswith(("ascii", "utf-8")):
            print(f"\nEncoding: {taken}. If letters look wrong, name another with --encoding")


def _understood(reading: Json) -> Json:
    from rollbook.domain.material import Material

    if reading["kind"] == "text":
        return {}
    if reading["kind"] == "house_rules":
        return {"changes": reading["changes"]}
    material = Material.model_validate(reading["material"])
    tables = [_table(table) for table in material.tables]
    if reading["kind"] == "monsters":
        monsters = [{**each["stats"], "summary": each["summary"]} for each in reading["monsters"]]
        return {"monsters": monsters} | ({"tables": tables} if tables else {})
    if reading["kind"] == "table":
        return {**tables[0], "tables": tables[1:]}
    bestiary = [monster.model_dump(mode="json") for monster in material.monsters]
    return {
        "name": material.name,
        "notes": material.notes,
        "start": material.start or material.areas[0].id,
        "encounters": material.encounters,
        "zones": [zone.model_dump() for zone in material.zones],
        "areas": [area.model_dump(mode="json") for area in material.areas],
        "passages": [passage.model_dump(mode="json") for passage in material.passages],
        "tables": tables,
    } | ({"bestiary": bestiary} if bestiary else {})


def _table(table: "TablePlan") -> Json:
    return table.model_dump(
        include={"name": True, "dice": True, "rows": {"__all__": {"low", "high", "text"}}}
    )


def _lines(report: Json) -> Iterator[str]:
    if report["kind"] == "dungeon":
        yield from _dungeon_lines(report)
    for table in [report] * (report["kind"] == "table") + report.get("tables", []):
        if table is not report:
            yield ""
        yield f"{table['name']} ({table['dice']})"
        for row in table["rows"]:
            span = row["low"] if row["low"] == row["high"] else f"{row['low']}-{row['high']}"
            yield f"{span:>7}  {row['text']}"
    for monster in report.get("monsters", ()):
        yield f"{monster['name']}: {monster['summary']}"
    for monster in report.get("bestiary", ()):
        yield f"{monster['name']}: {monster['stat_line']}"
    if "text" in report:
        yield from ("", "Kept as text:", *(f"  {line}" for line in report["text"].splitlines()))
    for section, entries in report.get("changes", {}).items():
        yield f"House rules for {section}: {', '.join(entries)}"
    if report["warnings"]:
        yield ""
    yield from (f"Warning: {warning}" for warning in report["warnings"])


def _dungeon_lines(report: Json) -> Iterator[str]:
    areas, passages = report["areas"], report["passages"]
    names = {None: "Outside"} | {area["id"]: area["name"] for area in areas}
    ways: dict[str | None, list[str]] = {id: [] for id in names}
    for passage in passages:
        way = f"{'trapped ' * bool(passage['trap'])}{passage['kind']} {passage['name'] or 'way'}"
        way = way.removeprefix("open ")
        ways[passage["from"]].append(f"{names[passage['to']]}: {way}")
        if not passage["one_way"]:
            ways[passage["to"]].append(f"{names[passage['from']]}: {way}")
    rooms = sum(area["kind"] == "room" for area in areas)
    yield f"{report['name']} (areas: {len(areas)}, rooms: {rooms}, passages: {len(passages)})"
    yield from filter(None, report["notes"].splitlines())
    for area in areas:
        yield ""
        yield f"[{area['id']}] {area['name']}{' (start)' * (area['id'] == report['start'])}"
        yield from (f"  Read aloud: {line}" for line in area["description"].splitlines() if line)
        yield from (f"  {line}" for line in area["notes"].splitlines() if line)
        yield from (f"  Foes ({foes['count']}): {foes['monster']}" for foes in area["foes"])
        yield from (f"  -> {way}" for way in ways[area["id"]])


def register(app: typer.Typer) -> None:
    app.command()(inspect)
    app.command()(load)
