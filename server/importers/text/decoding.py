"""Turns bytes into text, in the encoding that the referee names or else that chardet guesses."""

import codecs

import chardet

from rollbook.domain.errors import Invalid, excerpt

USUAL = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    "cp1252",
)
UNUSUAL = ("cp932", "cp949", "gb18030", "big5")
"""The other encodings that may be guessed, with a warning.

Other one-byte code pages must be named: a short table has too few letters to tell them apart, and
with them on the list chardet often misreads Windows-1252.
"""


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Return the text, and Python's name for the encoding that it was read in."""
    name = (
        encoding
        or chardet.detect(
            data, max_bytes=len(data) + 1, include_encodings=USUAL + UNUSUAL, compat_names=False
        )["encoding"]
    )
    if name is None:
        raise Invalid(
            "That is not text or a spreadsheet. Copy the text out of it, and paste that; "
            "or, if it is text, name its encoding"
        )
    try:
        return data.decode(name, errors="replace"), codecs.lookup(name).name
    except (LookupError, ValueError):
        raise Invalid(
            f"There is no text encoding {excerpt(name)}. Try one such as utf-8, cp1252 or mac-roman"
        ) from None
