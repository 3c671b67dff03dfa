"""The readers as users reach them: by the query and by the command."""

import base64
import io
import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from rollbook.domain.errors import TooLarge
from rollbook.server.importers import uploads

FILES = Path(__file__).parent / "files"
ROLLBOOK = Path(sys.executable).with_name("rollbook")


def inspect(*words, given=b""):
    return subprocess.run([ROLLBOOK, "inspect", *words], input=given, capture_output=True)


def test_inspect_prints_a_table_as_the_protocol_has_it():
    done = inspect("-", "--json", given="d4;Omen\r\n1–3;Crows\r\n4;Fog".encode("cp1252"))
    assert json.loads(done.stdout) == {
        "kind": "table",
        "name": "Omen",
        "dice": "1d4",
        "rows": [{"low": 1, "high": 3, "text": "Crows"}, {"low": 4, "high": 4, "text": "Fog"}],
        "tables": [],
        "warnings": [],
    }


def test_inspect_prints_a_dungeon_as_the_protocol_has_it():
    mill = json.loads(inspect(FILES / "mill.toml", "--json").stdout)
    assert (mill["kind"], mill["name"], mill["warnings"]) == ("dungeon", "The Drowned Mill", [])
    assert [[area[key] for key in ("id", "kind", "name", "notes")] for area in mill["areas"]] == [
        ["1", "room", "Wheel room", "Zoë hid the key in a flour sack."],
        ["2", "room", "Cellar", ""],
    ]
    assert [[way[key] for key in ("from", "to", "kind")] for way in mill["passages"]] == [
        ["1", "2", "secret"],
        ["1", None, "open"],
    ]


def test_inspect_says_where_a_way_leads_apart_from_its_name():
    toml = b'[[areas]]\nid = 1\nname = "Hall"\n[[passages]]\nfrom = 1\nname = "road to town"'
    assert inspect("-", given=toml).stdout.endswith(b"  -> Outside: road to town\n")


def test_inspect_keeps_a_file_s_text_from_steering_the_terminal():
    toml = b'[[areas]]\nid = 1\nname = "Hall"\nnotes = "\\u001b[2J"'
    assert inspect("-", given=toml).stdout.endswith(b"[1] Hall (start)\n  \\x1b[2J\n")


def test_inspect_refuses_on_standard_error():
    done = inspect("-", given=b"d6,Result\n1,a\n6-2,b")
    assert (done.returncode, done.stdout) == (1, b"")
    assert done.stderr == b"Line 3: the range 6-2 runs backwards\n"


async def test_a_preview_changes_nothing_and_gives_what_loads(game):
    before = await game.referee.log()
    data = base64.b64encode((FILES / "vault.json").read_bytes() + b" " * 300_000).decode()
    reading = await game.referee.query("preview", name="vault.json", base64=data)
    assert (reading["kind"], reading["format"], reading["warnings"]) == ("dungeon", "donjon", [])
    assert await game.referee.log() == before

    await game.referee.play("load_material", material=reading["material"])
    areas = (await game.referee.query("view"))["view"]["dungeon"]["areas"]
    assert [area["name"] for area in areas.values()] == ["Room 1", "Room 2", "Corridor 1"]


async def test_a_preview_is_the_referee_s_and_needs_one_file(game):
    for wire, args, code in [
        (game.mira, {"text": "1 a\n2 b"}, "forbidden"),
        (game.spectator, {"text": "1 a\n2 b"}, "forbidden"),
        (game.referee, {}, "invalid"),
        (game.referee, {"text": "[wepons]\nflail = { price = 9 }"}, "invalid"),
        (game.referee, {"text": "a", "base64": "YQ=="}, "invalid"),
        (game.referee, {"base64": "é!"}, "invalid"),
    ]:
        assert (await wire.ask("query", what="preview", args=args))["code"] == code


def test_a_file_is_bounded_in_size():
    with pytest.raises(TooLarge, match="8,388,608 bytes"):
        uploads.preview(uploads.Upload("a.csv", data=bytes(uploads.MOST_BYTES + 1)))


def test_a_reader_is_bounded_in_time(monkeypatch):
    monkeypatch.setattr(uploads, "LIMITS", uploads.LIMITS._replace(clock_seconds=0))
    with pytest.raises(TooLarge, match="seconds"):
        uploads.preview(uploads.Upload("", "1 a\n2 b"))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux keeps the limit on memory")
def test_a_small_workbook_that_asks_for_all_memory_is_refused():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["ZZ100000"] = "far apart"
    book.save(data)
    with pytest.raises(TooLarge, match="memory"):
        uploads.preview(uploads.Upload("a.xlsx", data=data.getvalue()))
