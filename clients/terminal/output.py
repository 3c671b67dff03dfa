"""What the commands print."""

import sys
from pathlib import Path
from typing import Annotated, NoReturn

import msgspec
import typer

from rollbook.clients.sdk.text import inert

STANDARD_STREAM = Path("-")
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


def fail(reason: str) -> NoReturn:
    print(inert(reason), file=sys.stderr)
    raise typer.Exit(1)
