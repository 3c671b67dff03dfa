"""Creating a table, and connecting to one."""

import asyncio
from collections.abc import Callable, Generator, Mapping
from secrets import token_hex
from typing import Any

from rollbook.clients.sdk.connection import Connection, SeatRequest, is_transient
from rollbook.clients.sdk.errors import RollbookError, checked
from rollbook.clients.sdk.links import Invites, Link, invites_of, site_of
from rollbook.clients.sdk.table import Table
from rollbook.clients.sdk.wire import LOST, back_off, dial, encoded, receive, unreachable
from rollbook.domain.log.chain import Pin
from rollbook.server.frames import Create


async def create_table(
    server: str,
    name: str,
    *,
    preset: str = "stonehell",
    options: Mapping[str, Any] | None = None,
    host_key: str | None = None,
    timeout: float | None = 10,
) -> Invites:
    """Create a table on the server at an address such as `http://127.0.0.1:8765`."""
    site, waits = site_of(server), back_off()
    request = Create(
        id="create",
        name=name,
        preset=preset,
        options=dict(options or {}),
        key=token_hex(16),
        host_key=host_key,
    )
    created: dict[str, Any] = {}
    trouble: BaseException | None = None
    try:
        async with asyncio.timeout(timeout):
            while not created:
                try:
                    async with await dial(site) as socket:
                        await socket.send(encoded(request), text=True)
                        created = checked(await receive(socket))
                except (*LOST, RollbookError) as error:
                    if isinstance(error, RollbookError) and not is_transient(error):
                        raise
                    trouble = error
                    await asyncio.sleep(next(waits))
    except TimeoutError:
        raise unreachable(site, trouble) from None
    return invites_of(created, site)


def connect(
    link: str,
    name: str | None = None,
    *,
    watch: bool = False,
    pin: str | None = None,
    timeout: float | None = 10,
    seat: str | None = None,
    on_waiting: Callable[[str], object] | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> "_Connecting":
    """Join a table. Use the result with `async with`, or `await` it and `close()` it later.

    An invite link makes a new seat called `name`, or with `watch` only looks on as that role.
    `pin` is an earlier `Table.pin` to check the log against. `timeout` covers the first join only.
    With `seat`, an invite asks for that existing seat instead. A player then waits to be let in,
    and `on_waiting` is told the number by which the referee can know them.
    While a large request is sent, `on_progress` is told the bytes that have arrived, and the total.
    """
    try:
        start = None if pin is None else Pin.parse(pin)
    except ValueError as error:
        raise RollbookError("invalid", str(error)) from None
    returning = SeatRequest(seat, on_waiting) if seat else None
    connection = Connection(Link.parse(link), name, watch, start, returning)
    connection.on_progress = on_progress
    return _Connecting(connection, timeout)


class _Connecting:
    def __init__(self, connection: Connection, timeout: float | None) -> None:
        self._connection = connection
        self._timeout = timeout

    def __await__(self) -> Generator[Any, None, Table]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Table:
        connection = self._connection
        running, joined = (
            asyncio.create_task(connection.run()),
            asyncio.create_task(connection.joined.wait()),
        )
        self._table = Table(connection, running)
        try:
            await asyncio.wait(
                [running, joined], timeout=self._timeout, return_when=asyncio.FIRST_COMPLETED
            )
            if not connection.joined.is_set():
                raise connection.ended or unreachable(connection.link.site, connection.trouble)
        except BaseException:
            await self._table.close()
            raise
        finally:
            joined.cancel()
        return self._table

    async def __aexit__(self, *exception: object) -> None:
        await self._table.close()
