"""`rollbook load`, which brings a referee's file to a table."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from rollbook.clients.sdk.text import inert
from rollbook.clients.terminal.output import STANDARD_STREAM, fail

SeatLink = Annotated[str, typer.Argument(metavar="LINK", help="The link to the referee's seat.")]


def load(
    file: Path, link: str, kind: str | None, encoding: str | None, pages: str | None = None
) -> None:
    """Send a file, with a bar for its progress on a terminal, and load what it holds."""
    import asyncio

    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    from rollbook.clients.sdk.errors import RollbookError

    piped = file == STANDARD_STREAM
    name = "" if piped else file.name.encode(errors="replace").decode()
    try:
        data = sys.stdin.buffer.read() if piped else file.read_bytes()
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}")
    bar = Progress(
        *Progress.get_default_columns(),
        DownloadColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    task = bar.add_task("Sending", total=None)

    def show(sent: int, size: int) -> None:
        bar.reset(task, completed=sent, total=size)

    try:
        with bar:
            lines = asyncio.run(_load(link, data, name, kind, encoding, pages, show))
    except RollbookError as error:
        fail(error.message)
    for line in lines:
        print(inert(line))


async def _load(
    link: str,
    data: bytes,
    name: str,
    kind: str | None,
    encoding: str | None,
    pages: str | None,
    show: Callable[[int, int], None],
) -> list[str]:
    """Returns what the table was told, and the reader's warnings."""
    from rollbook.clients.sdk.connecting import connect
    from rollbook.clients.sdk.errors import RollbookError

    async with connect(link, watch=True, on_progress=show) as table:
        if table.role == "referee" and table.seat is None:
            raise RollbookError("forbidden", "That is an invite. Give the link to your own seat")
        reading = await table.preview(data, name, kind=kind, encoding=encoding, pages=pages)
        if reading["kind"] == "text":
            raise RollbookError(
                "invalid", "Found no rooms, tables or monsters in that. Say what it is with --as"
            )
        if reading["kind"] == "house_rules":
            outcome = await table.play("house_rules", toml=reading["toml"])
        else:
            outcome = await table.play("load_material", material=reading["material"])
    told = [row["text"] for row in outcome.rows if "text" in row and not row.get("detail")]
    told += [f"Warning: {warning}" for warning in reading["warnings"]]
    if "text" in reading:
        told.append("The text that was not understood is not loaded. `rollbook inspect` shows it")
    return told
