"""Typed faces, matched to the dice that a move may need."""

from collections.abc import Iterable

from rollbook.clients.sdk.lines.fields import InputError, Json
from rollbook.clients.sdk.table import Table


def _what_for(throw: Json) -> str:
    low = throw.get("better") == "low"
    return f"{throw['purpose']}{', low is good' * low}{', if needed' * throw['if_needed']}"


def in_words(throws: Iterable[Json]) -> str:
    """The dice that have no faces yet, such as "1d6 (Mira's damage, if needed)"."""
    return ", ".join(
        f"{left}d{each['sides']} ({_what_for(each)})"
        for each in throws
        if (left := each["count"] - len(each["faces"]))
    )


async def with_named_faces(table: Table, move: str, args: Json, extras: Json) -> Json:
    """A command's own fields, with each face given to its die. Asks for any that are missing."""
    if "faces" not in extras:
        return extras
    asked = {"faces": extras["faces"], "override": extras.get("override")}
    throws = (await table.query("throws", move=move, args=args, **asked))["throws"]
    if (missing := in_words(throws)) and not extras.get("roll_rest"):
        raise InputError(f"Roll {missing} as well and add to faces=, or add roll_rest=yes")
    return {**extras, "faces": None, "throws": throws}
