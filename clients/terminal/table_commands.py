"""`rollbook export`, `fork` and `delete`, which reach a table by its link."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from rollbook.clients.sdk.text import inert
from rollbook.clients.terminal.export_commands import number, option
from rollbook.clients.terminal.output import STANDARD_STREAM, AsJson, fail, print_json
from rollbook.clients.terminal.progress_bar import progress_bar
from rollbook.projections.progress import Progress

if TYPE_CHECKING:
    from rollbook.clients.sdk.links import Invites
    from rollbook.clients.sdk.table import Table

T = TypeVar("T")
RefereeLink = Annotated[str, typer.Argument(metavar="LINK", help="A referee's link.")]
PAGE_PATIENCE = 15
PATIENCE = 300
"""Seconds without progress. The SDK would wait for ever for a server that has gone."""


def export(
    link: Annotated[str, typer.Argument(metavar="LINK", help="Any link to the table.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A file, or - for standard output.")
    ],
) -> None:
    """Save a table's log, as far as the link's role may read it."""

    async def save(table: "Table") -> str:
        saved = f"Saved {table.seq} rows, as a {table.role} sees them. Pin: {table.pin}"
        try:
            if output == STANDARD_STREAM:
                sys.stdout.buffer.write(await table._exported(PAGE_PATIENCE))
            else:
                await table.export(output, timeout=PAGE_PATIENCE)
        except OSError as error:
            fail(f"Cannot write {output}: {error.strerror}")
        return saved

    typer.echo(_at_table(link, save), err=True)


def fork(
    link: RefereeLink,
    at: Annotated[int | None, number("SEQ", "Keep the log up to this row's entry.")] = None,
    name: Annotated[str | None, option("NAME", "The new table's name.", "--name")] = None,
    host_key: Annotated[str | None, option("K", "If creating a table there needs one.")] = None,
    as_json: AsJson = False,
) -> None:
    """Make a new table from any point of another, which stays as it is."""
    invites = _at_table(link, lambda table: table.fork(at, name=name, host_key=host_key))
    print_invites(invites, as_json)


def delete(
    link: RefereeLink,
    confirm: Annotated[str | None, option("NAME", "The table's name, to confirm.")] = None,
) -> None:
    """Delete a table and its whole log, for good."""

    async def name_of(table: "Table") -> str:
        return table.view["table"]["name"]

    if confirm is None and sys.stdin.isatty():
        name = inert(_at_table(link, name_of))
        confirm = typer.prompt(f"This deletes {name} for good. Type its name to go on", err=True)
    _at_table(link, lambda table: table.delete(confirm=confirm or ""))
    typer.echo("The table is deleted.", err=True)


def print_invites(invites: "Invites", as_json: bool) -> None:
    links = {role: getattr(invites, role) for role in ("referee", "player", "spectator")}
    if as_json:
        print_json({"table": invites.table, "links": links})
        return
    for role, link in links.items():
        print(f"{role.capitalize() + ':':<11}{link}")
    print("The seats are kept: these links offer everyone their own.", file=sys.stderr)


def _at_table(link: str, errand: Callable[["Table"], Awaitable[T]]) -> T:
    """Run an errand, as the link's role but without taking a seat."""
    import asyncio

    from rollbook.clients.sdk.connecting import connect
    from rollbook.clients.sdk.errors import RollbookError

    async def run(show: Progress) -> T:
        async with (
            connect(link, watch=True, timeout=3) as table,
            asyncio.timeout(PATIENCE) as deadline,
        ):

            def progress(doing: str, done: int, total: int) -> None:
                deadline.reschedule(asyncio.get_running_loop().time() + PATIENCE)
                show(doing, done, total)

            with table._reporting_to(progress):
                return await errand(table)

    try:
        with progress_bar() as show:
            return asyncio.run(run(show))
    except RollbookError as error:
        fail(error.message)
    except TimeoutError:
        fail("The server stopped answering, so it is not known whether this was done")
