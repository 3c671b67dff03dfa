"""RFC 6902 patches, made from the changes that reducers report."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import UNSET

from rollbook.domain.kernel.changes import Changed, path_of, pointer


def patch_of(changes: Iterable[Changed]) -> list[dict[str, Any]]:
    patch: list[dict[str, Any]] = []
    for change in changes:
        if change.new is UNSET:
            patch.append({"op": "remove", "path": pointer(change.path)})
        else:
            op = "add" if change.old is UNSET else "replace"
            patch.append({"op": op, "path": pointer(change.path), "value": change.new})
    return patch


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
