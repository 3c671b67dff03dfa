"""What the commands print."""

import re
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import msgspec
import typer

STANDARD_STREAM = Path("-")
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

# Control characters could redraw the terminal, and direction marks could reorder a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    """Users' text as one harmless line."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


def fail(reason: str) -> NoReturn:
    print(inert(reason), file=sys.stderr)
    raise typer.Exit(1)
