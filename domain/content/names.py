"""Names as people type them."""

import re
from functools import lru_cache

from rollbook.domain.log.chain import digest

COUNTED = re.compile(r"(?:\d*d\d+(?:[+-]\d+)?|\d+(?:[-–]\d+)?)(?:\s*[x×])?\s", re.IGNORECASE)
"""A name that begins with how many there are, as in `2d4 goblins`."""
COUNT_APART = "Give the name alone, and how many as count. If the number is in its name, count is 1"
DOING = re.compile(
    r" (?:and|with|in|on|at|from|to|by|for|under|near|behind|who|that|led|is|are|asleep|here|there"
    r"|nearby|inside|within)\b|(?<=s) [a-z]+ing\b| [a-z]+ing(?= (?:an?|the)\b|$)| -"
    r"|(?<=s) (?:guard|watch|patrol|stand|sit|lie|play|hang|cling|work|rest|feed|attack|emerge)\b"
    r"| (?:lurk|wait|sleep|hide|live|dwell|roost|appear|approach|arrive)(?:e?s)?\b"
)
"""Where a name gives way to where its bearers are, or what they are doing."""


def plain(name: str) -> str:
    """A name in a form that is the same however it is capitalised or spaced."""
    return " ".join(name.casefold().replace("_", " ").split())


@lru_cache(maxsize=4096)
def key_for(name: str) -> str:
    """An ASCII key for a name, as events and paths need."""
    key = re.sub(r"[ '-]+", "_", plain(name))
    return key if re.fullmatch(r"[a-z0-9_]+", key) else digest("key", key.encode()).hex()[:16]
