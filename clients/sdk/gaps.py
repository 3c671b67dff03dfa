"""The rows that a client passes over when it comes back from a long absence."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from secrets import token_hex
from typing import Any, NamedTuple

from rollbook.clients.sdk.shapes import Row, Update
from rollbook.domain.log.chain import Pin
from rollbook.server.frames import Query

MOST_MISSED = 5_000
"""A client that has missed more rows than this comes back first, and reads them afterwards."""


class Gap(NamedTuple):
    after: Pin
    until: Pin

    async def pages(
        self, request: Callable[[Query], Awaitable[dict[str, Any]]]
    ) -> AsyncIterator[list[Row]]:
        """Fetch the rows, or as many of them as the server still has."""
        after, until = self.after.seq, self.until.seq
        while after < until:
            args = {"after": after, "limit": until - after}
            reply = await request(Query(id=token_hex(16), what="events", args=args))
            if not (rows := reply["data"]["events"]):
                return
            yield rows
            after += len(rows)


@dataclass(frozen=True, kw_only=True)
class UpdateOverGap(Update):
    """An update whose rows have not been fetched."""

    gap: Gap
