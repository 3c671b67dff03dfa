"""Parts a file of house rules into what everyone may read and what only the referee may."""

from typing import Any

from rollbook.domain.content.content import Content
from rollbook.domain.content.names import plain

Data = dict[str, Any]


def parted(data: Data, content: Content) -> tuple[Data, Data]:
    """The public layer, and the secret one that is laid over it.

    An entry that touches a secret track or table is in both: whole, and without that part.
    """
    tracks = {key for key, each in content.tracks.items() if each.secret}
    tables = {key for key, each in content.tables.items() if each.secret}
    hidden = {"tracks": tracks, "tables": tables}
    public: Data = {}
    secret: Data = {}
    for section, entries in data.items():
        if section == "monsters":
            secret[section] = entries
            continue
        told = {
            name: _without(entry, tracks, tables)
            for name, entry in entries.items()
            if plain(name) not in hidden.get(section, ())
        }
        if told or not entries:
            public[section] = told
        if untold := {name: entry for name, entry in entries.items() if told.get(name) != entry}:
            secret[section] = untold
    return public, secret


def _without(node: Any, tracks: set[str], tables: set[str]) -> Any:
    if isinstance(node, list):
        return [_without(each, tracks, tables) for each in node]
    if not isinstance(node, dict):
        return node
    kept = {}
    for field, value in node.items():
        if field in ("add", "set") and isinstance(value, dict) and value:
            if rest := {name: each for name, each in value.items() if plain(name) not in tracks}:
                kept[field] = rest
        elif not (field == "table" and isinstance(value, str) and plain(value) in tables):
            kept[field] = _without(value, tracks, tables)
    return kept
