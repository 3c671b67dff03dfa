"""Changes an input a little. Most changes leave JSON or TOML that gets past the parser."""

import json
import re

ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 2, 7, 1000, 2**31, 2**53, -(2**53), 10**30, 0.5, 1e308),
    *("", " ", "\0", "\ud83c", "🎲", "\u202e", "/", "~", "../..", "1d6", "1000d1000000", "party"),
    *("x" * 81, "y" * 10_000, [], [[]], [None], [1, 1], [""], {}, {"": {}}),
]
ODD_BYTES = [
    *(b"\0", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n", b"\t", b" " * 300, b"(" * 300, b"[" * 300),
    *(bytes([mark]) for mark in b"\"'\\,|-+*/!<>=#%.:;()[]{}d"),
    *(word.encode() for word in ("²", "٣", "–", "×", "İ", "kh", "ro", "d0", "d%", "nan")),
]
ODD_NUMBERS = [b"0", b"00", b"-1", b"1", b"1000", b"1000001", b"9" * 20, b"9" * 5000, b"1.5"]


def mutated(data, rng):
    for _ in range(rng.randint(1, 3)):
        changed = rng.randint(0, 5) and (_in_json(data, rng) or _in_toml(data, rng))
        data = changed or _in_bytes(data, rng)
    return data


def _in_toml(data, rng):
    """Put an odd value, or another line's, in place of one. None if there is no `key = value`."""
    if not (values := list(re.finditer(rb'(?<== )("[^"\n]*"|\[[^][\n]*\]|[\w-]+)', data))):
        return None
    start, end = rng.choice(values).span()
    new = rng.choice([rng.choice(values)[0], json.dumps(rng.choice(ODD_VALUES)).encode()])
    return data[:start] + new + data[end:]


def _in_bytes(data, rng):
    start = rng.randint(0, len(data))
    end = min(len(data), start + rng.choice([0, 1, 3, 40]))
    numbers = [found.span() for found in re.finditer(rb"\d+", data)]
    if numbers and rng.randint(0, 2) == 0:
        (start, end), new = rng.choice(numbers), rng.choice(ODD_NUMBERS)
    else:
        new = rng.choice([b"", data[start:end] * 3, rng.choice(ODD_BYTES), rng.choice(ODD_BYTES)])
    return data[:start] + new + data[end:]


def _in_json(data, rng):
    """In the whole input or, for JSON Lines, in one line. None if it is neither."""
    for parts in ([data], data.splitlines() or [data]):
        at = rng.randrange(len(parts))
        try:
            holder = [json.loads(parts[at])]
            if len(places := list(_places(holder))) > 1:
                _change(*rng.choice(places[1:]), places, rng)
                parts[at] = json.dumps(holder[0]).encode()
                return b"\n".join(parts)
        except (ValueError, RecursionError):
            continue
    return None


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


def _change(holder, key, places, rng):
    way = rng.randint(0, 5)
    if way == 0:
        del holder[key]
    elif way == 1:
        other, its_key = rng.choice(places)
        holder[key] = json.loads(json.dumps(other[its_key]))
    elif way == 2 and isinstance(holder[key], str):
        changed = _in_bytes(holder[key].encode(errors="replace"), rng)
        holder[key] = changed.decode(errors="replace")
    else:
        holder[key] = rng.choice(ODD_VALUES)
