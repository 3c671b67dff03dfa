"""Writes the reference page of events, frames and queries."""

import json
import re

from support.schema.annotations import annotation
from support.schema.document import family, name_of, schema

_ABOUT = """\
[`schema.json`](schema.json) has all of this as JSON Schema, with the bounds of each value. Under
its `$defs` are `event`, `request` and `reply`, which take any of their kind, and `event.TYPE`,
`request.TYPE`, `reply.TYPE`, `query.WHAT` (the arguments) and `answer.WHAT`. Those names last, but
the names of records may change. A release may add events and fields, so pass over any that you do
not know. [The protocol](protocol.md) and [the log](log.md) say how these are used, and
[the SDK](sdk.md#typed-events) has the events as Python types.

A field with `?` may be left out, and then has the value after `=`, if one is shown. Names that
begin with a capital are [records](#records). Every event also has the id of its `rule`, and a
restricted one has an `audience`."""


def reference_page(made):
    defs = schema()["$defs"]
    queries = [
        [f"`{what}`", form.get("description", ""), _fields(form), _fields(defs[f"answer.{what}"])]
        for what, form in family("query").items()
    ]
    records = {name: form for name, form in defs.items() if name[0].isupper()}
    parts = [
        "# Events, frames and queries",
        made,
        _ABOUT,
        "## Events",
        _listing("`type`", family("event"), "type", "rule", "audience"),
        "## Frames that clients send",
        _listing("`type`", family("request"), "type"),
        "## Frames that the server sends",
        _listing("`type`", family("reply"), "type"),
        "## Queries",
        _table(["`what`", "Gives", "`args`", "`data`"], queries),
        "## Records",
        "`State` is the view. Of its fields, only [some](protocol.md#the-view) are for programs.",
        _listing("Record", records),
    ]
    return "\n\n".join(parts) + "\n"


def _listing(heading, forms, *common):
    rows = [
        [f"`{name}`", form.get("description", ""), _fields(form, *common)]
        for name, form in forms.items()
    ]
    return _table([heading, "Meaning", "Fields"], rows)


def _table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in row)} |" for row in lines)


def _fields(form, *common):
    if "$ref" in form:
        form = schema()["$defs"][name_of(form)]
    if "properties" not in form:
        return _kind(form)
    fields = {name: inner for name, inner in form["properties"].items() if name not in common}
    required = form.get("required", ())
    return "<br>".join(_field(name, inner, name in required) for name, inner in fields.items())


def _field(name, form, required):
    default = f" = `{json.dumps(form['default'])}`" if form.get("default") is not None else ""
    note = f". {form['description']}" if "description" in form else ""
    return f"`{name}{'' if required else '?'}` {_kind(form)}{default}{note}"


def _kind(form):
    kind = re.sub(r"Literal\[(.*?)\]", r"one of \1", annotation(form, str))
    return re.sub(r"\bNone\b", "null", kind).replace("Any", "any").replace(" | ", " or ")
