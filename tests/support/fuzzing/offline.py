"""The targets that need no server. Each gives its seeds, and a check that raises on a fault."""

import asyncio
import io
import json
import random
import zipfile
from contextlib import contextmanager, suppress

import msgspec
import openpyxl

from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.dice.notation import parse
from rollbook.domain.dice.rolling import roll
from rollbook.domain.errors import Rejection
from rollbook.domain.games import PRESETS
from rollbook.domain.log.canonical import canonical
from rollbook.domain.log.chain import genesis
from rollbook.projections.dice_odds import distribution
from rollbook.projections.exports import BadLog, Export, ExportRow, Header, export_line, read_export
from rollbook.projections.history import LOG_QUERIES
from rollbook.projections.history.archive import Archive
from rollbook.projections.sheets import sheets_for
from rollbook.server.importers.formats import read
from rollbook.server.importers.uploads import Upload, preview
from support.bot import HOUSE_RULES, Bot
from support.delve import Delve
from support.pdfs import columns, pdf
from support.processes import ROOT
from support.random_play import play

PASTED = [
    "d6 Omens\n1-2 A crow\n3–5. 2d4 wolves\n6: Roll twice",
    "# Loot\n| d4 | Find |\n|--|--|\n| 1-3 | Dust |\n| 4 | A ring |",
    "<table><tr><th>d2</th><th>Door</th></tr><tr><td>1</td><td>Shut</td></tr></table>",
    "1. Gate. A rusted grille. Door north to 2.\n\n2. Well. 3 rats. Secret door to 1.",
    "Orc (2d4): AC 6 [13], HD 1+1, hp 5, #AT 1, D 1d6, MV 120' (40'), ML 8",
    "# Pit\n## Entrance\nSteps lead to **1**.\n## 1 - Den (locked)\n- _Two_ newts\n  - Wet\n"
    "### Newt\n4 HP, 9 STR, bite (d6)\n## 2\n> Dark.\n# Rumours (d2)\n1. Rain\n2. Fog",
]


@contextmanager
def dice():
    def check(data):
        limits, rng = DiceLimits(), random.Random(0)
        try:
            expression = parse(data.decode(errors="replace"), limits)
        except Rejection:
            return
        # Nothing may refuse a command once a die is drawn, so whatever parses must roll.
        total = roll(expression, lambda sides: rng.randint(1, sides), limits.dice).value
        assert abs(total) < 2**53
        with suppress(Rejection):
            odds = distribution(expression)
            assert sum(odds.chances.values()) == 1
            assert total in odds.chances or not odds.exact

    typed = "1d20+3 # to hit|4d6kh3|2d6!+1|(d8+2)*3/2|6d10>=8|d66|d%|4dF|3d6ro<2-1|2d20kl1|d4min2"
    yield [each.encode() for each in typed.split("|")], check


@contextmanager
def content():
    def check(data):
        with suppress(Rejection):
            reading, delve = read(data), Delve()
            if reading.material:
                delve.play("load_material", material=reading.material.model_dump(mode="json"))
            if reading.toml:
                delve.play("house_rules", toml=reading.toml)
            for monster in reading.monsters[:3]:
                delve.play("spawn", monster=monster.line)
            delve.offers("ref", "place_party")

    folders = (ROOT / "tests/server/importers" / each for each in ("files", "monsters"))
    files = sorted(file for folder in folders for file in folder.iterdir())
    yield [*(file.read_bytes() for file in files), *map(str.encode, [*PASTED, HOUSE_RULES])], check


@contextmanager
def house_rules():
    """Rules that are accepted are played by, and the input's length picks the preset."""

    def check(data):
        preset = [*PRESETS.values()][len(data) % len(PRESETS)]
        delve, bot = Delve(preset), Bot(random.Random(len(data)))
        try:
            delve.play("house_rules", toml=data.decode(errors="replace"))
        except Rejection:
            return
        for _ in range(15):
            view = msgspec.to_builtins(delve.state)
            offer, args, override = bot.choose_by_asking(
                preset.moves_by_name, lambda name: delve.offers("ref", name), view, "ref"
            )
            with suppress(Rejection):
                delve.play(offer["move"], override=override, **args)
        msgspec.json.encode(sheets_for(delve.state))

    files = [
        *(ROOT / "domain/content/shipped").glob("*.toml"),
        *(ROOT / "examples").rglob("*.toml"),
    ]
    seeds = [*(file.read_bytes() for file in sorted(files)), (HOUSE_RULES % "Bites").encode()]
    yield [seed + b"\n" * extra for seed in seeds for extra in range(len(PRESETS))], check


@contextmanager
def workbooks():
    """The input is one sheet's XML. It is read in a process of its own, as uploads are."""
    book, saved, sheet = openpyxl.Workbook(), io.BytesIO(), "xl/worksheets/sheet1.xml"
    for row in (("d4", "Find"), ("1-3", "Dust"), (4, "A ring")):
        book.active.append(row)
    book.save(saved)
    parts = {name: zipfile.ZipFile(saved).read(name) for name in zipfile.ZipFile(saved).namelist()}

    def check(data):
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, part in {**parts, sheet: data}.items():
                archive.writestr(name, part)
        try:
            preview(Upload("finds.xlsx", data=packed.getvalue()))
        except Rejection as error:
            assert "Reading that failed" not in error.message

    yield [parts[sheet]], check


@contextmanager
def pdfs():
    """The input is the text of a page, in two columns."""

    def check(data):
        lines = data.decode("latin-1").splitlines()[:100]
        with suppress(Rejection):
            read(pdf(columns(lines[::2], lines[1::2])))

    yield [text.encode() for text in PASTED], check


@contextmanager
def exports():
    def check(data):
        with suppress(BadLog):
            export = read_export(data)
            with suppress(BadLog):
                Archive(export)
            # Anyone can put the chain right again, and then the events themselves are believed.
            asyncio.run(_ask_everything(Archive(_sealed(export.header.origin, export.rows))))

    yield [_exported(play(preset, 0, 30)) for preset in PRESETS.values()], check


async def _ask_everything(archive):
    reader = archive.reader(100_000)
    for what, inquiry in LOG_QUERIES.items():
        with suppress(Rejection):
            args = {"path": "/characters"} if what == "why" else {}
            msgspec.json.encode(await inquiry.read(what, args).run(reader))


def _sealed(origin, rows):
    pin = genesis(origin)
    for row in rows:
        pin = row.after(pin)
    place = {"table": origin, "origin": origin, "seq": pin.seq, "head": pin.head.hex()}
    return Export(Header(role="referee", seat="ref", **place), rows, [*range(2, len(rows) + 2)])


def _exported(delve):
    rows = [
        ExportRow(seq, event.public, "00" * 16, json.loads(canonical(event)))
        for seq, event in enumerate(delve.log, 1)
    ]
    lines = [_sealed(delve.state.table.origin, rows).header, *map(msgspec.to_builtins, rows)]
    return b"".join(map(export_line, lines))
