"""Makes people's text safe to show."""

import re

# Control characters could redraw a terminal, and direction marks could reorder a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    """Users' text as one harmless line."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)
