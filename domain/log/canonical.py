"""The one spelling of an event that is stored and hashed: RFC 8785, for the JSON we allow."""

import msgspec

LARGEST_INTEGER = 2**53 - 1

# With ASCII keys and no fractions, RFC 8785 comes down to sorted keys and minimal escapes.
canonical = msgspec.json.Encoder(order="sorted").encode


def unloggable(value: object) -> str | None:
    """Say why plain JSON data may not stand in an event, or None if it may."""
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            continue
        if isinstance(item, dict):
            if not "".join(item).isascii():
                return "a key that is not ASCII"
            pending.extend(item.values())
        elif isinstance(item, (list, tuple)):
            pending.extend(item)
        elif isinstance(item, float):
            return "a number that is not an integer"
        elif isinstance(item, int) and abs(item) > LARGEST_INTEGER:
            return "an integer of 2^53 or more"
    return None
