"""A table as one gateway runs it: loaded, level with the store, and with a game session open."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

import structlog

from rollbook.domain.core.sessions import SessionClosed, open_session, reveal_secrets
from rollbook.domain.errors import Unavailable
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.rulebook import SESSION
from rollbook.domain.log.draw import SECRET_BYTES, Secrets, commitment
from rollbook.server.history import History, HistoryChanged
from rollbook.server.ledger import Ledger
from rollbook.server.pace import Pace
from rollbook.server.room import Room
from rollbook.server.settings import Settings
from rollbook.server.store.keys import TableKeys

log = structlog.get_logger()

MOST_ATTEMPTS = 100


def attempts() -> Iterator[int]:
    """For a loop that appends, and on a conflict catches up and decides again."""
    yield from range(MOST_ATTEMPTS)
    raise Unavailable("The table is too busy; send the request again")


def new_session() -> tuple[Event, dict[str, bytes]]:
    """The event that opens a game session, and the secrets to store with it."""
    secrets = Secrets(os.urandom(SECRET_BYTES), os.urandom(SECRET_BYTES))
    return open_session(secrets), {
        commitment(each): each for each in (secrets.open, secrets.hidden)
    }


class Table:
    ledger: Ledger
    secrets: Secrets

    def __init__(self, keys: TableKeys, settings: Settings) -> None:
        self.keys = keys
        self.settings = settings
        self.history = History(keys, settings.snapshot_every)
        self.room = Room()
        self.pace = Pace(settings.rate_limit, settings.burst)
        self.last_used = time.monotonic()
        self.lock = asyncio.Lock()
        self._loaded = False
        self._secrets_for: str | None = None
        self._lost_events = False
        self._greeted: set[str] = set()

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """One thing happens at a time here. Between gateways the append itself decides."""
        async with self.lock:
            try:
                yield
            except HistoryChanged as error:
                log.error("the store has lost events", table=self.keys.id)
                self.room.empty(error)
                self._loaded, self._lost_events = False, True
                raise
            finally:
                self.last_used = time.monotonic()

    def settled_at(self, length: int) -> bool:
        return self._loaded and self.ledger.pin.seq == length and self._session_ready

    async def refresh(self) -> None:
        if self._loaded:
            await self.ledger.catch_up()
        else:
            start = await self.history.folds_at(None)
            self.ledger = Ledger(self.keys, self.history, start, self.room.publish)
            self._loaded = True
        await self.settle_session()

    async def greet(self, seat: str, *, remembers_more: bool) -> None:
        """After a restored backup, only the seats know that the open secret may be out already.

        A claim cannot be checked, so it counts only as a seat first arrives, and for one loss.
        """
        if remembers_more and seat not in self._greeted:
            log.warning("a seat has seen events that the store lacks", table=self.keys.id)
            self._greeted.update(self.ledger.state.seats)
            self._lost_events = True
            await self.settle_session()
        self._greeted.add(seat)

    async def settle_session(self) -> None:
        """See that a game session is open and its secrets are at hand, whoever left it how."""
        for _ in attempts():
            if self._session_ready:
                return
            table, kept = self.ledger.state.table, await self.keys.secrets()
            pair = [kept.get(each or "") for each in (table.commitment, table.hidden_commitment)]
            if not table.session_open:
                # Only now that the close is durable may the secrets get out.
                opened, fresh = new_session()
                events = [*reveal_secrets(table, kept), opened]
                changes = {**dict.fromkeys(kept, b""), **fresh}
            elif pair[0] and pair[1] and not self._lost_events:
                self.secrets, self._secrets_for = Secrets(pair[0], pair[1]), table.commitment
                return
            else:
                # The secrets are gone, or dice drawn from them were seen and then lost.
                events, changes = [SessionClosed(rule=SESSION)], {}
            outcome = await self.ledger.append(self.ledger.prepare(events), secrets=changes)
            if outcome.kind == "appended":
                self._lost_events = False
            else:
                await self.ledger.catch_up()

    @property
    def _session_ready(self) -> bool:
        table = self.ledger.state.table
        return (
            table.session_open and self._secrets_for == table.commitment and not self._lost_events
        )
