"""Writes `rollbook.events`."""

import subprocess
import sys
import textwrap

from support.processes import ROOT
from support.schema.annotations import annotation
from support.schema.document import family, schema

_HEAD = '''"""The log's events as typed dicts, each named after its `type`. See docs/sdk.md."""

# Written by tests/support/references.py. Change the source, and run that.

from typing import Any, Literal, NotRequired, TypedDict, cast

from rollbook.clients.sdk.shapes import Row
'''
_EVENT_OF = '''def event_of(row: Row) -> Event | None:
    """A row's event, or None if it is hidden. Testing its `type` tells a type checker which."""
    return cast("Event | None", row.get("event"))
'''


def events_module():
    classes = {}

    def define(name, form):
        """Records come before the classes that use them."""
        if name not in classes:
            classes[name] = _class(name, form, record)
        return name

    def record(name):
        return define(f"_{name}", schema()["$defs"][name])

    events = [define(tag.title().replace("_", ""), form) for tag, form in family("event").items()]
    source = [_HEAD, *classes.values(), f"Event = ({' | '.join(events)})", _EVENT_OF]
    return _formatted("\n\n".join(source))


def _class(name, form, record):
    if "properties" not in form:
        return f"{name} = {annotation(form, record)}"
    lines = _docstring(form)
    for field, inner in form["properties"].items():
        kind = annotation(inner, record)
        lines.append(f"{field}: {kind if field in form['required'] else f'NotRequired[{kind}]'}")
        lines += _docstring(inner)
    return f"class {name}(TypedDict):\n" + textwrap.indent("\n".join(lines), "    ")


def _docstring(form):
    lines = textwrap.wrap(form.get("description", ""), 88)
    return ['"""' + "\n".join(lines) + ('\n"""' if lines[1:] else ' """')] if lines else []


def _formatted(source):
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "events.py"]
    return subprocess.check_output(command, input=source, encoding="utf-8", cwd=ROOT)
