"""From a link to a seat, and from the seat to the screen or the lines."""

import asyncio
import logging
import os
import sys

from rollbook.clients.sdk.errors import RollbookError
from rollbook.clients.sdk.links import Link
from rollbook.clients.sdk.opening import connect
from rollbook.clients.sdk.table import Table
from rollbook.clients.terminal.output import inert
from rollbook.clients.terminal.play.seats import Kept, Keyring
from rollbook.clients.terminal.play.sitting import Sitting


def play(link: str, name: str | None, *, watch: bool, full_screen: bool) -> bool:
    """Returns whether all went well. Raises RollbookError if the table cannot be reached."""
    # The SDK logs its warnings, and this client shows them itself.
    logging.getLogger("rollbook").addHandler(logging.NullHandler())
    given = Link.parse(link)
    keyring = Keyring(given)
    kept = None if watch else keyring.find(name)
    if not (kept or watch) and (invitation := asyncio.run(_invitation(link))):
        name = name or _ask_name(invitation)
    else:
        name = kept.name if kept else None
    return asyncio.run(_sit(given, keyring, kept, name, full_screen))


async def _invitation(link: str) -> str | None:
    """What the link invites one to, unless it leads to a seat or is only for watching."""
    async with connect(link, watch=True) as table:
        if table.seat or table.role == "spectator":
            return None
        return inert(f"You are invited to {table.view['table']['name']} as a {table.role}.")


def _ask_name(invitation: str) -> str:
    name = ""
    if os.isatty(0):
        print(f"{invitation}\nYour name: ", end="", file=sys.stderr, flush=True)
        name = sys.stdin.readline().strip()
    if not name:
        raise RollbookError("invalid", f"{invitation} Give --name to sit down, or --watch")
    return name


async def _sit(
    given: Link, keyring: Keyring, kept: Kept | None, name: str | None, full_screen: bool
) -> bool:
    async with await _join(given, keyring, kept, name) as table:

        def keep_seat() -> None:
            if name:
                _keep(keyring, Kept(name, Link.parse(table.link).token, table.pin))

        keep_seat()
        sitting = Sitting(table, keep_seat)
        try:
            if full_screen:
                from rollbook.clients.terminal.play.screen import Screen

                return await Screen(sitting).play()
            from rollbook.clients.terminal.play.lines import Lines

            return await Lines(sitting).run()
        finally:
            keep_seat()


async def _join(given: Link, keyring: Keyring, kept: Kept | None, name: str | None) -> Table:
    if not kept:
        return await connect(str(given), name, watch=not name)
    try:
        return await connect(str(given._replace(token=kept.token)), pin=kept.pin)
    except RollbookError as error:
        if error.code != "unauthorized":
            raise
    keyring.forget(kept)
    raise RollbookError(
        "unauthorized",
        f"The link to your seat as {kept.name} has been revoked. Ask the referee for a new one, "
        "or run this again to take another seat",
    )


def _keep(keyring: Keyring, seat: Kept) -> None:
    try:
        keyring.keep(seat)
    except OSError as error:
        advice = "Type link, and use that next time"
        reason = f"Cannot keep your seat in {keyring.folder}: {error.strerror}. {advice}"
        print(inert(reason), file=sys.stderr)
