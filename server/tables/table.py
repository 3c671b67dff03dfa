"""A table as one gateway runs it: loaded, level with the store, and with a game session open."""

import asyncio
import os
import time
from collections.abc import Awaitable, Iterator

import structlog
from msgspec import Struct

from rollbook.domain.core.table.sessions import SessionClosed, open_session, reveal_secrets
from rollbook.domain.errors import NotFound, Rejection, Unavailable
from rollbook.domain.kernel.command_events import Declared
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.rulebook import SESSION
from rollbook.domain.log.draw import SECRET_BYTES, Secrets, commitment
from rollbook.server import metrics
from rollbook.server.limits.cpu import LongWork
from rollbook.server.limits.rate import RateLimiter
from rollbook.server.settings import Settings
from rollbook.server.store.table_store import LogEnd, TableStore
from rollbook.server.tables.history import Corrupt, History, HistoryChanged
from rollbook.server.tables.ledger import Batch, Ledger
from rollbook.server.tables.peers import Peers
from rollbook.server.tables.subscribers import Subscribers

log = structlog.get_logger()

MOST_ATTEMPTS = 100


def attempts() -> Iterator[int]:
    """Count the tries of a loop that appends, and raise Unavailable after too many conflicts."""
    yield from range(MOST_ATTEMPTS)
    raise Unavailable("The table is too busy; send the request again")


def new_session() -> tuple[Event, dict[str, bytes]]:
    """The event that opens a game session, and the secrets to store with it."""
    secrets = Secrets(os.urandom(SECRET_BYTES), os.urandom(SECRET_BYTES))
    return open_session(secrets), {
        commitment(each): each for each in (secrets.open, secrets.hidden)
    }


class LiveTable:
    """A table in memory, with its lock, its ledger, its clients and its dice secrets."""

    ledger: Ledger
    secrets: Secrets

    def __init__(
        self, table_store: TableStore, settings: Settings, subscribers: Subscribers, peers: Peers
    ) -> None:
        self.id = table_store.id
        self.store = table_store
        self.settings = settings
        self.history = History(table_store, settings.snapshot_every)
        self.subscribers = subscribers
        self.peers = peers
        rate, burst = settings.rate_limit, settings.burst
        self.rate_limiter = RateLimiter(
            rate, burst, f"A seat may send {rate:g} commands a second, in bursts of {burst:g}"
        )
        self.long_work = LongWork(settings)
        """Its spenders are roles, so that no player can hold back the referee."""
        self.last_used = time.monotonic()
        self.lock = asyncio.Lock()
        self._loaded = False
        self._refreshed = 0.0
        self._secrets_for: str | None = None
        self._lost_events = False
        self._catching_up = False
        self._damage: Corrupt | None = None

    @property
    def followed(self) -> bool:
        """Whether it needs attention unasked: it has clients, or is owed new dice secrets."""
        return bool(self.subscribers.by_client) or (self._lost_events and not self._damage)

    def held(self) -> "_Hold":
        """Lock the table on this gateway. Between gateways, the append itself decides."""
        return _Hold(self)

    async def note_fault(self, error: BaseException) -> None:
        if isinstance(error, HistoryChanged):
            if not await self.store.exists():
                self.unload(gone := NotFound("This table is no longer on this server"))
                raise gone from None
            self.unload(error)
            self._note_loss("the store has lost events")
        elif isinstance(error, Corrupt):
            if not self._damage:
                log.error("a log is damaged", table=self.id, **error.details)
            self._damage = error

    def unload(self, why: Rejection) -> None:
        self.subscribers.close_all(why)
        self._loaded = self._lost_events = False

    def settled_at(self, end: LogEnd) -> bool:
        return self._loaded and self.session_ready and end == LogEnd.at(self.ledger.pin)

    async def refresh_since(self, asked: float) -> None:
        """Catch up, unless a read has begun since `asked`.

        Pages all ask at once after an update.
        """
        if not (self._loaded and self.session_ready and self._refreshed > asked):
            await self.refresh()

    async def refresh(self) -> None:
        began = time.monotonic()
        if self._loaded:
            await self._catch_up()
        else:
            try:
                start = await self.history.folds_at(None)
            except NotFound:
                self._lost_events = False
                raise
            await self.store.confirm(start.pin)
            self.ledger = Ledger(self.store, self.history, start, self._publish)
            self._loaded, self._damage = True, None
        await self.settle_session()
        self._refreshed = began

    async def note_reported_loss(self) -> None:
        """Change the dice secrets when a seat has a pin that the log lacks, as they may be out.

        The claim cannot be checked, so it counts only if the store has had the chance to lose
        something during this game session. A false one can end at most one session per restart.
        """
        if await self.store.interrupted():
            self._note_loss("a seat has seen events that the store lacks")
            await self.settle_session()

    def _note_loss(self, how: str) -> None:
        log.error(how, table=self.id)
        metrics.LOSSES.inc()
        self._lost_events = True

    async def _catch_up(self) -> None:
        self._catching_up = True
        try:
            await self.ledger.catch_up()
        finally:
            self._catching_up = False

    def _publish(self, batch: Batch) -> Awaitable[None] | None:
        if self._catching_up and isinstance(first := batch.records[0].event, Declared):
            # The log itself tells every gateway what a seat has spent on the others.
            self.rate_limiter.charge(first.actor, not self.rate_limiter.wait(first.actor, 1))
        return self.subscribers.publish(batch)

    async def settle_session(self) -> None:
        """See that a game session is open and its secrets are at hand, whoever left it how."""
        for _ in attempts():
            if self.session_ready:
                return
            table, (kept, restored) = self.ledger.state.table, await self.store.secrets()
            pair = [kept.get(each or "") for each in (table.commitment, table.hidden_commitment)]
            if not table.session_open:
                # Only now that the close is durable may the secrets get out.
                opened, fresh = new_session()
                events = [*reveal_secrets(table, kept), opened]
                changes = {**dict.fromkeys(kept, b""), **fresh}
            elif pair[0] and pair[1] and not (self._lost_events or restored):
                self.secrets, self._secrets_for = Secrets(pair[0], pair[1]), table.commitment
                return
            else:
                # The secrets are gone, or dice drawn from them may have been seen and then lost.
                events, changes = [SessionClosed(rule=SESSION)], {}
            outcome = await self.ledger.append(self.ledger.prepare(events), secrets=changes)
            if outcome.kind == "appended":
                self._lost_events = False
            else:
                await self._catch_up()

    @property
    def session_ready(self) -> bool:
        table = self.ledger.folds.referee.table
        return (
            table.session_open and self._secrets_for == table.commitment and not self._lost_events
        )


class _Hold(Struct):
    """Holds a table's lock, and notes faults. `asynccontextmanager` would cost twice as much."""

    table: LiveTable

    def __aenter__(self) -> Awaitable[object]:
        return self.table.lock.acquire()

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            if error:
                await self.table.note_fault(error)
        finally:
            self.table.last_used = time.monotonic()
            self.table.lock.release()
