"""Finds TOML keys of absurd depth, whose cost in `tomllib` is the square of their parts."""

import re

MOST_PARTS = 16

# A closing quote is optional, so that one pass is enough even if it is missing.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|(?!""")[^\\])*+"{0,5}'
    r"|'''(?:(?!''').)*+'{0,5}"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_BETWEEN_KEYS = re.compile(r"[\n=,]")


def has_too_deep_a_key(text: str) -> bool:
    pieces = _BETWEEN_KEYS.split(_STRING_OR_COMMENT.sub("", text))
    return any(piece.count(".") >= MOST_PARTS for piece in pieces)
