"""Turns bytes into text, in Unicode or in the code pages that spreadsheets still save."""

import re
from collections.abc import Sequence

import chardet

from rollbook.domain.errors import Invalid

_USUAL = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_OTHERS = (
    *("mac-roman", "cp850", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1257"),
    *("cp932", "cp949", "gb18030", "big5"),
)
# chardet cannot tell code pages apart by the few letters of a short table, so it is asked only
# among those in which the text looks like writing.
_GARBLED = re.compile(
    r"[\ufffd\x80-\x9f˝˘˛ˇ˙¸¨¯¤¦¬ƒˆ˜‰─-▓]|[À-ɏ]{4}|[a-z][À-ÖØ-ÞŠŽŒŸ]|[ÂÃ][¡-¿]"
    r"|[^\W\d_][¡-¬®-³µ¶¸-¿‚„“”†‡‹›•™÷][^\W\d_]|[\d ][ÐÑĐŃ][\d ]|\d[ûù]\d"
)
_EASTERN = ("cs", "sk", "pl", "hu", "sl", "hr", "tr", "lt", "lv")
"""Languages whose letters can pass for Western ones."""


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if its code page is a guess."""
    # Text saved from a terminal has colour codes, which chardet takes for a binary file's bytes.
    data = re.sub(rb"\x1b\[[\d;]{0,20}m", b"", data)
    encoding, _ = _likeliest(data, _USUAL)
    if encoding is None:
        raise Invalid("That is not text or a spreadsheet. Copy the text out of it, and paste that")
    text = data.decode(encoding, errors="replace")
    if data.isascii() or encoding.lower().startswith("utf"):
        return text, []
    fitting = [
        page for page in ("cp1252", *_OTHERS) if not _GARBLED.search(data.decode(page, "replace"))
    ]
    other, language = _likeliest(data, fitting) if fitting else (None, None)
    guess = data.decode(other, errors="replace") if other else text
    letters = {ours for ours, theirs in zip(text, guess, strict=False) if ours != theirs}
    if "cp1252" in fitting and not (language in _EASTERN and len(letters) > 1):
        return text, []
    return guess, [
        f"The file is not Unicode, and was read as {other or encoding}. "
        "If letters look wrong, save it as UTF-8"
    ]


def _likeliest(data: bytes, encodings: Sequence[str]) -> tuple[str | None, str | None]:
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=encodings, no_match_encoding=encodings[-1]
    )
    return found["encoding"], found["language"]
