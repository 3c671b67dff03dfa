"""Names as people type them."""

import re
from functools import lru_cache

from rollbook.domain.log.chain import digest


def plain(name: str) -> str:
    """The same however the name is capitalised or spaced."""
    return " ".join(name.casefold().replace("_", " ").split())


@lru_cache(maxsize=4096)
def key_for(name: str) -> str:
    """An ASCII key for a name, as events and paths need."""
    key = re.sub(r"[ '-]+", "_", plain(name))
    return key if re.fullmatch(r"[a-z0-9_]+", key) else digest("key", key.encode()).hex()[:16]
