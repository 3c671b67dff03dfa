"""RFC 6902 patches, made from the changes that reducers report."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import UNSET

from rollbook.domain.kernel.changes import Changed, path_of, pointer


def patch_of(changes: Iterable[Changed]) -> list[dict[str, Any]]:
    return [
        {"op": "remove", "path": pointer(path)}
        if new is UNSET
        else {"op": "add" if old is UNSET else "replace", "path": pointer(path), "value": new}
        for path, old, new in changes
    ]


def patched(view: Any, patch: Iterable[Mapping[str, Any]]) -> Any:
    """Apply one of our patches, leaving `view` as it was. They replace arrays whole."""
    for step in patch:
        *parents, key = path_of(step["path"])
        view = node = dict(view)
        for parent in parents:
            node[parent] = dict(node[parent])
            node = node[parent]
        if step["op"] == "remove":
            del node[key]
        else:
            node[key] = step["value"]
    return view
