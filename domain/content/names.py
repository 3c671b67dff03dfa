"""Names as people type them."""

import re
from functools import lru_cache

from rollbook.domain.log.chain import digest

COUNTED = re.compile(r"(?:\d*d\d+(?:[+-]\d+)?|\d+(?:[-–]\d+)?)(?:\s*[x×])?\s", re.IGNORECASE)
"""A name that begins with how many there are, as in `2d4 goblins`."""
COUNT_APART = "Give the name alone, and how many as count. If the number is in its name, count is 1"


def plain(name: str) -> str:
    """A name in a form that is the same however it is capitalised or spaced."""
    return " ".join(name.casefold().replace("_", " ").split())


@lru_cache(maxsize=4096)
def key_for(name: str) -> str:
    """An ASCII key for a name, as events and paths need."""
    key = re.sub(r"[ '-]+", "_", plain(name))
    return key if re.fullmatch(r"[a-z0-9_]+", key) else digest("key", key.encode()).hex()[:16]
