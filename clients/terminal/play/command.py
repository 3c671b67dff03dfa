"""`rollbook play`."""

import os
import sys
from typing import Annotated

import typer

from rollbook.clients.terminal.output import fail


def play(
    link: Annotated[str, typer.Argument(metavar="LINK", help="An invite, or a seat's link.")],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Your name, for an invite.")
    ] = None,
    seat: Annotated[
        str | None, typer.Option("--seat", metavar="NAME", help="Return to this seat, by invite.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Look on, and take no seat.")] = False,
    plain: Annotated[bool, typer.Option("--plain", help="Line by line, as in a pipe.")] = False,
) -> None:
    """Play at a table, in the terminal."""
    from rollbook.clients.sdk.errors import RollbookError
    from rollbook.clients.terminal.play import joining

    if watch and name:
        raise typer.BadParameter("Give --name or --watch, not both")
    if seat and (watch or name):
        raise typer.BadParameter("--seat goes with neither --name nor --watch")
    terminal = os.isatty(0) and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    try:
        went_well = joining.play(
            link, name, seat=seat, watch=watch, full_screen=terminal and not plain
        )
    except RollbookError as error:
        fail(error.message)
    if not went_well:
        raise typer.Exit(1)
