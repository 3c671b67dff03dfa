"""A file's encoding is guessed, and can be named where the guess is wrong."""

import base64

import pytest

from rollbook.domain.errors import Invalid
from rollbook.server.importers.formats import read
from support.processes import rollbook

GUESSED = [("cp932", "ゴブリンの群れ", "古い狼")]
TO_BE_NAMED = [
    ("cp1251", "Крысы в подвале", "Призрак мельника"),
    ("cp1250", "Wściekły pies", "Chłop z widłami"),
    ("cp1250", "Řeka plná mrtvých, kteří ještě křičí", "Věž, v níž přebývá čaroděj"),
    ("cp1253", "Αρουραίοι στο κελάρι", "Δύο καλικάντζαροι"),
    ("cp850", "Große Ratte", "Ein Bär vor der Tür"),
    ("mac-roman", "The miller’s café", "“Halt!” — a guard"),
]


def saved(encoding, first, second="Rats"):
    return f"d2;Result\n1;{first}\n2;{second}\n".encode(encoding)


def texts(reading):
    return [row.text for row in reading.material.tables[0].rows]


@pytest.mark.parametrize(("encoding", "first", "second"), GUESSED)
def test_an_unusual_encoding_is_guessed_with_a_warning(encoding, first, second):
    reading = read(saved(encoding, first, second), "a.csv")
    assert (texts(reading), reading.encoding) == ([first, second], encoding)
    [warning] = reading.warnings
    assert f"read as {encoding}. If letters look wrong, name its encoding" in warning


@pytest.mark.parametrize(
    "text",
    ["½ loaf, 20°, £3", "Große Bären", "¡Niño! ¿Qué?", "Œuf à l’âne « où »", "Ação", "Blå ørn"],
)
def test_western_letters_in_windows_1252_need_no_warning(text):
    reading = read(saved("cp1252", text), "a.csv")
    assert (texts(reading), reading.encoding, reading.warnings) == ([text, "Rats"], "cp1252", [])


@pytest.mark.parametrize(("encoding", "first", "second"), GUESSED + TO_BE_NAMED)
def test_a_named_encoding_is_taken_with_no_warning(encoding, first, second):
    reading = read(saved(encoding, first, second), "a.csv", encoding=encoding.upper())
    assert (texts(reading), reading.encoding, reading.warnings) == ([first, second], encoding, [])


def test_a_file_with_a_terminal_s_colours_loads_once_its_encoding_is_named():
    data = b"\x1b[1m1\x1b[0m Rats\n\x1b[1m2\x1b[0m Bats"
    with pytest.raises(Invalid, match="name its encoding"):
        read(data)
    assert texts(read(data, encoding="utf-8")) == ["Rats", "Bats"]


@pytest.mark.parametrize("name", ["elvish", "zlib", "idna", "undefined", "utf\0"])
def test_what_is_no_text_encoding_is_refused(name):
    with pytest.raises(Invalid, match="no text encoding"):
        read(saved("cp1252", "Blå ørn"), encoding=name)


def test_inspect_takes_an_encoding_and_says_which_it_took(tmp_path):
    (file := tmp_path / "birds.csv").write_bytes(saved("cp1252", "Blå ørn"))
    shown = rollbook("inspect", str(file), "--encoding", "windows-1252").stdout
    assert "1  Blå ørn\n" in shown
    assert "Encoding: cp1252." in shown


async def test_a_preview_takes_an_encoding_for_a_file_only(game):
    data = base64.b64encode(saved("mac-roman", "Café")).decode()
    reading = await game.referee.query("preview", base64=data, encoding="macintosh")
    assert reading["encoding"] == "mac-roman"
    assert reading["material"]["tables"][0]["rows"][0]["text"] == "Café"
    args = {"text": "1 a\n2 b", "encoding": "utf-8"}
    assert (await game.referee.ask("query", what="preview", args=args))["code"] == "invalid"
