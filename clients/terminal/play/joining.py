"""From a link to a seat, and from the seat to the screen or the lines."""

import asyncio
import logging
import os
import sys
from typing import NamedTuple

import typer

from rollbook.clients.sdk.connecting import connect
from rollbook.clients.sdk.errors import RollbookError
from rollbook.clients.sdk.links import Link
from rollbook.clients.sdk.table import Table
from rollbook.clients.sdk.text import inert
from rollbook.clients.terminal.play.saved_seats import SavedSeat, SavedSeats
from rollbook.clients.terminal.play.state import TableState

WAIT_SECONDS = 900
"""For the referee to let someone in."""


def play(
    link: str, name: str | None, *, seat: str | None = None, watch: bool, full_screen: bool
) -> bool:
    """Join a table and play.

    Returns whether all went well. Raises RollbookError if the table cannot be reached.
    """
    # The SDK logs its warnings, and this client shows them itself.
    logging.getLogger("rollbook").addHandler(logging.NullHandler())
    given = Link.parse(link)
    saved_seats = SavedSeats(given)
    kept = None if watch else saved_seats.find(name or seat)
    if not (kept or watch) and (invitation := asyncio.run(_invitation(link))):
        name = name or seat or _ask_name(invitation)
        seat = seat or _offer_seat(invitation, name)
    else:
        name = kept.name if kept else None
    return asyncio.run(_sit(given, saved_seats, kept, name, seat, full_screen))


class Invitation(NamedTuple):
    words: str
    seated: list[str]
    """The names on the seats that it could lead back to."""


async def _invitation(link: str) -> Invitation | None:
    """What the link invites one to, unless it leads to a seat or is only for watching."""
    async with connect(link, watch=True) as table:
        if table.seat or table.role == "spectator":
            return None
        words = inert(f"You are invited to {table.view['table']['name']} as a {table.role}.")
        seats = table.view["seats"].values()
        return Invitation(words, [each["name"] for each in seats if each["role"] == table.role])


def _offer_seat(invitation: Invitation, name: str) -> str | None:
    """Ask whether a namesake's seat is the user's.

    A script is asked nothing, and gets a new seat unless it gives --seat.
    """
    if not (os.isatty(0) and name.casefold() in map(str.casefold, invitation.seated)):
        return None
    question = inert(f"{name} has a seat here already. Is it yours?")
    return name if typer.confirm(question, default=True, err=True) else None


def _tell_of_wait(number: str) -> None:
    print(
        inert(f"Waiting for the referee to let you in. Your number is {number}."), file=sys.stderr
    )


def _ask_name(invitation: Invitation) -> str:
    name = ""
    if os.isatty(0):
        seated = invitation.seated and inert(f" Seated: {', '.join(invitation.seated[:20])}.")
        print(f"{invitation.words}{seated or ''}\nYour name: ", end="", file=sys.stderr, flush=True)
        name = sys.stdin.readline().strip()
    if not name:
        raise RollbookError("invalid", f"{invitation.words} Give --name to sit down, or --watch")
    return name


async def _sit(
    given: Link,
    saved_seats: SavedSeats,
    kept: SavedSeat | None,
    name: str | None,
    seat: str | None,
    full_screen: bool,
) -> bool:
    async with await _join(given, saved_seats, kept, name, seat) as table:

        def keep_seat() -> None:
            if name:
                token = Link.parse(table.link).token
                _keep(saved_seats, SavedSeat(name, token, table._checked_pin))

        keep_seat()
        state = TableState(table, keep_seat)
        try:
            if full_screen:
                from rollbook.clients.terminal.play.full_screen import FullScreen

                return await FullScreen(state).play()
            from rollbook.clients.terminal.play.line_mode import LineMode

            return await LineMode(state).run()
        finally:
            keep_seat()


async def _join(
    given: Link, saved_seats: SavedSeats, kept: SavedSeat | None, name: str | None, seat: str | None
) -> Table:
    if seat and not kept:
        return await connect(str(given), seat=seat, on_waiting=_tell_of_wait, timeout=WAIT_SECONDS)
    if not kept:
        return await connect(str(given), name, watch=not name)
    try:
        return await connect(str(given._replace(token=kept.token)), pin=kept.pin)
    except RollbookError as error:
        if error.code != "unauthorized":
            raise
    saved_seats.forget(kept)
    raise RollbookError(
        "unauthorized",
        f"The link to your seat as {kept.name} has been revoked, or the seat removed. Ask the "
        "referee for a new one, or run this again to take another seat",
    )


def _keep(saved_seats: SavedSeats, seat: SavedSeat) -> None:
    try:
        saved_seats.keep(seat)
    except OSError as error:
        advice = "Type link, and use that next time"
        reason = f"Cannot keep your seat in {saved_seats.folder}: {error.strerror}. {advice}"
        print(inert(reason), file=sys.stderr)
