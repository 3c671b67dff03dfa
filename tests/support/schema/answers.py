"""What each query is for, and the `data` of its answer.

tests/server/test_schema.py holds these declarations to what a real server sends.
"""

from typing import Any, Literal, NotRequired, TypedDict

from rollbook.clients.sdk.shapes import MoveOffer, Odds, Throw
from rollbook.domain.kernel.rulebook import Rule
from rollbook.domain.kernel.sheets import Sheet, SheetLine
from rollbook.domain.state import State
from rollbook.projections.awaited import Wait
from rollbook.projections.history.chapters import Chapter
from rollbook.projections.history.chronicle import Entry
from rollbook.projections.history.dice import DieStatistics
from rollbook.projections.history.docket import DocketEntry
from rollbook.projections.history.recap import Section
from rollbook.projections.history.why import Reason
from rollbook.server.requests.queries.past import _Preview
from support.schema.replies import Row

Json = dict[str, Any]
Next = Json | None


class OverridableOffer(MoveOffer):
    refusal: str


class UnavailableMove(TypedDict):
    move: str | None
    label: str
    about: str | None
    main: bool
    subject: str
    prompt: str | None
    rule: str
    reason: str
    remedy: str
    remedies: list[MoveOffer]


class NeededThrow(Throw):
    faces: list[int]
    if_needed: bool
    better: Literal["high", "low"] | None


class Overturn(TypedDict):
    label: str
    args: Json


class PresetListing(TypedDict):
    name: str
    title: str
    summary: str
    options: list[Json]
    ruled_out: list[Json]


_FILE = {"name": str, "text": str, "next": Next}
_SIMULATION = {"id": str, "done": bool, "report": Json | None}

ANSWERS = {
    "awaited": ("Whose move it is.", {"seq": int, "line": str, "yours": bool, "waits": list[Wait]}),
    "chapters": ("The game sessions, fights and turns.", {"chapters": list[Chapter]}),
    "character_file": (
        "A character, as `bring_character` takes one.",
        {"format": str, "version": int, "game": str, "harm": str, "character": Json},
    ),
    "chronicle": ("The entries that pass some filters.", {"entries": list[Entry], "next": Next}),
    "corrections": (
        "How the referee can correct a value, or an entry.",
        {
            "schema": NotRequired[Json],
            "removable": NotRequired[bool],
            "overturns": NotRequired[list[Overturn]],
        },
    ),
    "dice": ("How each seat's dice have fallen.", {"dice": list[DieStatistics], "reading": str}),
    "dispute": ("One page with all that bears on an entry.", _FILE),
    "docket": ("Rulings, challenges and the like.", {"entries": list[DocketEntry], "next": Next}),
    "events": ("Rows of the log.", {"events": list[Row], "next": Next, "more": bool}),
    "export": ("The log as a file.", _FILE),
    "journal": ("A game session, told for reading.", _FILE),
    "moves": (
        "What this seat can do.",
        {
            "seq": int,
            "moves": list[MoveOffer],
            "overridable": list[OverridableOffer],
            "unavailable": list[UnavailableMove],
        },
    ),
    "odds": ("The chances of a move's outcomes.", Odds),
    "picture": ("One picture's bytes.", {"base64": str}),
    "pictures": ("The pictures that this viewer may fetch.", {"files": list[str]}),
    "prepare_simulation": ("Loads the rules, so that `simulate` reports at once.", {}),
    "presets": ("The games and their options.", {"presets": list[PresetListing]}),
    "preview": ("What a referee's file holds. See [Importing](importing.md#for-programs).", Json),
    "qr": ("A QR code.", {"rows": list[str]}),
    "recap": ("What an absent player missed.", {"title": str, "sections": list[Section]}),
    "rule": ("One rule.", Rule),
    "rules": ("Every rule.", {"rules": list[Rule]}),
    "sheets": (
        "Characters' sheets and foes' cards.",
        {
            "seq": int,
            "sheets": dict[str, Sheet],
            "foes": dict[str, list[SheetLine]],
            "surroundings": dict[str, list[SheetLine]],
            "order": dict[str, list[str]],
        },
    ),
    "simulate": ("Starts trying a fight many times.", _SIMULATION),
    "simulation": ("What that has found so far.", _SIMULATION),
    "throws": (
        "The real dice that a move may need.",
        {"seq": int, "throws": list[NeededThrow], "secrets": bool},
    ),
    "upload_picture": (
        "Takes a referee's picture.",
        {"file": str, "width": int, "height": int, "pages": int},
    ),
    "view": ("The view after any row.", {"seq": int, "view": State}),
    "what_if": ("Tries a ruling or an undo.", _Preview),
    "why": (
        "The changes that made a value what it is.",
        {
            "path": str,
            "title": str,
            "value": NotRequired[Any],
            "changes": list[Reason],
            "next": Next,
        },
    ),
}


def answer_to(what):
    """A query's summary, and its answer's type. One that is not declared gives any object."""
    summary, shape = ANSWERS.get(what, ("", Json))
    return summary, TypedDict(f"answer_to_{what}", shape) if isinstance(shape, dict) else shape
