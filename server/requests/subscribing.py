"""Subscribes a client to projections, whose changes then come with each update."""

from rollbook.projections.moves import check_names
from rollbook.server.frames import Subscribe
from rollbook.server.requests.commands import subscriber_at
from rollbook.server.tables.subscriptions import Subscription
from rollbook.server.tables.table import LiveTable
from rollbook.server.transport.client import Client
from rollbook.server.transport.sockets import encode


async def subscribe(table: LiveTable, client: Client, request: Subscribe) -> None:
    """Sends its own reply, under the lock, so that no update can come between."""
    async with table.held():
        await table.refresh()
        viewer, ledger = subscriber_at(table, client).grant.viewer, table.ledger
        offers, seq = request.moves, ledger.pin.seq
        also = frozenset(offers.also if offers else ())
        check_names(ledger.folds.of(viewer), also)
        main = bool(offers and offers.main)
        wanted = Subscription(
            viewer,
            request.sheets,
            request.awaited,
            bool(offers),
            main,
            also,
            table.settings.dice_limits,
        )
        patch = await table.subscribers.subscriptions.add(client, wanted, ledger.folds, seq)
        client.send(
            encode({"type": "subscribed", "id": request.id, "seq": seq, "projections": patch})
        )
